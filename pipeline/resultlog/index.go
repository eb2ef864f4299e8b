package resultlog

import (
	"bytes"
	"context"
	"io"
	"maps"
	"os"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/zeebo/xxh3"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// An Index knows which jobs a log has done, in some tens of bytes a job. A nil
// Index knows none. It serves one run, and is safe for concurrent use.
type Index struct {
	// Start is the log's latest start record.
	Start record.Start

	jobs     map[xxh3.Uint128]entry
	met      []atomic.Bool
	failures map[string]record.Source // by job

	log        *os.File
	length     int64                    // of what was in the log
	relabelled map[uint32]record.Source // by slot
}

type entry struct {
	terms uint64
	label label
	slot  uint32 // which of the log's results it is
	Done
}

// Done is what the exit code needs to know of a job that is not done again.
type Done struct{ Warned, Wrong bool }

// terms sums up what a record must have been made under to stand.
func terms(fingerprint record.Hash, expected inputs.Answers, picture string) uint64 {
	b := append(make([]byte, 0, 128), fingerprint[:]...)
	for _, answer := range expected {
		b = append(b, 0)
		if answer != nil {
			b = strconv.AppendInt(b, *answer, 10)
		}
	}
	return xxh3.Hash(append(append(b, 0), picture...))
}

// Files stands for a job's picture in [Index.Lookup], where it may have a saved board too.
func Files(picture, board string) string {
	if board == "" {
		return picture
	}
	return picture + "\x00" + board
}

// Lookup reports whether the log's latest record of a job is a result under the
// same fingerprint, expected answers and picture.
func (x *Index) Lookup(job string, fingerprint record.Hash, expected inputs.Answers, picture string) (Done, bool) {
	if x == nil {
		return Done{}, false
	}
	e, ok := x.jobs[xxh3.HashString128(job)]
	return e.Done, ok && e.terms == terms(fingerprint, expected, picture)
}

// Meet notes that the run has come to a job, and reports whether the log has a
// record of it other than that it was skipped.
func (x *Index) Meet(job string) bool {
	if x == nil {
		return false
	}
	e, ok := x.jobs[xxh3.HashString128(job)]
	if ok {
		x.met[e.slot].Store(true)
	}
	return ok
}

// Unmet counts the log's results that the run has not come to, and lists such failures by job.
func (x *Index) Unmet() (results int64, failures []record.Source) {
	if x == nil {
		return 0, nil
	}
	for _, e := range x.jobs {
		if !x.met[e.slot].Load() {
			results++
		}
	}
	for _, job := range slices.Sorted(maps.Keys(x.failures)) {
		if !x.met[x.jobs[xxh3.HashString128(job)].slot].Load() {
			results--
			failures = append(failures, x.failures[job])
		}
	}
	return results, failures
}

// readIndex also says how many bytes of the log to keep. It is nil if the log has not even a start.
func readIndex(ctx context.Context, log *os.File, size int64) (*Index, int64, error) {
	const largeRecord, mostExpected = 640, 1 << 21 // a map that has to grow takes twice as long
	x := &Index{jobs: make(map[xxh3.Uint128]entry, min(size/largeRecord, mostExpected)), failures: map[string]record.Source{}, log: log, relabelled: map[uint32]record.Source{}}
	var slots uint32
	tail, err := record.Decoder{SkipParams: true}.Read(ctx, &untilHole{Reader: log}, func(e record.Entry) {
		switch {
		case e.Unterminated: // it is cut away like a torn record, so it does not count
		case e.Start != nil:
			x.Start = *e.Start
		case e.Result != nil:
			x.add(e.Result, slots)
			slots++
		}
	})
	x.length = tail.Whole
	x.met = make([]atomic.Bool, slots)
	if tail.Whole == 0 {
		x = nil
	}
	return x, tail.Whole, err
}

func (x *Index) add(r *record.Result, slot uint32) {
	key := xxh3.HashString128(r.Job)
	delete(x.failures, r.Job)
	switch r.Status {
	case record.OK:
		var expected inputs.Answers
		for i, p := range r.Parts() {
			if p != nil {
				expected[i] = p.Expected
			}
		}
		x.jobs[key] = entry{terms(r.Fingerprint, expected, Files(r.Picture, r.Board)), labelOf(r.Source, &x.Start), slot, Done{len(r.Warnings) > 0, r.Wrong()}}
	case record.Skipped:
		delete(x.jobs, key)
	default:
		x.jobs[key], x.failures[r.Job] = entry{slot: slot}, r.Source
	}
}

// untilHole ends at the first zero byte. A power cut can leave those where
// records were not yet synced; what follows them is simply done again.
type untilHole struct {
	io.Reader
	ended bool
}

func (r *untilHole) Read(p []byte) (int, error) {
	if r.ended {
		return 0, io.EOF
	}
	n, err := r.Reader.Read(p)
	if hole := bytes.IndexByte(p[:n], 0); hole >= 0 {
		n, r.ended = hole, true
	}
	return n, err
}
