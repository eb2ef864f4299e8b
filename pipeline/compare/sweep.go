package compare

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// A Sweep is the jobs of one scenario file, with the seeds summarised.
type Sweep struct {
	File         string        `json:"file"`
	Kind         string        `json:"kind"`
	Combinations []Combination `json:"combinations"`
}

// A Combination is the jobs of a sweep that differ only in their seed.
type Combination struct {
	Params   record.Params  `json:"params"` // the swept ones, but for the seed
	Count    int            `json:"count"`
	Outcomes map[string]int `json:"outcomes"`
	Spreads  []Spread       `json:"spreads"`
	Quiet    int            `json:"quiet,omitzero"`   // how many of the boards fell quiet
	Longest  string         `json:"longest,omitzero"` // the job with the greatest lifespan, or the first that has outlived its run
}

func sweepFile(r *record.Result) (file string, swept bool) {
	combination := r.Swept()
	return strings.TrimSuffix(r.Job, combination), combination != ""
}

func sweptParams(r *record.Result) (params record.Params) {
	combination := "," + strings.TrimPrefix(r.Swept(), record.SweepMark)
	for _, p := range r.Params {
		if p.Name != "seed" && strings.Contains(combination, ","+p.Name+"=") {
			params = append(params, p)
		}
	}
	slices.SortFunc(params, func(a, b record.Param) int { return cmp.Compare(a.Name, b.Name) }) // as in the jobs' names
	return params
}

func summariseSweeps(entries []entry) []Sweep {
	type file struct {
		root *root
		job  string
	}
	sweeps := []Sweep{}
	for _, group := range groupBy(entries, func(e entry) (file, bool) {
		job, swept := sweepFile(e.Result)
		return file{e.root, job}, swept
	}) {
		jobs := resultsOf(group)
		s := Sweep{Kind: jobs[0].Kind}
		s.File, _ = sweepFile(jobs[0])
		for _, seeds := range groupBy(jobs, func(r *record.Result) (string, bool) { return sweptParams(r).String(), true }) {
			s.Combinations = append(s.Combinations, combine(seeds))
		}
		slices.SortStableFunc(s.Combinations, func(a, b Combination) int { return slices.CompareFunc(a.Params, b.Params, compareParams) })
		sweeps = append(sweeps, s)
	}
	return sweeps
}

func combine(seeds []*record.Result) Combination {
	c := Combination{Params: sweptParams(seeds[0]), Count: len(seeds), Outcomes: map[string]int{}, Spreads: spreads(seeds)}
	longest := int64(-1)
	for _, r := range seeds {
		c.Outcomes[outcome(r)]++
		if r.QuietAt != nil {
			c.Quiet++
		}
		if lived := lifespanOf(r.Object); lived > longest {
			longest, c.Longest = lived, r.Job
		}
	}
	return c
}

// lifespanOf is greatest for a board that has outlived its run, and -1 if there is none.
func lifespanOf(o *record.Object) int64 {
	switch {
	case o != nil && o.Lifespan != nil:
		return *o.Lifespan
	case o != nil && o.Class == "unknown":
		return math.MaxInt64
	}
	return -1
}

func compareParams(a, b record.Param) int {
	x, _ := strconv.ParseFloat(a.Value, 64) // text counts as 0, and is then compared as text
	y, _ := strconv.ParseFloat(b.Value, 64)
	return cmp.Or(cmp.Compare(x, y), cmp.Compare(a.Value, b.Value))
}

// outcome is a word or two for how a job ended.
func outcome(r *record.Result) string {
	switch {
	case r.Status != record.OK:
		return string(r.Status)
	case r.Wrong():
		return "wrong"
	case r.Part1 != nil && r.Part2 != nil && r.Part1.Outcome != r.Part2.Outcome:
		return r.Part1.Outcome + " / " + r.Part2.Outcome
	case r.Part1 != nil:
		return r.Part1.Outcome
	case r.Object != nil:
		return r.Object.Class
	case r.Symmetric != nil:
		return r.Headline()
	}
	return cmp.Or(r.Outcome, string(record.OK))
}
