package resultlog

import (
	"math/bits"

	"github.com/zeebo/xxh3"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// An entry is what a result of the log says about its job.
type entry struct {
	job   xxh3.Uint128
	terms uint64
	label label
	Done
	skipped bool
}

// A jobTable finds the latest entry of a job. A run asks in nearly the order of its log, so
// entries in that order stay in the cache, where those of a map would each be a miss.
type jobTable struct {
	entries []entry
	slots   []uint32 // by a job's hash: 1 more than the index of its entry, or 0
}

// index is for when all entries are there.
func (t *jobTable) index() {
	t.slots = make([]uint32, 2<<bits.Len(uint(len(t.entries))))
	for i, e := range t.entries {
		*t.slotFor(e.job) = uint32(i + 1)
	}
}

func (t *jobTable) slotFor(job xxh3.Uint128) *uint32 {
	for at := job.Lo; ; at++ {
		slot := &t.slots[at&uint64(len(t.slots)-1)]
		if *slot == 0 || t.entries[*slot-1].job == job {
			return slot
		}
	}
}

// find does not find a job that was last skipped.
func (t *jobTable) find(job string) (at int, found bool) {
	at = int(*t.slotFor(xxh3.HashString128(job))) - 1
	return at, at >= 0 && !t.entries[at].skipped
}

func entryOf(r *record.Result, run *record.Start) entry {
	e := entry{job: xxh3.HashString128(r.Job), skipped: r.Status == record.Skipped}
	if r.Status != record.OK {
		return e
	}
	var expected inputs.Answers
	for i, p := range r.Parts() {
		if p != nil {
			expected[i] = p.Expected
		}
	}
	e.terms = terms(r.Fingerprint, expected, Files(r.Picture, r.Board))
	e.label = labelOf(r.Source, run)
	e.Done = Done{len(r.Warnings) > 0, r.Wrong()}
	return e
}
