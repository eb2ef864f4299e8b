package mandala

import (
	"fmt"
	"image"
	"testing"

	"github.com/puzzlebatch/batch/sim"
)

func BenchmarkStep(b *testing.B) {
	for _, c := range []Config{{Width: 95, Scale: 10}, {Width: 1001, Scale: 10}, {Width: 1024, Scale: 10}, {Width: 95, Scale: 100}, {Width: 1001, Scale: 100}} {
		c.Height, c.Method, c.Threshold = c.Width, B, 4
		c.Clicks = []Click{{At: image.Pt(47, 47), Color: [3]uint8{255, 64, 0}}, {At: image.Pt(20, 31), Color: [3]uint8{255, 0, 200}}}
		b.Run(fmt.Sprint(c.Width, " at scale ", c.Scale), func(b *testing.B) {
			engine := sim.NewEngine(b.Context(), sim.Options{Bands: 1})
			defer engine.Close()
			board, err := New(engine, c)
			for err == nil && b.Loop() {
				err = sim.Advance(engine, board, 100)
			}
			if err != nil {
				b.Fatal(err)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*100*c.Width*c.Height), "ns/cell")
		})
	}
}
