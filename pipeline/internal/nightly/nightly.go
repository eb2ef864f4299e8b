// Package nightly does a night's work into dated logs, and says what differs from the last whole night.
package nightly

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/internal/check"
	"github.com/puzzlebatch/batch/pipeline/internal/runlog"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// Options say what a night does besides solving its paths.
type Options struct {
	Logs  string // a folder
	Date  string // as in 2020-12-01; today's if empty
	Check bool   // the paths are repositories, whose solvers are checked
	// Solvers are the settings for those, and for a solvers file among the paths.
	Solvers check.Options
}

// A task is the work that goes to one log each night.
type task struct {
	series
	cfg     pipeline.Config
	solvers *check.Options // nil for inputs
}

// Run writes nothing to out if all is as it was. It reports whether nothing fails, and nothing was lost.
func Run(ctx context.Context, cfg pipeline.Config, opts Options, out io.Writer) (isWell bool, err error) {
	date := cmp.Or(opts.Date, time.Now().Format(time.DateOnly))
	if _, err := time.Parse(time.DateOnly, date); err != nil {
		return false, fmt.Errorf("%s is no date like 2020-12-01", text.Quote(date))
	}
	tasks, err := tasksOf(ctx, cfg, opts)
	if err != nil {
		return false, err
	}
	if err := os.MkdirAll(opts.Logs, 0o777); err != nil {
		return false, err
	}
	isWell = true
	for _, t := range tasks {
		t.dir, t.tonight = opts.Logs, date
		wentWell, taskErr := t.run(ctx, out)
		isWell, err = isWell && wentWell, cmp.Or(err, taskErr)
	}
	return isWell, err
}

var solverTable = text.Pattern(`(?im)^\s*\[\[\s*solver\s*\]\]`)

func tasksOf(ctx context.Context, cfg pipeline.Config, opts Options) (tasks []*task, err error) {
	solving, checking := &task{series: series{suffix: ".jsonl"}, cfg: cfg}, &task{series{suffix: ".check.jsonl"}, cfg, &opts.Solvers}
	solving.cfg.Paths, checking.cfg.Paths, checking.cfg.Timeout = nil, nil, 0
	for _, path := range cfg.Paths {
		info, err := os.Stat(path)
		if err != nil { // as when a disk is not mounted, which is no reason to call all its inputs gone
			return nil, err
		}
		var content []byte
		if filepath.Ext(path) == ".toml" && !info.IsDir() {
			content, _ = inputs.ReadFile(ctx, path) // solving it reports the error
		}
		switch listsSolvers := solverTable().Match(content); {
		case listsSolvers && opts.Solvers.File != "":
			return nil, errors.New("a folder of logs can follow only one solvers file")
		case listsSolvers:
			opts.Solvers.File = path
		case opts.Check:
			checking.cfg.Paths = append(checking.cfg.Paths, path)
		default:
			solving.cfg.Paths = append(solving.cfg.Paths, path)
		}
	}
	if solving.cfg.Paths != nil {
		tasks = append(tasks, solving)
	}
	if opts.Check || opts.Solvers.File != "" {
		tasks = append(tasks, checking)
	}
	return tasks, nil
}

func (t *task) run(ctx context.Context, out io.Writer) (isWell bool, err error) {
	unfinished, err := t.takeOverUnfinished(ctx)
	if err != nil {
		return false, err
	}
	if unfinished != "" { // said at once, since tonight may not end either
		fmt.Fprintf(out, "The night of %s did not finish. Tonight goes on from its log.\n", unfinished)
	}
	// A resumed check would replace the answers that it is to be held to. From a baseline it reuses as much.
	if log := t.logOf(t.tonight); t.solvers != nil && isWhole(summaryOf(log)) {
		if err := os.Rename(log, log+earlierRun); err != nil {
			return false, err
		}
	}
	baseline, before := t.lastWhole()
	summary, err := t.write(ctx, baseline)
	if err != nil {
		return false, err
	}
	isWell, err = t.report(ctx, out, baseline, before, summary)
	return isWell && unfinished == "", err
}

func (t *task) write(ctx context.Context, baseline string) (summary record.Summary, err error) {
	dir, err := os.Stat(t.dir)
	if err != nil {
		return summary, err
	}
	log, err := runlog.Open(ctx, t.logOf(t.tonight), runlog.Resume)
	if err != nil {
		return summary, err
	}
	defer func() { err = cmp.Or(err, log.Close()) }()
	cfg, out := t.cfg, record.NewJSON(log, record.Style{})
	cfg.Resume, cfg.Avoid = log.Index(), append(slices.Concat(cfg.Avoid, log.Files()), dir)
	if t.solvers == nil {
		return pipeline.Write(ctx, cfg, out)
	}
	opts := *t.solvers
	opts.Log, opts.Baseline, opts.IsWhole = t.logOf(t.tonight), baseline, true
	return check.Write(ctx, cfg, opts, out)
}
