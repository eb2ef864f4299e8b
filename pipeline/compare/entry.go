package compare

import (
	"iter"
	"slices"
	"strings"
)

// A root is a tree of inputs. Jobs' names mean something only within one.
type root struct{ path, name string }

// An origin is a file as one run saw it. All the jobs of a sweep share theirs.
type origin struct {
	log  *storedLog
	run  *run
	root *root
	next *origin // of a sweep that a later run of the log went on with

	path, owner string
	file        string // the name of its jobs, up to a sweep's parameters
	place       string // see [run.placeOf]

	unwanted bool // by the comparison's own filters
	escaped  bool // its names are not quite those of its records
	example  bool
	personal bool // it is, or may be, someone's puzzle
}

// latest is where a sweep's file was seen last, under whatever path.
func (o *origin) latest() *origin {
	for o.next != nil {
		o = o.next
	}
	return o
}

// A stub is all that is kept of a result: its name, and where in its log the rest is.
// There may be millions, so it has no pointers for the garbage collector to follow.
type stub struct {
	offset          int64
	length          int32
	originAt        int32
	block, from, to int32 // of its name in the catalogue
	skipped         bool
}

// An entry is a stub that has been looked up.
type entry struct {
	stub
	*origin
	swept string // such as "#seed=7"
}

func (e entry) job() string { return e.file + e.swept }

// location is the same for one input, whichever part of its tree a run was given.
func (e entry) location() string { return e.place + e.swept }

// A catalogue has what stubs refer to.
type catalogue struct {
	origins []*origin
	names   []*strings.Builder // in blocks, which never move
}

func (c *catalogue) entry(s stub) entry {
	return entry{s, c.origins[s.originAt], c.names[s.block].String()[s.from:s.to]}
}

func (c *catalogue) addOrigin(o *origin) int32 {
	c.origins = append(c.origins, o)
	return int32(len(c.origins) - 1)
}

func (c *catalogue) addName(name string) (block, from, to int32) {
	const blockBytes = 64 << 10
	if len(c.names) == 0 || c.names[len(c.names)-1].Len()+len(name) > blockBytes {
		c.names = append(c.names, new(strings.Builder))
		c.names[len(c.names)-1].Grow(blockBytes)
	}
	last := c.names[len(c.names)-1]
	last.WriteString(name)
	return int32(len(c.names) - 1), int32(last.Len() - len(name)), int32(last.Len())
}

// A list is stubs with their catalogue.
type list struct {
	catalogue *catalogue
	stubs     []stub
}

func (l list) at(i int) entry { return l.catalogue.entry(l.stubs[i]) }

func (l list) all() iter.Seq2[int, entry] {
	return func(yield func(int, entry) bool) {
		for i := range l.stubs {
			if !yield(i, l.at(i)) {
				return
			}
		}
	}
}

func (l list) contains(match func(entry) bool) bool {
	return slices.ContainsFunc(l.stubs, func(s stub) bool { return match(l.catalogue.entry(s)) })
}

func (l *list) delete(match func(entry) bool) {
	l.stubs = slices.DeleteFunc(l.stubs, func(s stub) bool { return match(l.catalogue.entry(s)) })
}
