package compare

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/internal/natural"
	"github.com/puzzlebatch/batch/pipeline/internal/runlog"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim/life"
)

// A Census adds up the searches whose soups differ only in their seed.
type Census struct {
	Params           record.Params `json:"params"` // rule, symmetry, width, height and density
	Jobs             int           `json:"jobs"`
	Soups            int64         `json:"soups"`
	Objects          []Find        `json:"objects"` // the commonest first
	Longest          []Soup        `json:"longest"`
	Unsettled        int           `json:"unsettled"`
	UnsettledSamples []Soup        `json:"unsettled_samples"`
}

// A Find is one sort of object in a [Census].
type Find struct {
	Apgcode string `json:"apgcode"`
	Name    string `json:"name,omitzero"`
	Count   int64  `json:"count"`
	Samples []Soup `json:"samples"`
}

// A Soup is one of a job's soups.
type Soup struct {
	Job      string `json:"job"`
	Number   int64  `json:"soup"`
	Lifespan *int64 `json:"lifespan,omitzero"` // only among the longest-lived

	path   string // the job, as render takes it
	digest record.Hash
}

// These limits keep a census small, however many jobs it adds up.
const mostSamples, mostLongest, mostUnsettled = 3, 10, 100

// censusParams are the settings that must agree for soups to be counted together.
var censusParams = []string{"rule", "symmetry", "width", "height", "density"}

// A searchJob is a job whose result is a search of so many soups.
type searchJob struct {
	job   runlog.Job
	soups int64
}

// A censusTally is a census in the making.
type censusTally struct {
	census Census
	finds  map[string]*Find
	seeds  map[string]bool
}

// addUpSearches counts each soup once. Searches with the same settings and seed
// begin with the same soups, so only the largest of them is taken.
func (r *Report) addUpSearches(ctx context.Context, searches []searchJob) error {
	slices.SortStableFunc(searches, func(a, b searchJob) int { return cmp.Compare(b.soups, a.soups) })
	tallies := map[string]*censusTally{}
	var repeated []string
	here, _ := os.Getwd() // without it, a path stays as it is
	for _, search := range searches {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		result := r.store.Result(search.job)
		params := paramsNamed(result.Params, censusParams...)
		t := tallies[params.String()]
		if t == nil {
			census := Census{Params: params, Objects: []Find{}, Longest: []Soup{}, UnsettledSamples: []Soup{}}
			t = &censusTally{census: census, finds: map[string]*Find{}, seeds: map[string]bool{}}
			tallies[params.String()] = t
		}
		seed := paramsNamed(result.Params, "seed").String()
		if t.seeds[seed] {
			repeated = append(repeated, result.Job)
			continue
		}
		t.seeds[seed] = true
		// A report's readers have no use for the sender's directories.
		if fromRun, err := filepath.Rel(cmp.Or(search.job.File.Dir(), here), result.Path); err == nil && filepath.IsAbs(result.Path) {
			result.Path = fromRun
		}
		if err := r.store.Hold(t.add(result)); err != nil {
			return err
		}
	}
	for _, key := range slices.SortedFunc(maps.Keys(tallies), natural.Compare) {
		r.Censuses = append(r.Censuses, tallies[key].finish())
	}
	if repeated != nil {
		const warning = "The census leaves out %d of the jobs, such as %s: another job has the same seed and settings, and so the same soups."
		r.Warnings = append(r.Warnings, fmt.Sprintf(warning, len(repeated), repeated[0]))
	}
	return nil
}

// paramsNamed copies the values, which may be part of a long record.
func paramsNamed(all record.Params, names ...string) (chosen record.Params) {
	for _, name := range names {
		if i := slices.IndexFunc(all, func(p record.Param) bool { return p.Name == name }); i >= 0 {
			chosen = append(chosen, record.Param{Name: name, Value: strings.Clone(all[i].Value), Number: all[i].Number})
		}
	}
	return chosen
}

// add returns about how much more memory is held.
func (t *censusTally) add(r *record.Result) (bytes int64) {
	const findBytes = 600
	job, path := strings.Clone(r.Job), strings.Clone(r.Path+r.Swept())
	addSoups := func(list []Soup, numbers []int64, most int) []Soup {
		for _, number := range numbers[:min(len(numbers), most-len(list))] {
			list = append(list, Soup{Job: job, Number: number, path: path, digest: r.Digest})
		}
		return list
	}
	c := &t.census
	c.Jobs++
	c.Soups += r.Soups
	for code, count := range r.Census {
		find := t.finds[code]
		if find == nil {
			find = &Find{Apgcode: strings.Clone(code), Name: life.NameOfCode(code), Samples: []Soup{}}
			t.finds[find.Apgcode] = find
			bytes += findBytes + int64(len(code))
		}
		find.Count += count
		find.Samples = addSoups(find.Samples, r.Samples[code], mostSamples)
	}
	c.Unsettled += len(r.Unsettled)
	c.UnsettledSamples = addSoups(c.UnsettledSamples, r.Unsettled, mostUnsettled)
	for _, lived := range r.Longest {
		c.Longest = append(c.Longest, Soup{Job: job, Number: lived.Soup, Lifespan: &lived.Generations, path: path, digest: r.Digest})
	}
	slices.SortStableFunc(c.Longest, func(a, b Soup) int { return cmp.Compare(*b.Lifespan, *a.Lifespan) })
	c.Longest = c.Longest[:min(len(c.Longest), mostLongest)]
	return bytes
}

func (t *censusTally) finish() Census {
	c := t.census
	for _, find := range t.finds {
		c.Objects = append(c.Objects, *find)
	}
	slices.SortFunc(c.Objects, func(a, b Find) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), natural.Compare(a.Apgcode, b.Apgcode))
	})
	return c
}
