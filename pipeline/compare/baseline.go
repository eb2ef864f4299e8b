package compare

import (
	"fmt"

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
		if matched[now.Job] = true; was == nil {
			list = append(list, Change{now.Job, Added, "", gist(now)})
		} else if change := classify(was, now); change != "" {
			list = append(list, Change{now.Job, change, gist(was), gist(now)})
		}
	}
	for _, was := range before {
		if !matched[was.Job] {
			list = append(list, Change{was.Job, Gone, gist(was), ""})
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
	case gist(was) != gist(now):
		return AnswerChanged
	}
	return ""
}

// gist is all of a result that counts as its answer.
func gist(r *record.Result) string {
	switch {
	case r.Status != record.OK:
		return string(r.Status)
	case r.Part1 != nil:
		return r.Part1.String() + " / " + r.Part2.String()
	}
	return fmt.Sprintf("%s, state %s", r.Headline(), r.State)
}
