package collect

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim"
)

// A filter applies to a log's results the settings that need no solving.
type filter struct {
	cfg          pipeline.Config
	finder       *inputs.Finder
	ownerMatched bool
}

func newFilter(cfg pipeline.Config) (*filter, error) {
	finder, err := inputs.NewFinder(inputs.Selection{Include: cfg.Include, Exclude: cfg.Exclude})
	return &filter{cfg: cfg, finder: finder}, err
}

// apply reports whether the result is still wanted.
func (f *filter) apply(r *record.Result) bool {
	if !f.finder.Takes(fileOf(r)) {
		return false
	}
	if owner, ok := inputs.OwnerBy(f.cfg.Owner, r.Path); ok {
		r.Owner = owner
		f.ownerMatched = true
	}
	f.expect(r)
	return true
}

func fileOf(r *record.Result) inputs.File {
	return inputs.File{Path: r.Path, Job: strings.TrimSuffix(r.Job, r.Swept())}
}

// expect is safe for concurrent use.
func (f *filter) expect(r *record.Result) {
	if r.Part1 != nil && r.Part2 != nil {
		answers := f.cfg.Expect.Lookup(fileOf(r)).Numbers()
		r.Part1.Expected, r.Part2.Expected = cmp.Or(answers[0], r.Part1.Expected), cmp.Or(answers[1], r.Part2.Expected)
	}
}

func (f *filter) applyToCheck(check *record.Check) bool {
	r := &record.Result{Source: check.Source}
	wanted := f.apply(r)
	check.Owner = r.Owner
	return wanted
}

func (f *filter) hints() []string {
	hints := f.finder.Hints()
	if f.cfg.Owner != nil && !f.ownerMatched {
		hints = append(hints, fmt.Sprintf("--owner %s matched no path, so the default owners were used", text.Quote(f.cfg.Owner.String())))
	}
	return hints
}

// idleSettings hints at the flags that only solving has a use for.
func idleSettings(cfg pipeline.Config) (hints []string) {
	for _, setting := range []struct {
		flag  string
		given bool
	}{
		{"kind", cfg.Kind != ""}, {"pictures", cfg.Pictures != ""}, {"save", cfg.Boards != ""}, {"timeout", cfg.Timeout != 0}, {"bands", cfg.Bands != 0},
		{"max-cells", cfg.MaxCells != 0 && cfg.MaxCells != sim.DefaultMaxCells}, {"max-sweep", cfg.MaxSweep != 0 && cfg.MaxSweep != pipeline.DefaultMaxSweep},
		{"max-file-size", cfg.MaxFileSize != 0},
	} {
		if setting.given {
			hints = append(hints, fmt.Sprintf("--%s had no effect: logs are not solved again", setting.flag))
		}
	}
	return hints
}
