package pipeline

import (
	"sync/atomic"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/internal/budget"
	"github.com/puzzlebatch/batch/pipeline/internal/classify"
	"github.com/puzzlebatch/batch/pipeline/internal/runlog"
	"github.com/puzzlebatch/batch/pipeline/internal/solved"
)

// A run has what every job is done under. Only its last fields ever change.
type run struct {
	cfg        Config
	request    solved.Request
	finder     *inputs.Finder
	classifier *classify.Classifier
	budget     *budget.Budget
	backlog    *backlog
	earlier    *runlog.Index // of the log that is resumed

	// What the workers have seen:
	ownerMatched, pictured, saved atomic.Bool
	inputs                        atomic.Uint64 // the sum of hashInput over the inputs of all shards
	prepare                       func(*Result) // the consumer's; may be nil
}

func newRun(cfg Config, request solved.Request) (*run, error) {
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
	return &run{
		cfg:     cfg,
		request: request,
		finder:  finder,
		backlog: newBacklog(cfg.MaxMemory),
		earlier: cfg.Resume,
		classifier: classify.New(classify.Rules{
			Kinds: cfg.Kinds, Forced: cfg.Kind, Only: cfg.Only, Finder: finder, Guard: cfg.Guard,
			PuzzlesOnly: request.Puzzles, DayOf: request.DayOf,
			MaxFileSize: cfg.MaxFileSize, MaxCells: cfg.MaxCells, MaxSweep: cfg.MaxSweep,
		}),
		budget: budget.New(budget.Limits{CPUs: cfg.Workers, Bands: cfg.Bands, Memory: cfg.MaxMemory, Reclaim: cfg.Reclaim, Timeout: cfg.Timeout}),
	}, nil
}
