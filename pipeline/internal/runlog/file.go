package runlog

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// A Mode says what to do with a log that exists already.
type Mode int

// The modes. In none is a file changed that this program did not write.
const (
	Create    Mode = iota // refuse it
	Overwrite             // start it anew
	Resume                // keep its records and add to them
)

// Errors that [Open] wraps.
var (
	ErrExists  = errors.New("exists already")
	ErrInUse   = errors.New("is in use by another run")
	ErrForeign = errors.New("is not a result log as batch writes it (uncompressed, in UTF-8), and was left as it is")
)

// syncInterval leaves a slow disk half of the promised second.
const syncInterval = 500 * time.Millisecond

// An Output is an open, locked result file that syncs itself to disk.
type Output struct {
	file  *os.File
	info  fs.FileInfo
	index *Index
	lock  *flock.Flock
	cut   func() error // drops what the file had, once the run has something to say

	dirty   atomic.Bool
	syncErr atomic.Pointer[error]
	closing chan struct{}
	syncer  sync.WaitGroup
}

// Open opens the log at path. A device or a pipe is simply written to.
func Open(ctx context.Context, path string, mode Mode) (*Output, error) {
	open := func(path string) (*os.File, error) { return os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666) }
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		if mode == Resume {
			return nil, fmt.Errorf("%s is not a regular file, so it cannot be resumed", path)
		}
		open = openDevice
	}
	file, err := open(path)
	if err != nil {
		return nil, err
	}
	l := &Output{file: file, closing: make(chan struct{}), cut: func() error { return nil }}
	l.info, err = file.Stat()
	if err == nil && l.info.Mode().IsRegular() {
		err = l.takeOver(ctx, mode)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s %w", path, err), l.Close())
	}
	return l, nil
}

func (l *Output) takeOver(ctx context.Context, mode Mode) error {
	// The lock ends with the process, so it is never stale. A file system that has no locks does not stop the run.
	l.lock = flock.New(l.file.Name()+lockSuffix, flock.SetFlag(os.O_RDWR|os.O_CREATE))
	if locked, err := l.lock.TryLock(); err == nil && !locked {
		l.lock = nil
		return ErrInUse
	}
	head := make([]byte, 256)
	n, err := l.file.ReadAt(head, 0)
	if err != nil && !errors.Is(err, io.EOF) {
		return fmt.Errorf("cannot be read: %w", err)
	}
	var keep int64
	head = head[:n]
	switch {
	case n == 0:
	case !record.IsCutOffLog(head) && (record.FormatOf(head) == record.NoRecords || mode == Resume && record.FormatOf(head) != record.JSON):
		return ErrForeign
	case mode == Create:
		return ErrExists
	case mode == Resume:
		l.index, keep, err = readIndex(ctx, l.file, l.info.Size())
		if err != nil {
			return fmt.Errorf("cannot be resumed: %w", err)
		}
	}
	l.cut = sync.OnceValue(func() error {
		_, err := l.file.Seek(keep, io.SeekStart)
		return errors.Join(err, l.file.Truncate(keep))
	})
	syncDirectory(filepath.Dir(l.file.Name()))
	l.syncer.Go(l.keepSynced)
	return nil
}

// IsLog goes by the start of a file. It does not touch a pipe, which can be read only once.
func IsLog(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	return opensLikeLog(file)
}

func opensLikeLog(file *os.File) bool {
	head := make([]byte, 64)
	n, _ := file.ReadAt(head, 0) // what cannot be read is none
	return record.FormatOf(head[:n]) == record.JSON
}

// syncDirectory makes a new log's name as durable as its content, where the system can.
func syncDirectory(path string) {
	if dir, err := os.Open(path); err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
}

func (l *Output) keepSynced() {
	ticker := time.NewTicker(syncInterval)
	defer ticker.Stop()
	for open := true; open; {
		select {
		case <-ticker.C:
		case <-l.closing:
			open = false
		}
		if l.dirty.Swap(false) {
			if err := l.file.Sync(); err != nil {
				l.syncErr.Store(&err)
				return
			}
		}
	}
}

// Index is what a resumed log had done; nil if nothing.
func (l *Output) Index() *Index { return l.index }

// Files identifies the log's file and its lock, neither of which is an input.
func (l *Output) Files() []fs.FileInfo {
	files := []fs.FileInfo{l.info}
	if l.lock != nil {
		if info, err := os.Stat(l.lock.Path()); err == nil {
			files = append(files, info)
		}
	}
	return files
}

// Write appends p. It also fails once a sync has: some file systems report a full disk only then.
func (l *Output) Write(p []byte) (int, error) {
	if err := l.syncErr.Load(); err != nil {
		return 0, *err
	}
	if err := l.cut(); err != nil {
		return 0, err
	}
	defer l.dirty.Store(true)
	return l.file.Write(p)
}

// Close syncs the log and releases it.
func (l *Output) Close() error {
	close(l.closing)
	l.syncer.Wait()
	err := l.file.Close()
	if l.lock != nil {
		_ = l.lock.Close() // it ends with the process anyway
		if lockSuffix != "" {
			_ = os.Remove(l.lock.Path())
		}
	}
	if failed := l.syncErr.Load(); failed != nil {
		return *failed
	}
	return err
}
