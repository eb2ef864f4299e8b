package compare

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/internal/runlog"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A Group is the jobs that share an input, or one part's answer.
type Group struct {
	Kind   string      `json:"kind"`
	Digest record.Hash `json:"digest,omitzero"`
	Part   int         `json:"part,omitzero"`
	Answer *int64      `json:"answer,omitzero"`
	Text   string      `json:"text,omitzero"` // an answer that is no number
	Jobs   []string    `json:"jobs"`
	Owners []string    `json:"owners"` // one for each job
}

// groupBy collects items by key, in the order that keys first appear.
func groupBy[R any, K comparable](items []R, keyOf func(R) K) (groups [][]R) {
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

// A grouper finds what results have in common.
type grouper struct {
	jobs      []runlog.Job
	firstWith map[record.Hash]int // by digest, an index into jobs
	repeats   map[int]Group       // by the first job with their input
	answers   map[partAnswer]answerGroup
}

type partAnswer struct {
	kind   string
	part   int
	answer int64
}

type answerGroup struct {
	members Group
	digest  record.Hash // of the first member
	mixed   bool        // some member has another digest
}

func newGrouper(jobs []runlog.Job) *grouper {
	return &grouper{jobs: jobs, firstWith: map[record.Hash]int{}, repeats: map[int]Group{}, answers: map[partAnswer]answerGroup{}}
}

func (g Group) with(job runlog.Job) Group {
	g.Jobs, g.Owners = append(g.Jobs, job.Name()), append(g.Owners, job.File.Owner)
	return g
}

func (g *grouper) add(index int, r *record.Result) {
	switch first, seen := g.firstWith[r.Digest]; {
	case r.Digest == record.Hash{}:
	case !seen:
		g.firstWith[r.Digest] = index
	case g.repeats[first].Jobs == nil:
		g.repeats[first] = Group{Kind: strings.Clone(r.Kind), Digest: r.Digest}.with(g.jobs[first]).with(g.jobs[index])
	default:
		g.repeats[first] = g.repeats[first].with(g.jobs[index])
	}
	for i, p := range r.Parts() {
		if p == nil || p.Answer == nil {
			continue
		}
		key := partAnswer{strings.Clone(r.Kind), i + 1, *p.Answer}
		same := g.answers[key]
		first := cmp.Or(same.digest, r.Digest)
		g.answers[key] = answerGroup{same.members.with(g.jobs[index]), first, same.mixed || r.Digest != first}
	}
}

func (g *grouper) sameInputs() []Group {
	groups := []Group{}
	for _, first := range slices.Sorted(maps.Keys(g.repeats)) {
		groups = append(groups, g.repeats[first])
	}
	return groups
}

func (g *grouper) sameAnswers() []Group {
	groups := []Group{}
	for key, same := range g.answers {
		if same.mixed {
			groups = append(groups, Group{Kind: key.kind, Part: key.part, Answer: &key.answer, Jobs: same.members.Jobs, Owners: same.members.Owners})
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
	case hasFailed(r):
		return outcome(r)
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

// warnedInputs has the warnings in solvers' runs, once for each input that is not listed yet.
func warnedInputs(checks []*record.Check, listed []Oddity) (odd []Oddity) {
	seen := map[Oddity]bool{}
	for _, c := range checks {
		o := Oddity{c.Job, c.Owner, c.Kind, "warning", strings.Join(c.Warnings, " ")}
		if c.Warnings == nil || seen[o] {
			continue
		}
		seen[o] = true
		if !slices.ContainsFunc(listed, func(other Oddity) bool { return other.Job == o.Job && strings.Contains(other.Detail, o.Detail) }) {
			odd = append(odd, o)
		}
	}
	return odd
}

func hasFailed(r *record.Result) bool { return r.Status != record.OK || r.Wrong() }

// isFailure tells an oddity that fails the comparison from a mere warning.
func isFailure(o Oddity) bool {
	return o.Why == "failed" || o.Why == "wrong" || o.Why == string(record.Timeout)
}

// HasFailedOn reports whether a file of that name has given an error.
func (r *Report) HasFailedOn(path string) bool {
	return slices.ContainsFunc(r.Odd, func(o Oddity) bool { return o.Why == "failed" && filepath.Base(o.Job) == filepath.Base(path) })
}
