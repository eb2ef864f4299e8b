package section

import (
	"iter"

	"github.com/puzzlebatch/batch/pipeline/internal/identity"
	"github.com/puzzlebatch/batch/pipeline/internal/logstore"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// The ways in which a job or a solver can differ from the baseline.
const (
	Added         = "new"
	Gone          = "gone"
	InputChanged  = "input changed" // or an option that decides its result
	AnswerChanged = "answer changed"
	StatusChanged = "status changed"
	Broke         = "broke"
	Mended        = "mended"
	Slower        = "slower"
)

// A Change is a job that differs from the baseline.
type Change struct {
	Job    string `json:"job"`
	Change string `json:"change"`
	Before string `json:"before"`
	After  string `json:"after"`
}

func changes(store *logstore.Store, before, after []identity.Job, shown func(*record.Result) *record.Result) []Change {
	answer := func(r *record.Result) string {
		if r.Wrong() {
			return identity.Answer(shown(r)) + " (wrong)"
		}
		return identity.Answer(shown(r))
	}
	earlier := identity.Pair(before, after, store.Result)
	name := identity.Namer(before, after)
	paired := make([]bool, len(before))
	var partners, gone []identity.Job
	for _, k := range earlier {
		if k >= 0 {
			paired[k] = true
			partners = append(partners, before[k])
		}
	}
	withoutParams := record.Decoder{SkipParams: true}
	nextPartner, stop := iter.Pull2(store.Results(partners, withoutParams))
	defer stop()

	found := []Change{}
	for i, now := range store.Results(after, withoutParams) {
		if earlier[i] < 0 {
			found = append(found, Change{name(after[i]), Added, "", answer(now)})
			continue
		}
		_, was, _ := nextPartner()
		if change := classify(was, now); change != "" {
			found = append(found, Change{name(after[i]), change, answer(was), answer(now)})
		}
	}
	for k, job := range before {
		if !paired[k] {
			gone = append(gone, job)
		}
	}
	for i, was := range store.Results(gone, withoutParams) {
		found = append(found, Change{name(gone[i]), Gone, answer(was), ""})
	}
	return found
}

func classify(was, now *record.Result) string {
	known := was.Fingerprint != record.Hash{} && now.Fingerprint != record.Hash{}
	switch {
	case known && was.Fingerprint != now.Fingerprint, was.Status == record.OK && now.Status == record.OK && was.Digest != now.Digest:
		return InputChanged
	case was.Status != now.Status:
		return StatusChanged
	case was.Symmetric != nil && was.State == now.State:
		return "" // the first release mirrored a board only about its middle
	case identity.Answer(was) != identity.Answer(now):
		return AnswerChanged
	case was.Wrong() != now.Wrong():
		return StatusChanged
	}
	return ""
}
