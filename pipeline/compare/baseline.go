package compare

import (
	"strings"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// The ways in which a job can differ from the baseline.
const (
	Added         = "new"
	Gone          = "gone"
	InputChanged  = "input changed" // or an option that decides its result
	AnswerChanged = "answer changed"
	StatusChanged = "status changed"
)

// A Change is a job that differs from the baseline.
type Change struct {
	Job    string `json:"job"`
	Change string `json:"change"`
	Before string `json:"before"`
	After  string `json:"after"`
}

func changes(before, after []*record.Result) []Change {
	old, matched := make(map[string]*record.Result, len(before)), make(map[string]bool, len(after))
	for _, r := range before {
		old[r.Job] = r
	}
	list := []Change{}
	for _, now := range after {
		was := old[now.Job]
		matched[now.Job] = true
		if was == nil {
			list = append(list, Change{now.Job, Added, "", answerOf(now)})
		} else if change := classify(was, now); change != "" {
			list = append(list, Change{now.Job, change, answerOf(was), answerOf(now)})
		}
	}
	for _, was := range before {
		if !matched[was.Job] {
			list = append(list, Change{was.Job, Gone, answerOf(was), ""})
		}
	}
	return list
}

func classify(was, now *record.Result) string {
	known := was.Fingerprint != record.Hash{} && now.Fingerprint != record.Hash{}
	switch {
	case known && was.Fingerprint != now.Fingerprint, was.Status == record.OK && now.Status == record.OK && was.Digest != now.Digest:
		return InputChanged
	case was.Status != now.Status:
		return StatusChanged
	case answerOf(was) != answerOf(now):
		return AnswerChanged
	}
	return ""
}

// answerOf is all of a result that counts as its answer.
func answerOf(r *record.Result) string {
	if r.Status != record.OK {
		return string(r.Status)
	}
	var pieces []string
	if r.Part1 != nil {
		pieces = append(pieces, r.Part1.String()+" / "+r.Part2.String())
	}
	if headline := r.Headline(); headline != "" {
		pieces = append(pieces, headline)
	}
	if r.State != (record.Hash{}) {
		pieces = append(pieces, "state "+r.State.String())
	}
	return strings.Join(pieces, ", ")
}
