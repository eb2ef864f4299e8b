package keys_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/pipeline/kind/keys"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim"
)

// logistic is the settings of a new model, which repeats x = rate·x·(1−x).
type logistic struct {
	rate  float64
	steps int64
}

func (s *logistic) job() (*kind.Job, error) {
	solve := func(ctx context.Context, _ kind.Budget, r *record.Result) (sim.Model, error) {
		x := 0.5
		for range s.steps {
			x = s.rate * x * (1 - x)
		}
		r.Figures = record.Figures{record.Float("x", x)}
		return nil, ctx.Err()
	}
	return &kind.Job{Solve: solve}, nil
}

const scenario = `
model = "logistic"

[sweep]
steps = [1, 2]

[[cases]]
name = "dying"
rate = 0.5

[[cases]]
name = "swinging"
rate = 3
`

// A model lists its keys, and gets scenario files with sweeps, cases and placed errors.
func Example() {
	logisticKeys := []keys.Key[logistic]{
		keys.Fraction("rate", 4, func(s *logistic) *float64 { return &s.rate }),
		keys.Integer("steps", 0, 1e6, func(s *logistic) *int64 { return &s.steps }),
	}
	model := &keys.Model[logistic]{
		Name:     "logistic",
		Keys:     logisticKeys,
		Family:   keys.Family{keys.MemberOf("logistic", logisticKeys)},
		Defaults: func(context.Context, kind.Input) logistic { return logistic{rate: 2, steps: 100} },
		Digest:   func(_ *logistic, params record.Params) record.Hash { return record.HashOf([]byte(params.String())) },
		Job:      (*logistic).job,
	}

	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	if err := os.WriteFile(filepath.Join(dir, "map.toml"), []byte(scenario), 0o666); err != nil {
		fmt.Println(err)
	}

	cfg := pipeline.Config{Ordered: true}
	cfg.Paths = []string{dir}
	cfg.Kinds = []*kind.Kind{{Name: model.Name, Forms: []kind.Form{model.Form()}, Params: model.ParamNames(), Figures: []string{"x"}}}
	summary, err := pipeline.Run(context.Background(), cfg, func(r *pipeline.Result) error {
		fmt.Println(r.Job, r.Figures)
		return nil
	})
	fmt.Println(summary, err)
	// Output:
	// map.toml#case=dying,steps=1 x 0.125
	// map.toml#case=dying,steps=2 x 0.0546875
	// map.toml#case=swinging,steps=1 x 0.75
	// map.toml#case=swinging,steps=2 x 0.5625
	// 4 ok <nil>
}
