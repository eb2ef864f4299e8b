package builtin

import (
	"context"
	"fmt"
	"image"
	"math"

	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/pipeline/kind/keys"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim"
)

// Family is the models that are run from scenario files.
var Family = keys.Family{keys.MemberOf("life", lifeKeys), keys.MemberOf("unicolor", unicolorKeys), keys.MemberOf("mandala", mandalaKeys)}

// A Board is the settings that every model has.
type Board struct {
	Generations   int64
	width, height int64
	maxCells      int64
	changes       []change
	study         study
	options       *studyOptions
}

func defaultBoard(side, maxCells int64) Board {
	return Board{Generations: 1000, width: side, height: side, maxCells: maxCells}
}

func boardKeys[S any](board func(*S) *Board) []keys.Key[S] {
	return []keys.Key[S]{
		keys.Integer("width", 1, math.MaxInt64, func(s *S) *int64 { return &board(s).width }),
		keys.Integer("height", 1, math.MaxInt64, func(s *S) *int64 { return &board(s).height }),
		keys.Integer("generations", 0, math.MaxInt64, func(s *S) *int64 { return &board(s).Generations }),
		historyKey(board),
		averageKey(board),
	}
}

func seedKey[S any](seed func(*S) *int64) keys.Key[S] {
	return keys.Integer("seed", math.MinInt64, math.MaxInt64, seed)
}

func (b *Board) size() image.Point { return image.Pt(int(b.width), int(b.height)) }

func (b *Board) checkSize() error {
	if err := sim.CheckSize(int(b.width), int(b.height), b.maxCells); err != nil {
		return keys.Blame("width", err)
	}
	return nil
}

func (b *Board) checkHolds(key string, cell image.Point) error {
	if !cell.In(image.Rectangle{Max: b.size()}) {
		return keys.Blame(key, fmt.Errorf("cell [%d, %d] is off the board of %d×%d", cell.X, cell.Y, b.width, b.height))
	}
	return nil
}

// countParam shows a list by its length.
func countParam(n int) record.Param {
	if n == 0 {
		return record.Param{}
	}
	return record.Int("", n)
}

// wholeNumbers reads a list of exactly len(into) whole numbers from 0 to hi.
func wholeNumbers[T int | uint8](v keys.Value, hi int64, into []T) bool {
	list, _ := v.([]keys.Value)
	if len(list) != len(into) {
		return false
	}
	for i, item := range list {
		n, err := keys.Whole(item, 0, hi)
		if err != nil {
			return false
		}
		into[i] = T(n)
	}
	return true
}

// steadyJob is for a model that runs all its generations and is then measured.
func steadyJob[M sim.Model](
	b *Board, memory int64, start func(*sim.Engine) (M, error), measure func(*sim.Engine, M, *record.Result) error, newSum func() averager[M],
) (*kind.Job, error) {
	generations := b.Generations
	asked, err := b.options.over(b.study, generations)
	if err != nil {
		return nil, err
	}
	asked.classify = false // that is for Life
	solve := func(ctx context.Context, budget kind.Budget, r *record.Result) (sim.Model, error) {
		engine := sim.NewEngine(ctx, budget.Sim())
		defer engine.Close()
		sum := newSum()
		m, err := start(engine)
		for generation := int64(0); err == nil; {
			engine.Report(generation, generations)
			if asked.history > 0 && generation%asked.history == 0 {
				var now record.Result
				if err := measure(engine, m, &now); err != nil {
					return nil, err
				}
				r.History = append(r.History, record.Sample{Generation: generation, Roughness: now.Roughness, Mean: now.Mean, Symmetric: now.Symmetric})
			}
			if asked.average && generation >= asked.averageFrom {
				if err := sum.add(engine, m); err != nil {
					return nil, err
				}
			}
			if generation == generations {
				if asked.average {
					r.Averages = sum.averages(asked.averageFrom, float64(generations-asked.averageFrom+1))
				}
				r.Width, r.Height = m.Bounds().Dx(), m.Bounds().Dy()
				r.Generations = &generations
				return m, measure(engine, m, r)
			}
			next := generations // that is looked at
			if asked.history > 0 {
				next = min(next, generation-generation%asked.history+asked.history)
			}
			if asked.average {
				next = min(next, max(asked.averageFrom, generation+1))
			}
			var done int64
			done, err = sim.Leap(engine, m, next-generation)
			generation += done
		}
		return nil, err
	}
	film := kind.Film{Generations: generations, Size: b.size(), Start: func(engine *sim.Engine, _ int) (sim.Model, error) { return start(engine) }}
	return &kind.Job{Settings: studySettings(asked), Memory: memory + asked.memory(generations), Warnings: b.lateChanges(), Solve: solve, Film: film}, nil
}

func threeDecimals(f float64) float64 { return math.Round(f*1000) / 1000 }
