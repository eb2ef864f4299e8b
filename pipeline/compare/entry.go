package compare

import (
	"hash/maphash"
	"strings"
	"unicode/utf8"

	"github.com/puzzlebatch/batch/pipeline/internal/escape"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A root is a tree of inputs. Jobs' names mean something only within one.
type root struct{ name string }

// An origin is a file as one run saw it. All the jobs of a sweep share theirs.
type origin struct {
	log  *storedLog
	run  *run
	root *root

	path, owner string
	file        string // the name of its jobs, up to a sweep's parameters
	place       string // see [run.placeOf]

	unwanted bool // by the comparison's own filters
	escaped  bool // its names are not quite those of its records
	example  bool
	personal bool // it is, or may be, someone's puzzle
}

// An entry is the name of a result, and where in its log the rest is. There may be millions.
type entry struct {
	*origin
	swept   string // such as "#seed=7"
	offset  int64
	length  int32
	skipped bool
}

func (e entry) job() string { return e.file + e.swept }

// location is the same for one input, whichever part of its tree a run was given.
func (e entry) location() string { return e.place + e.swept }

// A source is what one log has, each input once.
type source struct {
	name    string
	log     *storedLog
	runs    []*run
	entries []entry

	byLocation nameIndex
	byJob      nameIndex // nil until the tree may have moved
	sweeps     map[record.Source]*origin
	names      strings.Builder // holds the latest entries' swept

	checks  []checkEntry
	checkAt map[checkKey]int
}

func newSource(name string, l *storedLog) *source {
	return &source{name: name, log: l, byLocation: nameIndex{}, checkAt: map[checkKey]int{}}
}

func (s *source) begin(start record.Start) {
	r := newRun(start)
	// Logs that have been joined into one file are not one run that was resumed.
	r.Beside = r.Beside || len(s.runs) > 0 && r.Dir != "" && !r.Resumes
	s.runs = append(s.runs, r)
	s.sweeps = map[record.Source]*origin{}
	if s.byJob == nil && r.place() != s.runs[0].place() {
		s.byJob = nameIndex{}
		for at := range s.entries {
			s.noteJob(at)
		}
	}
}

func (s *source) current() *run {
	if len(s.runs) == 0 {
		s.begin(record.Start{})
	}
	return s.runs[len(s.runs)-1]
}

// put lets the later of two records for one input stand. It returns about how much more memory is held.
func (s *source) put(logged record.Entry) (bytes int64) {
	const entryBytes, originBytes = 160, 300 // with the indexes, and the collector's slack
	r := logged.Result
	if r.Status == record.Skipped {
		r.Params = record.Params{} // it may withdraw a job of a sweep
	}
	swept := r.Swept()
	e := entry{origin: s.originOf(r, swept), swept: s.keep(swept), offset: logged.Offset, length: int32(logged.Length), skipped: r.Status == record.Skipped}
	slot, at, known := s.findLocation(e.place, e.swept)
	if !known && !e.run.Beside && s.byJob != nil {
		_, at, known = s.findJob(e) // the tree has moved
		known = known && s.entries[at].run != e.run && s.entries[at].run.place() != e.run.place()
	}
	if known {
		s.entries[at] = e
	} else {
		at = len(s.entries)
		s.entries = append(s.entries, e)
		bytes = entryBytes + 2*int64(len(swept))
		if swept == "" {
			bytes += originBytes + 2*int64(len(e.path)+len(e.file)+len(e.place))
		}
	}
	s.byLocation[slot] = int32(at)
	if s.byJob != nil {
		s.noteJob(at)
	}
	return bytes
}

func (s *source) findLocation(place, swept string) (slot uint64, at int, found bool) {
	return s.byLocation.find(place, swept, func(at int) bool { return s.entries[at].place == place && s.entries[at].swept == swept })
}

func (s *source) findJob(e entry) (slot uint64, at int, found bool) {
	return s.byJob.find(e.file, e.swept, func(at int) bool { return s.entries[at].file == e.file && s.entries[at].swept == e.swept })
}

func (s *source) noteJob(at int) {
	slot, _, _ := s.findJob(s.entries[at])
	s.byJob[slot] = int32(at)
}

func (s *source) originOf(r *record.Result, swept string) *origin {
	in := s.current()
	file := record.Source{Path: r.Path, Job: strings.TrimSuffix(r.Job, swept), Owner: r.Owner}
	if o := s.sweeps[file]; o != nil && swept != "" {
		return o
	}
	// A part of a record would keep all of it in memory.
	file = record.Source{Path: strings.Clone(file.Path), Job: strings.Clone(file.Job), Owner: strings.Clone(file.Owner)}
	o := &origin{log: s.log, run: in, path: file.Path, file: file.Job, place: in.placeOf(file), example: isExample(r)}
	o.personal = r.Part1 != nil || r.Status == record.Failed && swept == ""
	o.unwanted = s.log.chooser != nil && !s.log.chooser.apply(r)
	o.owner = strings.Clone(r.Owner)
	if !utf8.ValidString(o.path) || !utf8.ValidString(o.owner) { // the report's JSON could not tell such names apart
		o.escaped = true
		o.path, o.file, o.owner = escape.Terminal(o.path), escape.Terminal(o.file), escape.Terminal(o.owner)
	}
	if swept != "" {
		s.sweeps[file] = o
	}
	return o
}

// keep copies a name into a block with many others, which spares the garbage collector.
func (s *source) keep(name string) string {
	const mostBytes = 64 << 10
	if s.names.Len()+len(name) > s.names.Cap() {
		size := min(2*s.names.Cap(), mostBytes) + len(name)
		s.names = strings.Builder{}
		s.names.Grow(size)
	}
	s.names.WriteString(name)
	return s.names.String()[s.names.Len()-len(name):]
}

// A nameIndex finds entries by a hash of a name in two parts, and holds no names itself.
type nameIndex map[uint64]int32

// find returns the slot that has the name, or is free for it. isIt says whether an entry has that name.
func (x nameIndex) find(file, swept string, isIt func(at int) bool) (slot uint64, at int, found bool) {
	for slot = hashName(file, swept); ; slot++ {
		if at, taken := x[slot]; !taken || isIt(int(at)) {
			return slot, int(at), taken
		}
	}
}

var nameSeed = maphash.MakeSeed()

func hashName(file, swept string) uint64 { return maphash.Comparable(nameSeed, [2]string{file, swept}) }
