package confine

import (
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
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

// A question is about what is at a path without links, or about the names in that folder.
type question struct {
	path    string
	listing bool
}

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

func sumOfNames(names []string) record.Hash {
	return record.HashOf([]byte(strings.Join(slices.Sorted(slices.Values(names)), "/")))
}

// namesIn lists what a solver may see of a folder.
func (s *Scope) namesIn(dir string) (names []string) {
	entries, _ := os.ReadDir(dir) // the solver would see none either
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		info, err := entry.Info()
		if err == nil && !(s.leadsOn[dir] && s.isPrivate(path)) && !s.hides(path, info) {
			names = append(names, entry.Name())
		}
	}
	return names
}

// examine answers a question as things are now.
func (s *Scope) examine(q question) *fact {
	if q.listing {
		f := newFact(q)
		f.names = s.namesIn(q.path)
		f.sum = sumOfNames(f.names)
		return f
	}
	f := s.glance(q.path)
	if f.isFile() && s.site.opts.Catalog != nil && s.zoneOf(q.path) != settings {
		f.sum = s.site.sums.of(f)
	}
	return f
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

// HasChanged reports whether a file that any run has read or missed, or that any was taken over by, is now different.
// It is for one goroutine, and may be called after [Site.Close].
func (s *Site) HasChanged() bool {
	for _, scope := range s.scopes {
		scope.mu.Lock()
		facts := slices.Collect(maps.Values(scope.known))
		scope.mu.Unlock()
		for _, f := range facts {
			if !f.recent && stampOf(f.path) == f.stamp {
				continue
			}
			now := scope.examine(f.question)
			if now.sum != f.sum {
				return true
			}
			scope.mu.Lock()
			scope.known[f.answer] = now
			scope.mu.Unlock()
		}
	}
	return false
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
