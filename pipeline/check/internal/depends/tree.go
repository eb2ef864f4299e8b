package depends

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/puzzlebatch/batch/pipeline/check/internal/paths"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A folder with more code than this, as a home directory has, is not read.
const (
	mostFiles = 20_000
	mostBytes = 256 << 20
)

// A node is a file or a folder.
type node struct {
	path   string
	parent *node
	words  []string // that a mention of it has
	role   role

	isDir, isScope    bool
	scanned, tooLarge bool
	children          []*node // in the order of their names

	sum  record.Hash // of a file's content, or of a scope's shared code
	read bool
	text []byte  // until its mentions have been resolved into uses
	uses []*node // the files that it mentions
}

// node takes a new path for a file that counts only where it is named.
func (t *Tree) node(path string) *node {
	if n := t.nodes[path]; n != nil {
		return n
	}
	n := &node{path: path, role: private}
	t.nodes[path] = n
	if dir := filepath.Dir(path); dir != path {
		n.parent = t.node(dir)
		n.parent.isDir = true
	}
	return n
}

// scan lists what is below a folder. Nothing there can be read by a solver if we cannot.
func (t *Tree) scan(dir string) {
	if dir == "" || t.node(dir).scanned {
		return
	}
	top := t.node(dir)
	top.isDir, top.scanned = true, true
	var files, size int64
	_ = paths.Walk(dir, func(path string, isDir bool) bool {
		if top.tooLarge || t.isLeftOut(path) || isDir && t.isIgnoredFolder(path) || !isDir && t.isIgnored(path) {
			return false
		}
		role := t.roleOf(path)
		if !isDir && role == shared {
			info, err := os.Stat(path)
			if err != nil || !info.Mode().IsRegular() || t.other.isOpenLog(info) {
				return false
			}
			files++
			size += info.Size()
			top.tooLarge = files > mostFiles || size > mostBytes
		}
		n := t.node(path)
		n.isDir, n.role = isDir, role
		n.parent.children = append(n.parent.children, n)
		t.index(n)
		enter := !n.scanned
		n.scanned = true
		return enter
	})
}

func (n *node) inScope() bool { return n != nil && (n.isScope || n.parent.inScope()) }

// isKnown is false within a folder that was too large to scan.
func (n *node) isKnown() bool { return n == nil || !n.tooLarge && n.parent.isKnown() }

// files lists all those below a folder, or else the file itself.
func (n *node) files() (files []*node) {
	if !n.isDir {
		return []*node{n}
	}
	for _, child := range n.children {
		files = append(files, child.files()...)
	}
	return files
}

// digest sums up a file, a scope's shared code, or if whole is set, all the code in a folder.
func (n *node) digest(whole bool) (sum record.Hash, known bool) {
	switch {
	case !n.isDir:
		n.load()
	case !n.isKnown():
		return sum, false
	case whole:
		return n.sumBelow(true), true
	}
	return n.sum, true
}

func (n *node) sumBelow(whole bool) record.Hash {
	hash := xxh3.New()
	var add func(dir *node)
	add = func(dir *node) {
		for _, child := range dir.children {
			switch {
			case child.isDir && (whole || !child.isScope):
				add(child)
			case !child.isDir && (child.role == shared || whole && child.role == private):
				if child.load(); child.sum != (record.Hash{}) {
					fmt.Fprintf(hash, "%q %x\n", filepath.ToSlash(strings.TrimPrefix(child.path, n.path)), child.sum)
				}
			}
		}
	}
	if n.isKnown() {
		add(n)
	}
	return hash.Sum128().Bytes()
}

// load leaves the sum zero for a file that cannot be read, or that turns out to be a log of ours.
func (n *node) load() {
	if n.read {
		return
	}
	n.read = true
	if info, err := os.Stat(n.path); err != nil || !info.Mode().IsRegular() {
		return
	}
	file, err := os.Open(n.path)
	if err != nil {
		return
	}
	defer file.Close()
	const longestSource = 1 << 20
	head, err := io.ReadAll(io.LimitReader(file, longestSource))
	if err != nil || isLog(head) {
		return
	}
	hash := xxh3.New()
	_, _ = hash.Write(head) // it never fails
	if len(head) == longestSource {
		_, _ = io.Copy(hash, file) // after an error, the sum is not that of the whole file
	} else if bytes.IndexByte(head, 0) < 0 {
		n.text = head
	}
	n.sum = hash.Sum128().Bytes()
}

func (n *node) isText() bool {
	n.load()
	return n.text != nil
}
