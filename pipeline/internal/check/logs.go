package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/internal/confine"
	"github.com/puzzlebatch/batch/pipeline/internal/judge"
	"github.com/puzzlebatch/batch/pipeline/internal/runlog"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// logs are what earlier checks have left. A watch keeps them from round to round.
type logs struct {
	catalog       *confine.Catalog
	earlier       *earlierRuns
	listed        map[record.Hash]bool // the lists of files that the resumed log has
	baseline      *baseline
	expectedByLog *judge.Baseline
	expected      *inputs.AnswerTable
}

// readLogs goes on from those of a watch's last round, if there was one. It keeps what that has read from a pipe.
func (p *plan) readLogs(ctx context.Context, before *logs) error {
	if before != nil {
		p.logs = *before
	} else {
		p.logs = logs{catalog: new(confine.Catalog), listed: map[record.Hash]bool{}, expectedByLog: judge.NewBaseline(nil)}
		p.earlier = &earlierRuns{judged: map[runKey]*loggedRun{}, unjudged: map[runKey]*loggedRun{}}
		resumed, err := p.cfg.Resume.Checks(ctx)
		if err != nil {
			return err
		}
		p.takeOver(resumed)
		for _, list := range resumed.Reads {
			p.listed[list.ID] = true
		}
	}
	p.earlier.seen, p.earlier.jobs = map[runKey]bool{}, map[string]bool{}
	mustRead := func(path string) bool {
		info, err := os.Stat(path)
		return before == nil || err != nil || info.Mode().IsRegular()
	}
	if mustRead(p.opts.Baseline) {
		log, err := runlog.ReadChecks(ctx, p.opts.Baseline)
		if err != nil {
			return fmt.Errorf("the baseline %s: %w", p.opts.Baseline, err)
		}
		p.baseline = newBaseline(log)
		p.takeOver(&runlog.Checks{Reads: log.Reads})
	}
	if p.opts.Expect != "" && mustRead(p.opts.Expect) {
		if err := p.readExpected(ctx); err != nil {
			return fmt.Errorf("--expect %s: %w", p.opts.Expect, err)
		}
	}
	return nil
}

func (p *plan) takeOver(log *runlog.Checks) {
	p.earlier.add(log)
	for _, list := range log.Reads {
		p.catalog.Add(list)
	}
}

func (p *plan) readExpected(ctx context.Context) (err error) {
	if !runlog.IsLog(p.opts.Expect) {
		p.expected, err = inputs.ReadAnswerTable(ctx, p.opts.Expect, inputs.AnyText)
		return err
	}
	log, err := runlog.ReadChecks(ctx, p.opts.Expect)
	if err == nil {
		p.expectedByLog = judge.NewBaseline(log.Judged)
	}
	return err
}

// A journal gets what a later check needs to take runs over. The zero value keeps nothing.
type journal struct {
	out     record.Journal
	catalog *confine.Catalog
	listed  map[record.Hash]bool
}

// writeReads writes the list of what a run has read, unless the journal has that already.
func (j journal) writeReads(id record.Hash) {
	if j.out == nil || j.listed[id] {
		return
	}
	list := j.catalog.List(id)
	if list == nil {
		return
	}
	j.listed[id] = true
	for _, other := range list.With {
		j.writeReads(other)
	}
	j.out.Reads(list)
}

// keep is for a run that has to wait for its verdict, or for its turn.
func (j journal) keep(run *record.Check) error {
	if j.out == nil {
		return nil
	}
	j.writeReads(run.Depends)
	j.out.Unjudged(run)
	return j.out.Flush()
}

// waitingSuffix names the file beside an ordered log that has the runs that wait.
// In the log itself they would make its bytes depend on which run ends first.
const waitingSuffix = ".waiting"

// openWaiting returns nil if the check needs no such file, and has none to go on from.
func (p *plan) openWaiting(ctx context.Context) (*runlog.Output, error) {
	isFile := func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && info.Mode().IsRegular()
	}
	if !isFile(p.opts.Log) || !p.cfg.Ordered && !isFile(p.opts.Log+waitingSuffix) {
		return nil, nil //nolint:nilnil // that is no fault
	}
	mode := runlog.Overwrite
	if p.resumes {
		mode = runlog.Resume
	}
	file, err := runlog.Open(ctx, p.opts.Log+waitingSuffix, mode)
	if err != nil {
		return nil, err
	}
	waiting, err := file.Index().Checks(ctx)
	p.takeOver(waiting)
	out := record.NewJSON(file, record.Style{})
	out.Start(record.Start{})
	if err := cmp.Or(err, out.Flush()); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	p.cfg.Avoid = append(p.cfg.Avoid, file.Files()...)
	p.waiting = journal{out.(record.Journal), p.catalog, map[record.Hash]bool{}}
	return file, nil
}
