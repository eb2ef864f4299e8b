package confine

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/puzzlebatch/batch/pipeline/internal/paths"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A Catalog has lists of what runs have read, by their IDs. The zero value is empty, and safe for concurrent use.
type Catalog struct {
	mu    sync.Mutex
	lists map[record.Hash]*record.Reads
}

// Add takes a list, as from a log.
func (c *Catalog) Add(list *record.Reads) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.lists == nil {
		c.lists = map[record.Hash]*record.Reads{}
	}
	c.lists[list.ID] = list
}

// List is nil for an unknown ID.
func (c *Catalog) List(id record.Hash) *record.Reads {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.lists[id]
}

// A read is a fact under the name that a list has for it.
type read struct {
	name string
	sum  record.Hash
}

func idOf(reads []read, with []record.Hash) record.Hash {
	id := xxh3.New()
	for _, r := range reads {
		_, _ = id.WriteString(r.name + "\x00") // it never fails
		_, _ = id.Write(r.sum[:])
	}
	fmt.Fprint(id, with)
	return id.Sum128().Bytes()
}

func (c *Catalog) enter(reads []read, with ...record.Hash) record.Hash {
	slices.SortFunc(reads, func(a, b read) int { return strings.Compare(a.name, b.name) })
	reads = slices.Compact(reads)
	list := &record.Reads{ID: idOf(reads, with), With: with}
	if c.List(list.ID) == nil {
		for _, r := range reads {
			list.Paths = append(list.Paths, r.name)
		}
		c.Add(list)
	}
	return list.ID
}

// Join stands for all of several lists. It is zero if any is.
func (c *Catalog) Join(ids []record.Hash) record.Hash {
	slices.SortFunc(ids, func(a, b record.Hash) int { return slices.Compare(a[:], b[:]) })
	if ids = slices.Compact(ids); len(ids) == 1 || ids[0] == (record.Hash{}) {
		return ids[0]
	}
	return c.enter(nil, ids...)
}

// Terms sum up what a solver with these variables is allowed and given. They are the same in another checkout.
func (s *Scope) Terms(variables []string) string {
	var roots []string
	for _, root := range s.roots {
		relative, _ := filepath.Rel(s.needs.Base, root) // empty on another drive
		roots = append(roots, filepath.ToSlash(relative))
	}
	if s.site.opts.Unconfined {
		variables = slices.DeleteFunc(slices.Sorted(slices.Values(os.Environ())), isOfSession)
	}
	given := strings.ReplaceAll(strings.Join(variables, "\x00"), s.roots[0]+string(filepath.Separator), "\x01")
	return fmt.Sprintf("%s %t %q %q", s.site.Confinement(), s.site.guarded, roots, given)
}

// isOfSession reports whether a variable is one that a shell changes by itself.
func isOfSession(variable string) bool {
	name, _, _ := strings.Cut(variable, "=")
	return slices.Contains([]string{"_", "SHLVL", "PWD", "OLDPWD"}, name)
}

// nameOf is relative for what moves with the checkout.
func (s *Scope) nameOf(f *fact, moves bool) string {
	name := f.path
	if moves {
		if relative, err := filepath.Rel(s.needs.Base, name); err == nil {
			name = relative
		}
	}
	return filepath.ToSlash(name) + string(f.about)
}

func (s *Scope) questionNamed(name string) (q question) {
	for _, about := range []aspect{itsNames, itsTime} {
		if path, found := strings.CutSuffix(name, string(about)); found {
			name, q.about = path, about
		}
	}
	q.path = paths.Resolve(s.needs.Base, filepath.FromSlash(name))
	return q
}

// Holds reports whether all that a run has read is as it was. It is for one goroutine.
func (s *Scope) Holds(id record.Hash) bool {
	if holds, known := s.held[id]; known || s.site.opts.Catalog == nil {
		return holds
	}
	s.held[id] = false // also for a damaged list that includes itself
	list := s.site.opts.Catalog.List(id)
	if list == nil || slices.ContainsFunc(list.With, func(other record.Hash) bool { return !s.Holds(other) }) {
		return false
	}
	var reads []read
	for _, name := range list.Paths {
		f := s.firstFact(s.questionNamed(name))
		s.restOn(f)
		reads = append(reads, read{name, f.sum})
	}
	s.held[id] = idOf(reads, list.With) == id
	return s.held[id]
}
