package pipeline

import (
	"sync/atomic"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/internal/budget"
	"github.com/puzzlebatch/batch/pipeline/internal/classify"
	"github.com/puzzlebatch/batch/pipeline/internal/logstore"
	"github.com/puzzlebatch/batch/pipeline/internal/solved"
)

// A plan is what every job of a run is done under. Only its last fields ever change.
type plan struct {
	cfg        Config
	request    solved.Request
	finder     *inputs.Finder
	classifier *classify.Classifier
	budget     *budget.Budget
	backlog    *backlog
	earlier    *logstore.Index // of the log that is resumed

	// What the workers have seen:
	ownerMatched, pictured, saved atomic.Bool
	inputs                        atomic.Uint64 // the sum of hashInput over the inputs of all shards
}

func newPlan(cfg Config, request solved.Request) (*plan, error) {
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
		request: request,
		finder:  finder,
		backlog: newBacklog(cfg.MaxMemory),
		earlier: (*logstore.Index)(cfg.Resume),
		classifier: classify.New(classify.Rules{
			Kinds: cfg.Kinds, Forced: cfg.Kind, Only: cfg.Only, Finder: finder,
			PuzzlesOnly: request.Puzzles || cfg.Inspect != nil, DayOf: request.DayOf,
			MaxFileSize: cfg.MaxFileSize, MaxCells: cfg.MaxCells, MaxSweep: cfg.MaxSweep,
		}),
		budget: budget.New(budget.Limits{CPUs: cfg.Workers, Bands: cfg.Bands, Memory: cfg.MaxMemory, Reclaim: cfg.Reclaim, Timeout: cfg.Timeout}),
	}, nil
}
