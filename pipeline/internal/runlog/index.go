package runlog

import (
	"bytes"
	"context"
	"io"
	"maps"
	"math/bits"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/zeebo/xxh3"

	"github.com/puzzlebatch/batch/pipeline/internal/atomicfile"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// An Index knows which jobs a log has done, in some tens of bytes a job. A nil
// Index knows none. It serves one run, and is safe for concurrent use.
type Index struct {
	// Start is the log's latest start record.
	Start record.Start

	log      Log
	latest   []int32 // a hash table of places in results, plus 1. A map takes a sixth longer to resume with.
	results  []loggedResult
	seen     []atomic.Bool            // parallel to results
	failures map[string]record.Source // by job
	renamed  map[int64]record.Source  // by offset
	products map[int32]Products       // by place in results, for those that have any
}

type loggedResult struct {
	job     uint64 // a hash; of two jobs with one hash, one is merely done again
	terms   uint64 // 0 for a failure
	names   Names
	offset  int64
	done    Done
	skipped bool
}

// Done is what the exit code needs to know of a job that is not done again.
type Done struct{ Warned, Wrong bool }

// Products are the files that a result names.
type Products struct{ Picture, Board atomicfile.File }

// Terms are what a result must have been made under for its job not to be done again.
type Terms struct {
	Fingerprint    record.Hash
	Expected       [2]*int64
	Picture, Board string // paths
}

func (t Terms) hash() uint64 {
	b := append(make([]byte, 0, 128), t.Fingerprint[:]...)
	for _, answer := range t.Expected {
		b = append(b, 0)
		if answer != nil {
			b = strconv.AppendInt(b, *answer, 10)
		}
	}
	b = append(b, 0)
	b = append(b, t.Picture...)
	if t.Board != "" {
		b = append(b, 0)
		b = append(b, t.Board...)
	}
	return xxh3.Hash(b)
}

// readIndex also says how many bytes of the log to keep. The index is nil if the log has not even a start.
func readIndex(ctx context.Context, file *os.File, size int64) (*Index, int64, error) {
	x := &Index{
		log:      Log{Name: file.Name(), data: untilHole{file}, size: size},
		failures: map[string]record.Source{},
		renamed:  map[int64]record.Source{},
		products: map[int32]Products{},
	}
	x.results = make([]loggedResult, 0, x.log.LikelyRecords())
	tail, err := x.log.Scan(ctx, record.Decoder{SkipParams: true}, func(e record.Entry) {
		switch {
		case e.Unterminated: // the record is cut away like a torn one
		case e.Start != nil:
			x.Start = *e.Start
		case e.Result != nil:
			x.add(e)
		}
	})
	if tail.Whole == 0 {
		return nil, 0, err
	}
	x.log.size = tail.Whole
	x.seen = make([]atomic.Bool, len(x.results))
	x.latest = make([]int32, 2<<bits.Len(uint(len(x.results))))
	for at, logged := range x.results {
		*x.slotFor(logged.job) = int32(at + 1)
	}
	return x, tail.Whole, err
}

// slotFor is the slot that has a job, or else the empty one where it belongs.
func (x *Index) slotFor(job uint64) *int32 {
	for at := job; ; at++ {
		if slot := &x.latest[at&uint64(len(x.latest)-1)]; *slot == 0 || x.results[*slot-1].job == job {
			return slot
		}
	}
}

func (x *Index) add(e record.Entry) {
	r := e.Result
	delete(x.failures, r.Job)
	logged := loggedResult{job: xxh3.HashString(r.Job), offset: e.Offset}
	switch r.Status {
	case record.Skipped:
		logged.skipped = true
	case record.OK:
		terms := Terms{Fingerprint: r.Fingerprint, Picture: r.Picture, Board: r.Board}
		for i, p := range r.Parts() {
			if p != nil {
				terms.Expected[i] = p.Expected
			}
		}
		if r.Picture != "" || r.Board != "" {
			x.products[int32(len(x.results))] = Products{ // a part of a record would keep all of it in memory
				Picture: atomicfile.File{Path: strings.Clone(r.Picture), Digest: r.PictureDigest},
				Board:   atomicfile.File{Path: strings.Clone(r.Board), Digest: r.BoardDigest},
			}
		}
		// Older releases found fewer of the symmetries.
		if r.Symmetric == nil || *r.Symmetric || x.Start.Revision > 0 {
			logged.terms = terms.hash()
		}
		logged.names = NamesOf(r.Source, &x.Start)
		logged.done = Done{Warned: len(r.Warnings) > 0, Wrong: r.Wrong()}
	default:
		x.failures[r.Job] = r.Source
	}
	x.results = append(x.results, logged)
}

func (x *Index) find(job string) (at int32, found bool) {
	if x == nil {
		return 0, false
	}
	at = *x.slotFor(xxh3.HashString(job)) - 1
	return at, at >= 0 && !x.results[at].skipped
}

// Path is that of the log.
func (x *Index) Path() string { return x.log.Name }

// IsDone reports whether the log's latest record of a job is a result under the same terms.
func (x *Index) IsDone(job string, terms Terms) (Done, bool) {
	at, found := x.find(job)
	if !found {
		return Done{}, false
	}
	return x.results[at].done, x.results[at].terms == terms.hash()
}

// Products returns those of the log's latest record of a job.
func (x *Index) Products(job string) Products {
	if at, found := x.find(job); found {
		return x.products[at]
	}
	return Products{}
}

// MarkSeen notes that the run has found a job, and reports whether the log has a result or a failure for it.
func (x *Index) MarkSeen(job string) bool {
	at, found := x.find(job)
	if found {
		x.seen[at].Store(true)
	}
	return found
}

// Unseen counts the log's results whose jobs the run has not found, and lists such failures by job.
func (x *Index) Unseen() (results int64, failures []record.Source) {
	if x == nil {
		return 0, nil
	}
	for _, slot := range x.latest {
		if at := slot - 1; at >= 0 && !x.results[at].skipped && !x.seen[at].Load() {
			results++
		}
	}
	for _, job := range slices.Sorted(maps.Keys(x.failures)) {
		if at, _ := x.find(job); !x.seen[at].Load() {
			results--
			failures = append(failures, x.failures[job])
		}
	}
	return results, failures
}

// Rename notes the present names of a job that is not done again. It is for one goroutine.
func (x *Index) Rename(input record.Source, run *record.Start) {
	if at, found := x.find(input.Job); found && !x.results[at].names.Fit(input, run) {
		x.renamed[x.results[at].offset] = input
	}
}

// WriteRenamed gives write the results whose logged names no longer fit, under their present names.
func (x *Index) WriteRenamed(ctx context.Context, write func(*record.Result)) error {
	if x == nil || len(x.renamed) == 0 {
		return nil
	}
	return x.Scan(ctx, func(e record.Entry) {
		if now, ok := x.renamed[e.Offset]; ok && e.Result != nil {
			e.Result.Path, e.Result.Owner = now.Path, now.Owner
			write(e.Result)
		}
	})
}

// Scan visits the records that the log had when it was opened.
func (x *Index) Scan(ctx context.Context, visit func(record.Entry)) error {
	if x == nil {
		return nil
	}
	_, err := x.log.Scan(ctx, record.Decoder{}, visit)
	return err
}

// untilHole ends a file at its first zero byte. A power cut can leave zeros where
// records were not yet synced; the jobs after them are simply done again.
type untilHole struct{ file io.ReaderAt }

func (h untilHole) ReadAt(p []byte, offset int64) (int, error) {
	n, err := h.file.ReadAt(p, offset)
	if hole := bytes.IndexByte(p[:n], 0); hole >= 0 {
		return hole, io.EOF
	}
	return n, err
}
