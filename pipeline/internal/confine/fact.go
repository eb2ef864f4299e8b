package confine

import (
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// A stamp changes with any write to a file, even if its time is set back.
type stamp struct {
	Inode                   uint64
	Mode                    uint32
	Size, Modified, Changed int64
}

// A question is about a path without links.
type question struct {
	path  string
	about aspect
}

// An aspect is what is asked of a path. It ends the path's name in a list, and no path can be taken for one.
type aspect string

const (
	itsContent aspect = ""
	itsNames   aspect = "/*/"
	itsTime    aspect = "/@/"
)

// An answer sums up all that a solver can learn of a question, less times and owners.
type answer struct {
	question
	sum record.Hash
}

// A fact is an answer as it was at one time.
type fact struct {
	answer
	stamp  stamp
	info   fs.FileInfo // nil if there is nothing that the solver may see
	target string      // of a link
	names  []string    // of a listing
	hidden bool        // there is something
	recent bool        // it had only just changed, so that another change might have the same stamp
}

func (f *fact) isDir() bool  { return f.info != nil && f.info.IsDir() }
func (f *fact) isFile() bool { return f.info != nil && f.info.Mode().IsRegular() }

func newFact(q question) *fact {
	const longestTick = 20 * time.Millisecond // of a file system's clock
	s := stampOf(q.path)
	return &fact{answer: answer{question: q}, stamp: s, recent: time.Since(time.Unix(0, s.Changed)).Abs() < longestTick}
}

// glance leaves out the sum of a file's content.
func (s *Scope) glance(path string) *fact {
	f := newFact(question{path: path})
	info, err := os.Lstat(path)
	if f.hidden = err == nil && s.hides(path, info); err != nil || f.hidden {
		return f
	}
	f.info = info
	f.target, _ = os.Readlink(path) // most are no links
	f.sum = record.HashOf([]byte(info.Mode().Type().String() + f.target))
	return f
}

// sumOfFile takes in whether it can be run.
func sumOfFile(content *xxh3.Hasher, info fs.FileInfo) record.Hash {
	_, _ = content.Write([]byte{byte(info.Mode() & 0o100)}) // it never fails
	return content.Sum128().Bytes()
}

func sumOfEntries(kinds map[string]nodeKind) record.Hash {
	var all []byte
	for _, name := range slices.Sorted(maps.Keys(kinds)) {
		all = append(append(all, name...), '/', byte(kinds[name]))
	}
	return record.HashOf(all)
}

// entriesOf lists what a solver may see of a folder.
func (s *Scope) entriesOf(dir string) map[string]nodeKind {
	entries, _ := os.ReadDir(dir) // the solver would see none either
	kinds := map[string]nodeKind{}
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		info, err := entry.Info()
		if isPrivate := s.leadsOn[dir] && s.isPrivate(path); err == nil && !isPrivate && !s.hides(path, info) {
			kinds[entry.Name()] = kindOf(info)
		}
	}
	return kinds
}

// examine answers a question as things are now.
func (s *Scope) examine(q question) *fact {
	if q.about == itsTime {
		return timeFact(newFact(q))
	}
	if q.about == itsNames {
		f := newFact(q)
		kinds := s.entriesOf(q.path)
		f.names, f.sum = slices.Sorted(maps.Keys(kinds)), sumOfEntries(kinds)
		return f
	}
	f := s.glance(q.path)
	if f.isFile() && s.site.opts.Catalog != nil && s.zoneOf(q.path) != settings {
		f.sum = s.site.sums.of(f)
	}
	return f
}

// timeFact is about when a file was last written, as another fact has it.
func timeFact(of *fact) *fact {
	return &fact{answer: answer{question{of.path, itsTime}, record.HashOf(fmt.Append(nil, of.stamp.Modified))}, stamp: of.stamp}
}

// firstFact answers a question as things were when this check first asked it.
func (s *Scope) firstFact(q question) *fact {
	s.mu.Lock()
	f := s.first[q]
	s.mu.Unlock()
	if f != nil {
		return f
	}
	f = s.examine(q)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.first[q] == nil {
		s.first[q] = f
	}
	return s.first[q]
}

// wasLeftAlone reports whether a fact has held all the time since. It has not if the file was changed and changed back.
func (s *Scope) wasLeftAlone(f *fact) bool {
	if stampOf(f.path) == f.stamp {
		return true
	}
	return !f.isFile() && s.examine(f.question).sum == f.sum // a folder's stamp changes with what is in it
}

// restOn notes a fact that a verdict may rest on.
func (s *Scope) restOn(f *fact) {
	if s.site.opts.Catalog == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.known[f.answer] == nil {
		s.known[f.answer] = f
	}
}

// Changes lists what any run has read or missed, or was taken over by, and is now different. It lists each change once.
// It is for one goroutine, and may be called after [Site.Close].
func (s *Site) Changes() (changed []string) {
	if s.outdated.Swap(false) {
		changed = append(changed, s.dir)
	}
	for _, scope := range s.scopes {
		scope.mu.Lock()
		known := maps.Clone(scope.known)
		scope.mu.Unlock()
		for key, f := range known {
			if !f.recent && stampOf(f.path) == f.stamp {
				continue
			}
			now := scope.examine(f.question)
			if now.sum != f.sum {
				changed = append(changed, f.path)
			}
			scope.mu.Lock()
			scope.known[key] = now
			scope.mu.Unlock()
		}
	}
	return changed
}

// contentSums has each toolchain read only once, for all scopes.
type contentSums struct {
	mu      sync.Mutex
	byStamp map[stampedPath]func() record.Hash
}

type stampedPath struct {
	path  string
	stamp stamp
}

func (c *contentSums) of(f *fact) record.Hash {
	read := func() record.Hash {
		content := xxh3.New()
		if file, err := os.Open(f.path); err == nil {
			defer file.Close()
			if _, err := io.Copy(content, file); err == nil {
				return sumOfFile(content, f.info)
			}
		}
		return record.Hash{} // like a missing file, as it is in a view
	}
	if f.recent {
		return read()
	}
	key := stampedPath{f.path, f.stamp}
	c.mu.Lock()
	if c.byStamp == nil {
		c.byStamp = map[stampedPath]func() record.Hash{}
	}
	if c.byStamp[key] == nil {
		c.byStamp[key] = sync.OnceValue(read)
	}
	sum := c.byStamp[key]
	c.mu.Unlock()
	return sum()
}
