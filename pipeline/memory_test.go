package pipeline

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/internal/fixture"
	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/pipeline/record"
)

func TestAJobGetsTheMemoryOfItsText(t *testing.T) {
	cfg := on(fixture.Tree(t, map[string]string{"a": "probe" + strings.Repeat("x", 3<<20)}))
	cfg.MaxMemory = 5 << 20
	probe := solving(4<<20, func(context.Context, kind.Budget, *Result) error { return nil })
	if r := byJob(t, withProbe(cfg, probe))["a"]; r.Status != record.OK {
		t.Error(r.Error)
	}
}

// The file and the pipe each hold 3 MiB of 7, and then the pipe wants 3 more.
func TestAPipeThatWaitsForMemoryIsReadOnlyOnce(t *testing.T) {
	cfg := on(fixture.Tree(t, map[string]string{"file": "probe"}), inputs.Stdin)
	cfg.Stdin = strings.NewReader("probe in a pipe")
	cfg.Workers, cfg.MaxMemory = 2, 7<<20
	var starts atomic.Int32
	probe := solving(3<<20, func(_ context.Context, budget kind.Budget, r *Result) error {
		if r.Job == "file" {
			time.Sleep(time.Hour)
			return nil
		}
		starts.Add(1)
		time.Sleep(time.Second)
		return budget.Hold(3 << 20)
	})
	synctest.Test(t, func(t *testing.T) {
		if r := byJob(t, withProbe(cfg, probe))[inputs.Stdin]; r.Status != record.OK || starts.Load() != 1 {
			t.Errorf("%d starts: %+v", starts.Load(), r)
		}
	})
}

func TestALargeSweepIsNotCollectedAfterEachJob(t *testing.T) {
	scenario := []byte("model = 'life'\nwidth = 8\nheight = 8\ngenerations = 1\n")
	for i := range 4000 {
		scenario = fmt.Appendf(scenario, "[[cases]]\nname = %d\ndensity = 0.%04d\n", i, i)
	}
	var collections atomic.Int64
	cfg := on(fixture.Tree(t, map[string]string{"cases.toml": string(scenario)}))
	cfg.MaxMemory, cfg.Reclaim = 1<<30, func() { collections.Add(1) }
	if jobs := len(byJob(t, cfg)); jobs != 4000 || collections.Load() > 4 {
		t.Errorf("%d jobs took %d collections", jobs, collections.Load())
	}
}
