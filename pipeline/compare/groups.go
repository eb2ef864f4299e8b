package compare

import (
	"cmp"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// A Group is the jobs that share an input, or one part's answer.
type Group struct {
	Kind   string      `json:"kind"`
	Digest record.Hash `json:"digest,omitzero"`
	Part   int         `json:"part,omitzero"`
	Answer *int64      `json:"answer,omitzero"`
	Jobs   []string    `json:"jobs"`
	Owners []string    `json:"owners"` // one for each job
}

// groupBy collects results by key, in the order that keys first appear. Results without a key are left out.
func groupBy[R any, K comparable](results []R, keyOf func(R) (K, bool)) (groups [][]R) {
	at := map[K]int{}
	for i, r := range results {
		key, ok := keyOf(r)
		if !ok {
			continue
		}
		if g, seen := at[key]; seen {
			groups[g] = append(groups[g], r)
		} else {
			at[key] = len(groups)
			groups = append(groups, results[i:i+1:i+1])
		}
	}
	return groups
}

func newGroup(members []*record.Result) Group {
	g := Group{Kind: members[0].Kind}
	for _, r := range members {
		g.Jobs = append(g.Jobs, r.Job)
		g.Owners = append(g.Owners, r.Owner)
	}
	return g
}

func sameInputs(results []*record.Result) []Group {
	groups := []Group{}
	for _, members := range groupBy(results, func(r *record.Result) (record.Hash, bool) { return r.Digest, r.Digest != record.Hash{} }) {
		if len(members) > 1 {
			g := newGroup(members)
			g.Digest = members[0].Digest
			groups = append(groups, g)
		}
	}
	return groups
}

func sameAnswers(results []*record.Result) []Group {
	type key struct {
		kind   string
		answer int64
	}
	groups := []Group{}
	for part := range 2 {
		for _, members := range groupBy(results, func(r *record.Result) (key, bool) {
			if p := r.Parts()[part]; p != nil && p.Answer != nil {
				return key{r.Kind, *p.Answer}, true
			}
			return key{}, false
		}) {
			if slices.ContainsFunc(members, func(r *record.Result) bool { return r.Digest != members[0].Digest }) {
				g := newGroup(members)
				g.Part, g.Answer = part+1, members[0].Parts()[part].Answer
				groups = append(groups, g)
			}
		}
	}
	slices.SortFunc(groups, func(a, b Group) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Part, b.Part), cmp.Compare(*a.Answer, *b.Answer))
	})
	return groups
}

// An Oddity is a job that stands out.
type Oddity struct {
	Job    string `json:"job"`
	Owner  string `json:"owner"`
	Kind   string `json:"kind"`
	Why    string `json:"why"` // failed, timeout, wrong, warning, or the outcome of a part without an answer
	Detail string `json:"detail"`
}

// whyOdd is empty for an ordinary result.
func whyOdd(r *record.Result) string {
	switch {
	case r.Status == record.Failed:
		return "failed"
	case r.Status != record.OK:
		return string(r.Status)
	case r.Wrong():
		return "wrong"
	}
	for _, p := range r.Parts() {
		if p != nil && p.Answer == nil {
			return p.Outcome
		}
	}
	if len(r.Warnings) > 0 {
		return "warning"
	}
	return ""
}

func oddityOf(r *record.Result, why string) Oddity {
	return Oddity{r.Job, r.Owner, r.Kind, why, strings.Join(r.Notes(), " ")}
}
