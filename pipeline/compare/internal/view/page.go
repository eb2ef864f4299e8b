package view

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/puzzlebatch/batch/pipeline/compare/internal/collect"
	"github.com/puzzlebatch/batch/pipeline/compare/internal/natural"
	"github.com/puzzlebatch/batch/pipeline/compare/internal/section"
	"github.com/puzzlebatch/batch/pipeline/internal/escape"
)

// mostRows of one table, or of one kind's results, keep a page quick to open.
const mostRows = 10_000

// A page is the data that page/page.js draws, and has the types of. It only ever sets text, never markup.
type page struct {
	Runs     []string    `json:"runs"`
	Counts   []count     `json:"counts"`
	People   []string    `json:"people"`
	Warnings []string    `json:"warnings"`
	LeftOut  []string    `json:"leftOut"`
	Tables   []pageTable `json:"tables"`
	// Statistics has a second, without the examples, if there are any.
	Statistics []pageStatistics `json:"statistics"`
	Examples   int              `json:"examples"`
	Sweeps     []section.Sweep  `json:"sweeps"`
	Histories  []history        `json:"histories"`
}

type count struct {
	Number int    `json:"number"`
	What   string `json:"what"`
	Bad    bool   `json:"bad"`
	// Examples is how many of them go when the examples do.
	Examples int `json:"examples"`
}

type pageTable struct {
	ID     string    `json:"id"`
	Title  string    `json:"title"`
	Header []string  `json:"header"`
	Owners []string  `json:"owners"` // for each column that is someone's input
	Rows   []pageRow `json:"rows"`
}

type pageRow struct {
	Cells   []string       `json:"cells"`
	Details map[int]string `json:"details,omitempty"`
	Picture string         `json:"picture,omitempty"` // a PNG in base64
	Example bool           `json:"example,omitempty"`
}

type pageStatistics struct {
	Tables     []pageTable `json:"tables"`
	Histograms []histogram `json:"histograms"`
}

func newPage(r *section.Report) *page {
	people := append([]string{}, slices.SortedFunc(maps.Keys(r.Survey().People), natural.Compare)...)
	p := &page{Runs: describeRuns(r), Counts: counts(r, len(people)), People: escaped(people, escape.Terminal), Examples: r.Survey().Examples, Warnings: []string{}, LeftOut: []string{}}
	for _, warning := range r.Warnings {
		p.Warnings = append(p.Warnings, escape.Terminal(warning))
	}
	if r.Options().HideAnswers {
		p.leaveOut("The answers are not in this file.")
	}
	if r.Examples > 0 {
		p.leaveOut("%s examples are left out: inputs far smaller than real ones.", comma(r.Examples))
	}
	pictures := &pictureLoader{dirs: r.Source().Dirs, room: maxPictureBytes}
	for _, t := range tables(r) {
		if slices.Contains([]string{"results", "sweeps", "odd", "changes", "solvers", "matrix"}, t.section) && (t.length > 0 || t.section == "changes" && r.Changes != nil) {
			p.Tables = append(p.Tables, p.table(t, pictures))
		}
	}
	if pictures.leftOut > 0 {
		p.leaveOut("%s pictures are left out: they cannot be read, or would take the page past %d MiB.", comma(pictures.leftOut), maxPictureBytes>>20)
	}
	p.addStatistics(&section.Statistics{SameInput: r.SameInput, SameAnswer: r.SameAnswer, Kinds: r.Kinds})
	if r.Survey().WithoutExamples != nil {
		p.addStatistics(r.Survey().WithoutExamples)
	}
	p.addSweeps(r.Sweeps)
	var note string
	if p.Histories, note = histories(r); note != "" {
		p.leaveOut("%s", note)
	}
	return p
}

func comma(n int) string { return humanize.Comma(int64(n)) }

func (p *page) leaveOut(format string, args ...any) {
	if note := escape.Terminal(fmt.Sprintf(format, args...)); !slices.Contains(p.LeftOut, note) {
		p.LeftOut = append(p.LeftOut, note)
	}
}

// table gives each kind or file its share of the rows, so that a large one does not crowd out the others.
func (p *page) table(t table, pictures *pictureLoader) pageTable {
	t = t.forReading()
	shown := pageTable{ID: t.section, Title: t.title, Header: escaped(t.header(), escape.Terminal), Rows: []pageRow{}}
	for _, c := range t.columns {
		shown.Owners = append(shown.Owners, escape.Terminal(c.owner))
	}
	grouped := slices.IndexFunc(t.columns, func(c column) bool { return c.role == heading })
	taken := map[string]int{}
	for r := range t.rows {
		var group string
		if grouped >= 0 {
			group = r.cells[grouped]
		}
		taken[group]++
		if taken[group] <= mostRows && len(shown.Rows) < 5*mostRows {
			shown.Rows = append(shown.Rows, pageRow{escaped(r.cells, escape.Terminal), r.details, pictures.load(r.picture), r.example})
		}
	}
	if len(shown.Rows) < t.length {
		p.leaveOut("%s: only %s of the %s rows are here. The JSON or CSV of batch compare has all.", t.title, comma(len(shown.Rows)), comma(t.length))
	}
	return shown
}

func (p *page) addStatistics(s *section.Statistics) {
	shown := pageStatistics{Histograms: []histogram{}}
	for _, t := range []table{spreadTable(s.Kinds, asItIs), sameInputTable(s.SameInput), sameAnswerTable(s.SameAnswer)} {
		shown.Tables = append(shown.Tables, p.table(t, nil))
	}
	for _, k := range s.Kinds {
		for _, spread := range k.Spreads {
			if spread.Min < spread.Max && spread.Count > 2 {
				shown.Histograms = append(shown.Histograms, newHistogram(escape.Terminal(k.Kind), spread))
			}
		}
	}
	p.Statistics = append(p.Statistics, shown)
}

func (p *page) addSweeps(sweeps []section.Sweep) {
	const mostPlotted = 2000
	p.Sweeps = slices.Clone(sweeps)
	for i, s := range p.Sweeps {
		p.Sweeps[i].File, p.Sweeps[i].Tree = escape.Terminal(s.File), escape.Terminal(s.Tree)
		if len(s.Combinations) > mostPlotted {
			p.Sweeps[i].Combinations = s.Combinations[:mostPlotted]
			p.leaveOut("The plots of %s show only the first %s of %s combinations.", section.SweepName(s), comma(mostPlotted), comma(len(s.Combinations)))
		}
	}
}

// describeRuns says what was run, and when.
func describeRuns(r *section.Report) []string {
	const most = 6
	lines := []string{}
	for _, run := range r.Source().Runs[:min(len(r.Source().Runs), most)] {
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
	if len(r.Source().Runs) > most {
		lines = append(lines, fmt.Sprintf("and %d more runs", len(r.Source().Runs)-most))
	}
	return lines
}

func counts(r *section.Report, people int) []count {
	solvers := map[string]bool{}
	failures, warnings := count{What: "failure", Bad: true}, count{What: "warning", Bad: true}
	for _, c := range r.Source().Checks {
		solvers[c.Solver] = true
		if c.Failed() {
			failures.Number++
		}
	}
	for _, o := range r.Odd {
		sort := &warnings
		if section.IsFailure(o) {
			sort = &failures
		}
		sort.Number++
		if r.Survey().OddExamples[o.Job] {
			sort.Examples++
		}
	}
	counts := []count{
		{Number: r.Count(), What: "result", Examples: r.Survey().Examples},
		{Number: people, What: "owner"},
		{Number: len(solvers), What: "solver"},
		{Number: len(r.Source().Checks), What: "run"},
		failures,
		warnings,
		{Number: len(r.Changes), What: "change", Bad: true},
	}
	return slices.DeleteFunc(counts, func(c count) bool { return c.Number == 0 })
}
