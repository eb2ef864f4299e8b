package builtin

import (
	"context"
	"strconv"
	"sync/atomic"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim/life"
)

// patternFiles is the form of Life in which a file is only cells.
type patternFiles struct {
	generations             int64
	universe                *life.Universe // in place of the files' own
	options                 *studyOptions
	sawPattern, sawScenario atomic.Bool
}

func lifeKind(patterns *patternFiles) *kind.Kind {
	options := patterns.options
	scenarios := underOptions(Life, options, func(s *LifeSettings) *Board { return &s.Board })
	return &kind.Kind{
		Name:  Life.Name,
		Forms: []kind.Form{patterns.watch(scenarios.Form()), {What: "a Life pattern", MayBe: life.MayBe, Open: patterns.open}},
		Options: []kind.Option{{
			Name: "generations", Placeholder: "N", Usage: "run Life pattern files for N generations",
			Default: strconv.Itoa(defaultGenerations), Set: patterns.setGenerations, Hint: patterns.hint,
		}, {
			Name: "rule", Placeholder: "RULE", Usage: "run Life pattern files under RULE, such as B36/S23", Set: patterns.setRule, Hint: patterns.hint,
		}, options.classifyOption(), options.historyOption(), options.engineOption()},
		Params: append(Life.ParamNames(), "saved_at"),
		Drawn:  true,
	}
}

func (f *patternFiles) setGenerations(_ context.Context, value string) (err error) {
	f.generations, err = text.ParseCount(value, 0)
	return err
}

func (f *patternFiles) setRule(_ context.Context, notation string) error {
	u, err := life.ParseUniverse(notation)
	f.universe = &u
	return err
}

// watch notes whether there are scenarios, to which the generations and the rule do not apply.
func (f *patternFiles) watch(scenarios kind.Form) kind.Form {
	open := scenarios.Open
	scenarios.Open = func(ctx context.Context, in kind.Input) (kind.Work, error) {
		work, err := open(ctx, in)
		if err == nil {
			f.sawScenario.Store(true)
		}
		return work, err
	}
	return scenarios
}

func (f *patternFiles) hint() string {
	switch {
	case f.sawScenario.Load():
		return "applies only to pattern files; to change a scenario, edit its file"
	case !f.sawPattern.Load():
		return "had no effect: no Life pattern file was solved"
	}
	return ""
}

func parsePattern(ctx context.Context, in kind.Input, path string, text []byte) (*life.Pattern, error) {
	return life.Parser{MaxCells: in.MaxCells, Reserve: in.Budget.Hold}.Parse(ctx, path, text)
}

func (f *patternFiles) open(ctx context.Context, in kind.Input) (kind.Work, error) {
	p, err := parsePattern(ctx, in, in.Path, in.Text)
	if err != nil {
		return nil, err
	}
	if f.universe != nil {
		p = p.Under(*f.universe)
	}
	c := p.Config()
	if err := c.Validate(); err != nil {
		return nil, err
	}
	f.sawPattern.Store(true)
	job, err := lifeJob(&c, f.generations, study{}, f.options)
	if err != nil {
		return nil, err
	}
	job.Digest = p.Digest()
	job.Settings = patternSettings(p, f.generations, c.Offset) + job.Settings
	job.IgnoredLines = p.IgnoredLines
	job.Params = record.Params{record.Text("rule", c.Rule.String()), record.Text("edge", string(c.Edge))}
	if p.Generation > 0 {
		job.Params = append(job.Params, record.Int("saved_at", p.Generation))
	}
	return job, nil
}
