// Package compare puts the results of many inputs side by side: who shares an
// input or an answer, how answers spread, what is odd, how a sweep's parameters
// matter, and what changed since an earlier run.
package compare

import (
	"context"
	"io"
	"slices"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/compare/internal/section"
	"github.com/puzzlebatch/batch/pipeline/compare/internal/view"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A Report is the same whether it was made from inputs or from their log. Its fields are
// the sections, as in the JSON of batch compare. Only [New] fills its Results.
type Report section.Report

// Options say what to compare with, and what to show.
type Options = section.Options

// The data of the sections.
type (
	Change      = section.Change      // a job that differs from the baseline
	Oddity      = section.Oddity      // a job that stands out
	Group       = section.Group       // the jobs that share an input, or one part's answer
	KindSummary = section.KindSummary // how the results of one kind spread
	Spread      = section.Spread      // one figure, summed up over some results
	Sweep       = section.Sweep       // the jobs of one scenario file
	Combination = section.Combination // the jobs of a sweep that differ only in their seed
	Standing    = section.Standing    // how one solver did on one puzzle
)

// The ways in which a job or a solver can differ from the baseline.
const (
	Added         = section.Added
	Gone          = section.Gone
	InputChanged  = section.InputChanged // or an option that decides its result
	AnswerChanged = section.AnswerChanged
	StatusChanged = section.StatusChanged
	Broke         = section.Broke
	Mended        = section.Mended
	Slower        = section.Slower
)

// Failures lists the changes that the option FailOn may name.
func Failures() []string { return section.Failures() }

// Sections names the parts of a report, in the order that they are written.
func Sections() []string { return view.Sections() }

// Formats lists what [Report.Write] can write.
func Formats() []string { return view.Formats() }

// HasSections reports whether a format can show a section alone.
func HasSections(format string) bool { return view.HasSections(format) }

// New compares cfg.Paths, which are result logs or inputs; inputs are solved
// under cfg. baseline, if not empty, names earlier results in the same way.
func New(ctx context.Context, cfg pipeline.Config, baseline []string) (*Report, error) {
	r, err := Open(ctx, cfg, Options{Baseline: baseline})
	if err != nil {
		return nil, err
	}
	defer r.Close()
	const resultBytes = 1500
	if err := r.data().Store().Hold(resultBytes * int64(r.data().Count())); err != nil {
		return nil, err
	}
	r.Results = slices.AppendSeq([]*record.Result{}, r.data().AllResults(record.Decoder{}))
	return r, r.data().Store().Err()
}

// Open is like [New], with options. Its report has no Results: it reads them from
// the logs again whenever it is written, and so must be closed.
func Open(ctx context.Context, cfg pipeline.Config, opts Options) (*Report, error) {
	r, err := section.Open(ctx, cfg, opts)
	return (*Report)(r), err
}

func (r *Report) data() *section.Report { return (*section.Report)(r) }

// Close lets go of the logs.
func (r *Report) Close() { r.data().Store().Close() }

// Empty reports whether there is neither a result nor a solver's run.
func (r *Report) Empty() bool { return r.data().Count()+len(r.Checks) == 0 }

// Succeeded reports whether there are results, none failed, is wrong or is missing, no solver
// has failed, no unchanged input changed its answer, and there is no change to fail on.
func (r *Report) Succeeded() bool { return !r.Empty() && !r.data().Failed() }

// Write writes the report, or only one of its [Sections]. JSON and the brief are always whole,
// and CSV is always one section: by default the changes if there is a baseline,
// or else the solvers, or else the results. Only JSON includes the warnings.
func (r *Report) Write(w io.Writer, format, section string) error {
	return view.Write(r.data(), w, format, section)
}

// WriteHTML writes the report as one page that needs no other file and no network.
func (r *Report) WriteHTML(w io.Writer) error { return view.WriteHTML(r.data(), w) }

// SaveHTML writes the page to a file. It overwrites nothing but an earlier page.
func (r *Report) SaveHTML(path string) error { return view.SaveHTML(r.data(), path) }
