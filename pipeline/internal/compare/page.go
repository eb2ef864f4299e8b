package compare

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/internal/compare/collect"
	"github.com/puzzlebatch/batch/pipeline/internal/escape"
	"github.com/puzzlebatch/batch/pipeline/internal/output"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A page is the data that the view's page.js draws, and has the types of. It only ever sets text, never markup.
type page struct {
	Runs     []string           `json:"runs"`
	Counts   []count            `json:"counts"`
	People   []person           `json:"people"`
	Shared   []sharedInput      `json:"shared"`
	Rankings []ranking          `json:"rankings"`
	Settings map[string]string  `json:"settings"` // by sweep
	Warnings []string           `json:"warnings"`
	LeftOut  []string           `json:"leftOut"`
	Tables   []output.PageTable `json:"tables"`
	// Statistics has a second, without the examples, if there are any.
	Statistics []pageStatistics `json:"statistics"`
	Examples   int              `json:"examples"`
	Sweeps     []Sweep          `json:"sweeps"`
	Histories  []output.History `json:"histories"`
	Galleries  []gallery        `json:"galleries"`

	layout output.Page
}

type count struct {
	Number int    `json:"number"`
	What   string `json:"what"`
	Bad    bool   `json:"bad"`
	// Examples is how many of them go when the examples do.
	Examples int `json:"examples"`
}

type pageStatistics struct {
	Tables     []output.PageTable `json:"tables"`
	Histograms []output.Histogram `json:"histograms"`
}

func (r *Report) newPage() *page {
	p := &page{
		Runs: r.describeRuns(), Counts: r.counts(len(r.survey.People)), People: r.people(), Shared: r.sharedInputs(), Rankings: r.rankings(),
		Settings: map[string]string{}, Examples: r.survey.Examples, Warnings: []string{},
	}
	for _, f := range r.survey.SweptFiles {
		p.Settings[escape.Terminal(sweepName(f.Sweep))] = escape.Terminal(f.settings.String())
	}
	p.layout.Dirs = r.source.Dirs
	for _, warning := range r.Warnings {
		p.Warnings = append(p.Warnings, escape.Terminal(warning))
	}
	p.Warnings = append(p.Warnings, r.unjudgedRuns()...)
	if r.opts.HideAnswers {
		p.layout.LeaveOut("The answers are not in this file.")
	}
	if r.Examples > 0 {
		p.layout.LeaveOut("%s examples are left out: inputs far smaller than real ones.", output.Comma(r.Examples))
	}
	for _, t := range r.tables() {
		if t.Section == "results" { // a view for each of 250 days would not fit
			t = r.resultsTable(nil)
			p.Tables = append(p.Tables, p.layout.Table(r.answersTable()))
		}
		if slices.Contains([]string{"results", "sweeps", "odd", "changes", "solvers", "matrix", "standings"}, t.Section) && (t.Length > 0 || t.Section == "changes" && r.Changes != nil) {
			p.Tables = append(p.Tables, p.layout.Table(t))
		}
	}
	p.Tables = append(p.Tables, p.layout.Table(r.failuresTable(&p.layout)))
	if p.layout.PicturesLeftOut > 0 {
		p.layout.LeaveOut("%s pictures are left out: they cannot be read, or would take the page past %d MiB.", output.Comma(p.layout.PicturesLeftOut), output.MaxPictureBytes>>20)
	}
	p.addStatistics(&statistics{SameInput: r.SameInput, SameAnswer: r.SameAnswer, Kinds: r.Kinds})
	if r.survey.WithoutExamples != nil {
		p.addStatistics(r.survey.WithoutExamples)
	}
	p.addSweeps(r.Sweeps)
	p.addGalleries(r.Censuses)
	p.Histories = []output.History{}
	if r.survey.Samples > 0 {
		p.Histories = p.layout.Histories(r.resultsWithOrigins(record.Decoder{}), sweptParams)
	}
	p.LeftOut = append([]string{}, p.layout.LeftOut...)
	return p
}

func (p *page) addStatistics(s *statistics) {
	shown := pageStatistics{Histograms: []output.Histogram{}}
	for _, t := range []output.Table{spreadTable(s.Kinds, asItIs), sameInputTable(s.SameInput), sameAnswerTable(s.SameAnswer)} {
		shown.Tables = append(shown.Tables, p.layout.Table(t))
	}
	for _, k := range s.Kinds {
		for _, spread := range k.Spreads {
			if spread.Min < spread.Max && spread.Count > 2 {
				shown.Histograms = append(shown.Histograms, output.NewHistogram(k.Kind, spread.Name, spread.frequencies))
			}
		}
	}
	p.Statistics = append(p.Statistics, shown)
}

func (p *page) addSweeps(sweeps []Sweep) {
	const mostPlotted = 2000
	p.Sweeps = slices.Clone(sweeps)
	for i, s := range p.Sweeps {
		p.Sweeps[i].File, p.Sweeps[i].Tree = escape.Terminal(s.File), escape.Terminal(s.Tree)
		if len(s.Combinations) > mostPlotted {
			p.Sweeps[i].Combinations = s.Combinations[:mostPlotted]
			p.layout.LeaveOut("The plots of %s show only the first %s of %s combinations.", sweepName(s), output.Comma(mostPlotted), output.Comma(len(s.Combinations)))
		}
	}
}

// describeRuns says what was run, and when.
func (r *Report) describeRuns() []string {
	const most = 6
	lines := []string{}
	for _, run := range r.source.Runs[:min(len(r.source.Runs), most)] {
		paths := slices.Clone(run.Paths)
		for i, path := range paths {
			if filepath.IsAbs(path) { // the page's readers have no use for the sender's directories
				paths[i] = filepath.Base(path)
			}
		}
		line := collect.Describe(run, paths, run.Root)
		if run.Shard.Count > 1 {
			line += ", shard " + run.Shard.String()
		}
		if run.Time != "" {
			line += ", run on " + strings.NewReplacer("T", " at ", "Z", " UTC").Replace(run.Time)
		}
		lines = append(lines, escape.Terminal(line+" by batch "+cmp.Or(run.Version, "of an unknown version")))
	}
	if len(r.source.Runs) > most {
		lines = append(lines, fmt.Sprintf("and %d more runs", len(r.source.Runs)-most))
	}
	return lines
}

func (r *Report) counts(people int) []count {
	solvers := map[entry]bool{}
	failures, warnings := count{What: "failure", Bad: true}, count{What: "warning", Bad: true}
	for _, c := range r.source.Checks {
		solvers[entryOf(c)] = true
		if c.Failed() {
			failures.Number++
		}
	}
	for _, o := range r.Odd {
		sort := &warnings
		if isFailure(o) {
			sort = &failures
		}
		sort.Number++
		if r.survey.OddExamples[o.Job] {
			sort.Examples++
		}
	}
	counts := []count{
		{Number: r.count(), What: "result", Examples: r.survey.Examples},
		{Number: people, What: "owner"},
		{Number: len(solvers), What: "solver"},
		{Number: len(r.source.Checks), What: "run"},
		failures,
		warnings,
		{Number: len(r.Changes), What: "change", Bad: true},
	}
	return slices.DeleteFunc(counts, func(c count) bool { return c.Number == 0 })
}
