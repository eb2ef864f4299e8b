package pipeline_test

import (
	"math"
	"testing"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/internal/fixture"
)

func TestAveragesAreTheMeansOfTheHistory(t *testing.T) {
	const common = "\nwidth = 45\nheight = 9\ngenerations = 59\naverage_from = 20\nhistory = 1"
	var cfg pipeline.Config
	cfg.Paths = []string{fixture.Tree(t, map[string]string{
		"l.toml": "model = 'life'" + common, "u.toml": "model = 'unicolor'" + common, "m.toml": "model = 'mandala'" + common,
	})}
	summary, err := pipeline.Run(t.Context(), cfg, func(r *pipeline.Result) error {
		sums := map[*float64]float64{}
		for _, s := range r.History[20:] {
			switch a := r.Averages; r.Kind {
			case "life":
				sums[a.Population] += float64(*s.Population)
				sums[a.Activity] += float64(*s.Activity)
				sums[a.Density] += float64(*s.Population) / (45 * 9)
			case "unicolor":
				sums[a.Roughness] += *s.Roughness
			default:
				sums[a.Red] += s.Mean[0]
				sums[a.Green] += s.Mean[1]
				sums[a.Blue] += s.Mean[2]
			}
		}
		for got, sum := range sums {
			if math.Abs(*got-sum/40) > 0.0005 { // a history has three decimals
				t.Errorf("%s: got %v, want %v", r.Kind, *got, sum/40)
			}
		}
		return nil
	})
	if err != nil || summary.OK != 3 {
		t.Errorf("got %v, %v", summary, err)
	}
}
