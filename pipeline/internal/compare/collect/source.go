package collect

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize"

	"github.com/puzzlebatch/batch/pipeline/internal/escape"
	"github.com/puzzlebatch/batch/pipeline/internal/runlog"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A source is the first pass over one log.
type source struct {
	store    *runlog.Store
	log      *runlog.Log
	filter   *filter // nil if the pipeline has applied the settings
	progress func(record.Progress)

	inputs *runlog.Latest
	sweeps map[record.Source]*runlog.File // of the latest run
	shrunk []*record.Check
	dirs   map[*record.Check]string
	jobs   int64
	torn   bool
}

func (s *source) scan(ctx context.Context) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	s.inputs = runlog.NewLatest(s.log.LikelyRecords())
	s.sweeps = map[record.Source]*runlog.File{}
	s.dirs = map[*record.Check]string{}
	var tooMuch error
	tail, err := s.log.Scan(ctx, record.Decoder{SkipParams: true}, func(e record.Entry) {
		if tooMuch == nil {
			tooMuch = cmp.Or(s.store.HoldRecord(e.Length), s.store.Hold(s.add(e)))
		}
		if tooMuch != nil {
			stop(tooMuch)
		}
	})
	s.torn = tail.Torn
	s.inputs.End(func(c *record.Check) bool { return s.filter == nil || s.filter.applyToCheck(c) })
	return cmp.Or(tooMuch, err)
}

// add returns about how much more memory is held.
func (s *source) add(e record.Entry) (bytes int64) {
	const checkBytes = 1400
	if e.Check != nil && e.Check.Failed() {
		s.dirs[e.Check] = s.inputs.LastRun().Dir
	}
	switch {
	case e.Start != nil:
		s.inputs.Begin(*e.Start)
		clear(s.sweeps)
	case e.Summary != nil:
		s.inputs.LastRun().Summary = *e.Summary
	case e.Result != nil:
		if s.jobs%4096 == 0 && s.progress != nil {
			s.progress(record.Progress{Doing: fmt.Sprintf("reading %s: %s results", s.log.Name, humanize.Comma(s.jobs))})
		}
		return s.addResult(e.Result, s.log.SpanOf(e))
	case e.Check != nil && e.Check.Shrunk != "":
		s.shrunk = append(s.shrunk, e.Check)
		return checkBytes + 2*int64(e.Length)
	case e.Check != nil && s.inputs.AddCheck(e.Check):
		return checkBytes + 2*int64(e.Length)
	}
	return 0
}

func (s *source) addResult(r *record.Result, at runlog.Span) (bytes int64) {
	const jobBytes, fileBytes = 160, 300 // with the indexes, and the collector's slack
	withdrawn := r.Status == record.Skipped
	if withdrawn {
		r.Params = record.Params{} // the record may withdraw a job of a sweep
	}
	swept := strings.Clone(r.Swept()) // a part of a record would keep all of it in memory
	file := s.fileOf(r, swept)
	if !s.inputs.Add(runlog.Job{File: file, Swept: swept, Record: at, Withdrawn: withdrawn}) {
		return 0
	}
	s.jobs++
	if swept != "" {
		return jobBytes + 2*int64(len(swept))
	}
	return jobBytes + fileBytes + 2*int64(len(file.Path)+len(file.Name)+len(file.Location))
}

func (s *source) fileOf(r *record.Result, swept string) *runlog.File {
	names := record.Source{Path: r.Path, Job: strings.TrimSuffix(r.Job, swept), Owner: r.Owner}
	if file := s.sweeps[names]; file != nil && swept != "" {
		return file
	}
	file := s.inputs.NewFile(record.Source{Path: strings.Clone(names.Path), Job: strings.Clone(names.Job), Owner: names.Owner})
	file.Example = IsExample(r)
	file.Excluded = s.filter != nil && !s.filter.apply(r)
	file.Owner = strings.Clone(r.Owner)
	if !utf8.ValidString(file.Path) || !utf8.ValidString(file.Owner) { // the report's JSON could not tell such names apart
		file.Path, file.Name, file.Owner = escape.Terminal(file.Path), escape.Terminal(file.Name), escape.Terminal(file.Owner)
	}
	if swept != "" {
		s.sweeps[names] = file
		s.inputs.AddSweep(file)
	}
	return file
}

// IsExample is true for a grid or a list of less than a fifth of the real size: 90×90 cells, and 500 aunts.
func IsExample(r *record.Result) bool {
	return r.Seats != nil && r.Width*r.Height < 90*90/5 || 0 < r.Aunts && r.Aunts < 500/5
}
