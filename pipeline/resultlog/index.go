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
	"github.com/puzzlebatch/batch/pipeline/internal/budget"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// An Index knows which jobs a log has done, in some tens of bytes a job. A nil
// Index knows none. It serves one run, and is safe for concurrent use.
type Index struct {
	// Start is the log's latest start record.
	Start record.Start

	jobs     jobTable
	met      []atomic.Bool            // by entry
	failures map[string]record.Source // by job

	log        *os.File
	length     int64                 // of what was in the log
	relabelled map[int]record.Source // by entry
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
	at, found := x.jobs.find(job)
	if !found {
		return Done{}, false
	}
	e := &x.jobs.entries[at]
	return e.Done, e.terms == terms(fingerprint, expected, picture)
}

// Meet notes that the run has come to a job, and reports whether the log has a
// record of it other than that it was skipped.
func (x *Index) Meet(job string) bool {
	if x == nil {
		return false
	}
	at, found := x.jobs.find(job)
	if found {
		x.met[at].Store(true)
	}
	return found
}

// Unmet counts the log's results that the run has not come to, and lists such failures by job.
func (x *Index) Unmet() (results int64, failures []record.Source) {
	if x == nil {
		return 0, nil
	}
	for _, slot := range x.jobs.slots {
		if slot > 0 && !x.met[slot-1].Load() && !x.jobs.entries[slot-1].skipped {
			results++
		}
	}
	for _, job := range slices.Sorted(maps.Keys(x.failures)) {
		if at, _ := x.jobs.find(job); !x.met[at].Load() {
			results--
			failures = append(failures, x.failures[job])
		}
	}
	return results, failures
}

// readIndex also says how many bytes of the log to keep. It is nil if the log has not even a start.
func readIndex(ctx context.Context, log *os.File, size int64) (*Index, int64, error) {
	x := &Index{failures: map[string]record.Source{}, log: log, relabelled: map[int]record.Source{}}
	x.jobs.entries = make([]entry, 0, budget.RecordsIn(size))
	tail, err := record.Decoder{SkipParams: true}.Read(ctx, &untilHole{Reader: log}, func(e record.Entry) {
		switch {
		case e.Unterminated: // it is cut away like a torn record, so it does not count
		case e.Start != nil:
			x.Start = *e.Start
		case e.Result != nil:
			x.add(e.Result)
		}
	})
	x.length = tail.Whole
	x.jobs.index()
	x.met = make([]atomic.Bool, len(x.jobs.entries))
	if tail.Whole == 0 {
		x = nil
	}
	return x, tail.Whole, err
}

func (x *Index) add(r *record.Result) {
	x.jobs.entries = append(x.jobs.entries, entryOf(r, &x.Start))
	if r.Status == record.OK || r.Status == record.Skipped {
		delete(x.failures, r.Job)
	} else {
		x.failures[r.Job] = r.Source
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
