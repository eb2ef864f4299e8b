package confine

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"

	"github.com/zeebo/xxh3"
)

// kindOf takes pipes, sockets and devices for nothing.
func kindOf(info fs.FileInfo) nodeKind {
	switch {
	case info == nil:
		return absent
	case info.IsDir():
		return folder
	case info.Mode().IsRegular():
		return placeholder
	case info.Mode()&fs.ModeSymlink != 0:
		return link
	}
	return absent
}

// place makes what a node describes.
func (v *View) place(path string, n *node) (err error) {
	copied := v.Path(path)
	switch n.kind {
	case folder:
		err = os.Mkdir(copied, 0o700)
	case link:
		err = os.Symlink(n.target, copied)
	case placeholder:
		err = writeFile(copied, func(*os.File) error { return nil })
	default:
		return nil
	}
	n.placed = stampOf(copied)
	return err
}

// writeFile keeps other goroutines from forking. Their child would hold the file open for writing, and it could not be run: "text file busy".
func writeFile(path string, write func(*os.File) error) error {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	out, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(write(out), out.Close())
}

// fill gives a placeholder its content. The sum is of the bytes that were copied, whatever is saved meanwhile.
func (v *View) fill(path string, n *node) error {
	source, copied, isBuilt := path, v.Path(path), false
	if v.built != nil {
		v.built.mu.Lock()
		original := v.built.reach(path)
		source, n.fact = v.built.Path(path), original.fact
		isBuilt = original.kind != file || original.placed != stampOf(source)
		v.fail(v.built.err)
		v.built.mu.Unlock()
	} else {
		n.fact = newFact(question{path: path})
	}
	in, info, err := openRegular(source)
	if err != nil { // it has gone, or the user cannot read it either
		n.kind = absent
		return os.Remove(copied)
	}
	defer in.Close()

	content := xxh3.New()
	err = writeFile(copied, func(out *os.File) error {
		_, err := io.Copy(io.MultiWriter(out, content), in)
		return errors.Join(err, out.Chmod(info.Mode().Perm()|0o600))
	})
	if v.built == nil {
		n.fact.info, n.fact.sum = info, sumOfFile(content, info)
	}
	modified := info.ModTime()
	if !isBuilt {
		modified = v.times.of(path, n.fact.stamp, modified)
	}
	err = errors.Join(err, os.Chtimes(copied, modified, modified))
	n.kind, n.placed = file, stampOf(copied)
	return err
}

func openRegular(path string) (*os.File, fs.FileInfo, error) {
	in, err := os.OpenFile(path, os.O_RDONLY|withoutWaiting, 0)
	if err != nil {
		return nil, nil, err
	}
	info, err := in.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return nil, nil, errors.Join(fs.ErrInvalid, in.Close())
	}
	return in, info, nil
}
