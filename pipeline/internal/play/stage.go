package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/internal/budget"
	"github.com/puzzlebatch/batch/pipeline/internal/classify"
	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/pipeline/kind/keys"
	"github.com/puzzlebatch/batch/sim"
)

// A stage opens files and scenes, with the kinds and under the limits of a run.
type stage struct {
	rules  classify.Rules
	budget *budget.Budget
	cfg    pipeline.Config
	// retained is the bytes of the boards that all sessions keep between requests.
	retained atomic.Int64
}

func newStage(cfg pipeline.Config) *stage {
	return &stage{
		cfg: cfg,
		rules: classify.Rules{
			Kinds: cfg.AllKinds(), Forced: cfg.Kind,
			MaxFileSize: cfg.MaxFileSize, MaxCells: cmp.Or(cfg.MaxCells, sim.DefaultMaxCells), MaxSweep: cmp.Or(cfg.MaxSweep, pipeline.DefaultMaxSweep),
		},
		budget: budget.New(budget.Limits{CPUs: cmp.Or(cfg.Workers, runtime.GOMAXPROCS(0)), Bands: cfg.Bands, Memory: cfg.MaxMemory, Reclaim: cfg.Reclaim}),
	}
}

func (st *stage) openFile(ctx context.Context, path string) (preset, error) {
	reader := inputs.Reader{MaxSize: st.cfg.MaxFileSize, Stdin: st.cfg.Stdin}
	return st.read(ctx, st.rules, path, func(ctx context.Context) *inputs.Source {
		return reader.Open(ctx, inputs.File{Path: path, Named: true})
	})
}

// openBytes is for a file whose folder is not known, and which therefore cannot name another.
func (st *stage) openBytes(ctx context.Context, name string, data []byte) (preset, error) {
	rules := st.rules
	rules.NoLoading = errors.New("the page cannot read a file that a scenario names; open this scenario with batch play FILE")
	reader := inputs.Reader{MaxSize: st.cfg.MaxFileSize}
	return st.read(ctx, rules, name, func(context.Context) *inputs.Source { return reader.OpenBytes(data) })
}

// read makes a preset of an input, or of the first job of a sweep.
func (st *stage) read(ctx context.Context, rules classify.Rules, path string, open func(context.Context) *inputs.Source) (p preset, err error) {
	account := st.budget.NewAccount(nil)
	defer account.Rest()
	_, err = account.Do(ctx, func(ctx context.Context) error {
		source := open(ctx)
		defer source.Close()
		isScenario := keys.ModelOf(source.Head) != ""
		finding := classify.New(rules).Recognise(ctx, path, source, account)
		if finding.Nature != classify.Input {
			return finding.Err
		}
		job, _ := finding.Work.(*kind.Job)
		if sweep, ok := finding.Work.(*kind.Sweep); ok {
			job = sweep.Job(0)
		}
		first, err := start(ctx, job, 1, account)
		if err != nil {
			return err
		}
		s, err := first.scene()
		s.Cells = cmp.Or(s.Cells, string(job.Text))
		if isScenario {
			s.Generations = job.Film.Generations
		}
		p = preset{Title: filepath.Base(path), Opened: true, Scene: s, Warnings: job.Warnings}
		return err
	})
	return p, err
}

// stageScene returns a scene's generation 0.
func (st *stage) stageScene(ctx context.Context, s *scene, account kind.Budget) (board, error) {
	at := slices.IndexFunc(st.rules.Kinds, func(k *kind.Kind) bool { return k.Name == s.Model })
	if at < 0 {
		return nil, fmt.Errorf("there is no model %s", text.Quote(s.Model))
	}
	file, err := s.file()
	if err != nil {
		return nil, err
	}
	// A scene names no file, so there is nothing to load.
	work, err := st.rules.Kinds[at].Forms[0].Open(ctx, kind.Input{Text: file, Forced: true, MaxCells: st.rules.MaxCells, MaxSweep: 1, Budget: account})
	if err != nil {
		return nil, err
	}
	return start(ctx, work.(*kind.Job), max(s.Part, 1), account)
}

var errNotPlayable = errors.New("only the automata and seating grids can be played")

func start(ctx context.Context, job *kind.Job, part int, account kind.Budget) (board, error) {
	if job.Film.Start == nil || part > 2 {
		return nil, errNotPlayable
	}
	if err := account.Hold(job.Memory); err != nil {
		return nil, err
	}
	engine := sim.NewEngine(ctx, account.Sim())
	defer engine.Close()
	start := func() (sim.Model, error) { return job.Film.Start(engine, part) }
	return boardOf(engine, start, job.Memory)
}

// withoutPlace drops a line and a column, which are of a text that the user has not seen.
func withoutPlace(err error) error {
	if placed, ok := errors.AsType[*text.Error](err); ok {
		return placed.Cause
	}
	return err
}
