package compare

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/internal/runlog"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A Sweep is the jobs of one scenario file, with the seeds summarised.
type Sweep struct {
	File         string        `json:"file"`
	Tree         string        `json:"tree,omitzero"` // if another tree has a file of that name
	Kind         string        `json:"kind"`
	Combinations []Combination `json:"combinations"`
}

// sweepName is the file, with its tree if that is needed.
func sweepName(s Sweep) string {
	if s.Tree == "" {
		return s.File
	}
	return s.Tree + "/" + s.File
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

// sweptParams are the parameters that a job's sweep varies, but for the seed.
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

// A sweepSet takes the jobs of sweeps one by one.
type sweepSet struct {
	read   runlog.Reader
	files  []*sweptFile
	byName map[sweptName]*sweptFile
}

type sweptName struct {
	tree *runlog.Tree
	job  string
}

type sweptFile struct {
	Sweep
	tree     *runlog.Tree
	settings record.Params // what all its combinations have in common
	anyOld   bool          // see [predatesQuietAt]
	tallies  []*tally
	byParams map[string]*tally
}

// A tally is a combination in the making.
type tally struct {
	Combination
	values   sample
	lifespan int64
}

// add returns about how much more memory is held.
func (s *sweepSet) add(m *measures, job runlog.Job, r *record.Result) (bytes int64) {
	const tallyBytes = 2000
	if job.Swept == "" {
		return 0
	}
	name := sweptName{job.File.Tree, job.File.Name}
	f := s.byName[name]
	if f == nil {
		f = &sweptFile{Sweep: Sweep{File: job.File.Name, Kind: r.Kind}, tree: job.File.Tree, byParams: map[string]*tally{}}
		s.files, s.byName[name] = append(s.files, f), f
	}
	key := withoutSeed(job.Swept)
	t := f.byParams[key]
	if t == nil {
		first := s.read(job)
		f.keepCommon(settingsOf(first))
		t = &tally{Combination: Combination{Params: sweptParams(first), Outcomes: map[string]int{}}, lifespan: -1}
		f.tallies, f.byParams[key] = append(f.tallies, t), t
		bytes = tallyBytes
	}
	t.values.add(m, r)
	t.Outcomes[outcome(r)]++
	if r.QuietAt != nil {
		t.Quiet++
	}
	f.anyOld = f.anyOld || predatesQuietAt(r)
	if lived := lifespanOf(r.Object); lived > t.lifespan {
		t.lifespan, t.Longest = lived, r.Job
	}
	return bytes
}

// settingsOf has the generation from which a result is averaged, beside its parameters.
func settingsOf(r *record.Result) record.Params {
	if r.Averages == nil {
		return r.Params
	}
	return slices.Concat(r.Params, record.Params{record.Int("average_from", r.Averages.From)})
}

// keepCommon takes the parameters of a combination that has no tally yet.
func (f *sweptFile) keepCommon(params record.Params) {
	if len(f.tallies) == 0 {
		f.settings = slices.Clone(params)
	}
	f.settings = slices.DeleteFunc(f.settings, func(p record.Param) bool { return p.Name == "seed" || !slices.Contains(params, p) })
}

// predatesQuietAt goes by the bounds, which came with quiet_at and which every living board has.
func predatesQuietAt(r *record.Result) bool {
	return r.Status == record.OK && r.Population != nil && *r.Population > 0 && r.Bounds == nil
}

// withoutSeed is what the jobs of a combination share of their names, such as "#birth.2=1,seed=7".
func withoutSeed(swept string) string {
	at := max(strings.LastIndex(swept, ",seed="), strings.Index(swept, record.SweepMark+"seed="))
	if at < 0 {
		return swept
	}
	_, after, _ := strings.Cut(swept[at+1:], ",")
	return swept[:at] + after
}

func (s *sweepSet) finish(m *measures) []Sweep {
	s.nameTrees()
	sweeps := []Sweep{}
	for _, f := range s.files {
		for _, t := range f.tallies {
			t.Count, t.Spreads = t.values.count, t.values.spreads(m)
			f.Combinations = append(f.Combinations, t.Combination)
		}
		slices.SortStableFunc(f.Combinations, func(a, b Combination) int { return slices.CompareFunc(a.Params, b.Params, compareParams) })
		sweeps = append(sweeps, f.Sweep)
	}
	return sweeps
}

// nameTrees tells the sweeps of one name apart, by as little of their paths as will do.
func (s *sweepSet) nameTrees() {
	files, named := map[string]int{}, map[[2]string]int{}
	for _, f := range s.files {
		files[f.File]++
		named[[2]string{f.tree.Name, f.File}]++
	}
	for _, f := range s.files {
		switch {
		case named[[2]string{f.tree.Name, f.File}] > 1:
			f.Tree = f.tree.Path
		case files[f.File] > 1:
			f.Tree = f.tree.Name
		}
	}
}

func (s *sweepSet) warnings() (warnings []string) {
	for _, f := range s.files {
		if f.anyOld && slices.ContainsFunc(f.tallies, func(t *tally) bool { return t.Quiet > 0 }) {
			warnings = append(warnings, fmt.Sprintf("Some records of %s are from a version that did not write quiet_at, so they do not count as having fallen quiet.", sweepName(f.Sweep)))
		}
	}
	return warnings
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
