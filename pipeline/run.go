package pipeline

import (
	"context"
	"fmt"
	"sync/atomic"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/internal/budget"
	"github.com/puzzlebatch/batch/pipeline/internal/classify"
	"github.com/puzzlebatch/batch/pipeline/internal/logstore"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// Run solves the configured inputs and calls visit with each result, one at a
// time. visit may keep the result; an error from it ends the run.
//
// If ctx ends, Run delivers what is finished and returns the context's cause
// with a summary that is not complete. No goroutine outlives the call, unless
// it is stuck reading standard input.
func Run(ctx context.Context, cfg Config, visit func(*Result) error) (record.Summary, error) {
	return Write(ctx, cfg, &visitor{visit: visit})
}

// Write is like [Run], but gives out every record from the start to the summary.
func Write(ctx context.Context, cfg Config, out record.Writer) (record.Summary, error) {
	p, err := newPlan(cfg)
	if err != nil {
		return record.Summary{}, err
	}
	if cfg.Resume != nil && cfg.Resume.Start.Shard.String() != cfg.Shard.String() {
		return record.Summary{}, fmt.Errorf("the log is of shard %s, not %s", cfg.Resume.Start.Shard, cfg.Shard)
	}
	start := p.start()
	out.Start(start)
	if err := out.Flush(); err != nil {
		return record.Summary{}, err
	}

	w := newWriter(p, out, start)
	stopped := runStages(ctx, p, w)
	if err := out.Err(); err != nil {
		return w.summary, err
	}
	if stopped == nil {
		stopped = p.earlier.WriteRenamed(ctx, out.Result)
	}
	summary := w.finish(stopped == nil)
	if err := out.Flush(); err != nil {
		return summary, err
	}
	return summary, stopped
}

// A plan is what every job of a run is done under. Only its last fields ever change.
type plan struct {
	cfg        Config
	finder     *inputs.Finder
	classifier *classify.Classifier
	budget     *budget.Budget
	earlier    *logstore.Index // of the log that is resumed

	// What the workers have seen:
	ownerMatched, pictured, saved atomic.Bool
	inputs                        atomic.Uint64 // the sum of censusEntry over the inputs of all shards
}

func newPlan(cfg Config) (*plan, error) {
	cfg, err := cfg.withDefaults()
	if err != nil {
		return nil, err
	}
	if err := cfg.avoidBoards(); err != nil {
		return nil, err
	}
	finder, err := inputs.NewFinder(cfg.Selection)
	if err != nil {
		return nil, err
	}
	return &plan{
		cfg:     cfg,
		finder:  finder,
		earlier: (*logstore.Index)(cfg.Resume),
		classifier: classify.New(classify.Rules{
			Kinds: cfg.Kinds, Forced: cfg.Kind, Wanted: cfg.wants, Finder: finder,
			MaxFileSize: cfg.MaxFileSize, MaxCells: cfg.MaxCells, MaxSweep: cfg.MaxSweep,
		}),
		budget: budget.New(budget.Limits{CPUs: cfg.Workers, Bands: cfg.Bands, Memory: cfg.MaxMemory, Timeout: cfg.Timeout}),
	}, nil
}

// A visitor is the [record.Writer] behind [Run].
type visitor struct {
	visit func(*Result) error
	err   error
}

func (v *visitor) Result(r *Result) { v.err = v.visit(r) }
func (v *visitor) Err() error       { return v.err }
func (v *visitor) Flush() error     { return v.err }

func (*visitor) Start(record.Start)       {}
func (*visitor) Check(*record.Check)      {}
func (*visitor) Progress(record.Progress) {}
func (*visitor) Summary(record.Summary)   {}
