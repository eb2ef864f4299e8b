package section

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/internal/identity"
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

// GroupBy collects items by key, in the order that keys first appear.
func GroupBy[R any, K comparable](items []R, keyOf func(R) K) (groups [][]R) {
	at := map[K]int{}
	for i, r := range items {
		key := keyOf(r)
		if g, seen := at[key]; seen {
			groups[g] = append(groups[g], r)
		} else {
			at[key] = len(groups)
			groups = append(groups, items[i:i+1:i+1])
		}
	}
	return groups
}

// A grouper finds what results have in common. It keeps only their indexes.
type grouper struct {
	firstWith map[record.Hash]int32 // by digest
	repeats   map[int32]*members    // by the first with their input
	answers   map[partAnswer]*members
}

type members struct {
	kind    string
	digest  record.Hash // of the first
	mixed   bool        // some member has another digest
	indices []int32
}

type partAnswer struct {
	kind   string
	part   int
	answer int64
}

func newGrouper() *grouper {
	return &grouper{firstWith: map[record.Hash]int32{}, repeats: map[int32]*members{}, answers: map[partAnswer]*members{}}
}

func (g *grouper) add(index int32, r *record.Result) {
	first, seen := g.firstWith[r.Digest]
	switch {
	case r.Digest == record.Hash{}:
	case !seen:
		g.firstWith[r.Digest] = index
	case g.repeats[first] == nil:
		g.repeats[first] = &members{kind: strings.Clone(r.Kind), digest: r.Digest, indices: []int32{first, index}}
	default:
		g.repeats[first].indices = append(g.repeats[first].indices, index)
	}
	for i, p := range r.Parts() {
		if p == nil || p.Answer == nil {
			continue
		}
		key := partAnswer{r.Kind, i + 1, *p.Answer}
		m := g.answers[key]
		if m == nil {
			key.kind = strings.Clone(key.kind)
			m = &members{kind: key.kind, digest: r.Digest}
			g.answers[key] = m
		}
		m.indices = append(m.indices, index)
		m.mixed = m.mixed || r.Digest != m.digest
	}
}

func (m *members) group(jobs []identity.Job) Group {
	g := Group{Kind: m.kind}
	for _, i := range m.indices {
		g.Jobs = append(g.Jobs, jobs[i].Name())
		g.Owners = append(g.Owners, jobs[i].File.Owner)
	}
	return g
}

func (g *grouper) sameInputs(jobs []identity.Job) []Group {
	groups := []Group{}
	for _, first := range slices.Sorted(maps.Keys(g.repeats)) {
		group := g.repeats[first].group(jobs)
		group.Digest = g.repeats[first].digest
		groups = append(groups, group)
	}
	return groups
}

func (g *grouper) sameAnswers(jobs []identity.Job) []Group {
	groups := []Group{}
	for key, m := range g.answers {
		if m.mixed {
			group := m.group(jobs)
			group.Part, group.Answer = key.part, &key.answer
			groups = append(groups, group)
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

func hasFailed(r *record.Result) bool { return r.Status != record.OK || r.Wrong() }

// IsFailure tells an oddity that fails the comparison from a mere warning.
func IsFailure(o Oddity) bool {
	return o.Why == "failed" || o.Why == "wrong" || o.Why == string(record.Timeout)
}
