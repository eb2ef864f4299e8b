package compare

import (
	"hash/maphash"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/puzzlebatch/batch/pipeline/internal/escape"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A source is what one log has, each input once.
type source struct {
	name    string
	log     *storedLog
	runs    []*run
	entries list

	byLocation nameIndex
	byJob      nameIndex               // nil until the tree may have moved
	sweeps     map[record.Source]int32 // the origins of the latest run
	lastSwept  map[string]*origin      // by their file, since the log last turned to another tree

	checks  []checkEntry
	checkAt map[checkKey]int
}

func newSource(name string, l *storedLog) *source {
	return &source{name: name, log: l, entries: list{catalogue: &l.store.catalogue}, byLocation: nameIndex{}, checkAt: map[checkKey]int{}}
}

func (s *source) begin(start record.Start) {
	r := newRun(start)
	// Logs that have been joined into one file are not one run that was resumed.
	r.Beside = r.Beside || len(s.runs) > 0 && r.Dir != "" && !r.Resumes
	s.runs = append(s.runs, r)
	s.sweeps = map[record.Source]int32{}
	if s.lastSwept == nil || r.Beside || !r.Resumes {
		s.lastSwept = map[string]*origin{}
	}
	if s.byJob == nil && r.place() != s.runs[0].place() {
		s.byJob = nameIndex{}
		for at := range s.entries.stubs {
			s.noteJob(at)
		}
	}
}

// hasSeveralPlaces is false for a log whose runs all name their inputs alike, so that it has none twice.
func (s *source) hasSeveralPlaces() bool {
	return slices.ContainsFunc(s.runs, func(r *run) bool { return r.place() != s.runs[0].place() })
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
	kept := stub{originAt: s.originOf(r, swept), offset: logged.Offset, length: int32(logged.Length), skipped: r.Status == record.Skipped}
	kept.block, kept.from, kept.to = s.entries.catalogue.addName(swept)
	e := s.entries.catalogue.entry(kept)
	slot, at, known := s.findLocation(e.place, e.swept)
	if !known && !e.run.Beside && s.byJob != nil {
		_, at, known = s.findJob(e) // the tree has moved
		known = known && s.entries.at(at).run.place() != e.run.place()
	}
	if known {
		s.entries.stubs[at] = kept
	} else {
		at = len(s.entries.stubs)
		s.entries.stubs = append(s.entries.stubs, kept)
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
	return s.byLocation.find(place, swept, func(at int) bool {
		other := s.entries.at(at)
		return other.place == place && other.swept == swept
	})
}

func (s *source) findJob(e entry) (slot uint64, at int, found bool) {
	return s.byJob.find(e.file, e.swept, func(at int) bool {
		other := s.entries.at(at)
		return other.file == e.file && other.swept == e.swept
	})
}

func (s *source) noteJob(at int) {
	slot, _, _ := s.findJob(s.entries.at(at))
	s.byJob[slot] = int32(at)
}

func (s *source) originOf(r *record.Result, swept string) int32 {
	in := s.current()
	file := record.Source{Path: r.Path, Job: strings.TrimSuffix(r.Job, swept), Owner: r.Owner}
	if at, known := s.sweeps[file]; known && swept != "" {
		return at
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
	at := s.entries.catalogue.addOrigin(o)
	if swept != "" {
		s.sweeps[file] = at
		if earlier := s.lastSwept[o.file]; earlier != nil && earlier.run != in {
			earlier.next = o
		}
		s.lastSwept[o.file] = o
	}
	return at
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
