package resultlog

import (
	"context"
	"io"
	"strconv"

	"github.com/zeebo/xxh3"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// An Index knows which jobs a log has done, in some tens of bytes a job. A nil Index knows none.
type Index struct{ jobs map[xxh3.Uint128]entry }

type entry struct {
	terms uint64
	Done
}

// Done is what the exit code needs to know of a job that is not done again.
type Done struct{ Warned, Wrong bool }

// terms sums up what a record must have been made under to stand.
func terms(fingerprint record.Hash, expected inputs.Answers, picture string) uint64 {
	b := append(make([]byte, 0, 128), fingerprint[:]...)
	for _, answer := range expected {
		if b = append(b, 0); answer != nil {
			b = strconv.AppendInt(b, *answer, 10)
		}
	}
	return xxh3.Hash(append(append(b, 0), picture...))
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

// Has reports whether the log has any record of a job other than that it was skipped.
func (x *Index) Has(job string) bool {
	if x == nil {
		return false
	}
	_, ok := x.jobs[xxh3.HashString128(job)]
	return ok
}

// readIndex also says how many bytes of the log to keep.
func readIndex(ctx context.Context, r io.Reader) (*Index, int64, error) {
	x := &Index{jobs: map[xxh3.Uint128]entry{}}
	tail, err := record.Read(ctx, r, func(e record.Entry) {
		// A record without its line end is cut away like a torn one, so it is not done.
		if e.Result != nil && !e.Unterminated {
			x.add(e.Result)
		}
	})
	return x, tail.Whole, err
}

func (x *Index) add(r *record.Result) {
	key := xxh3.HashString128(r.Job)
	switch r.Status {
	case record.OK:
		var expected inputs.Answers
		for i, p := range r.Parts() {
			if p != nil {
				expected[i] = p.Expected
			}
		}
		x.jobs[key] = entry{terms(r.Fingerprint, expected, r.Picture), Done{len(r.Warnings) > 0, r.Wrong()}}
	case record.Skipped:
		delete(x.jobs, key)
	case record.Failed, record.Timeout:
		x.jobs[key] = entry{}
	}
}
