package play

import (
	"image"
	"slices"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/mandala"
)

// A dud is a click that would grow no ornament on a grey Mandala.
type dud struct {
	Generation int64 `json:"generation"`
	Remedy     *rule `json:"remedy"` // the nearest under which it would; nil if there is none
}

// dudIn looks at a scene's last click, under its last rule. It is nil if that grows, or if the rule has changed since.
func dudIn(engine *sim.Engine, s *scene) *dud {
	if s.Model != "mandala" || len(s.Clicks) == 0 || s.Clicks[len(s.Clicks)-1].Color == nil {
		return nil
	}
	last, now := s.Clicks[len(s.Clicks)-1], s.Rule
	if len(s.Changes) > 0 {
		change := s.Changes[len(s.Changes)-1]
		if change.Generation > last.Generation {
			return nil
		}
		now = change.Rule
	}
	rules := []rule{now}
	for _, method := range []string{now.Method, "C", "A"} {
		for _, threshold := range []int{10, 4, 2, 1} {
			rules = append(rules, rule{Method: method, Threshold: min(threshold, now.Threshold)})
		}
	}
	switch at := slices.IndexFunc(rules, func(r rule) bool { return grows(engine, *last.Color, r, s.Scale) }); {
	case at == 0:
		return nil
	case at > 0:
		return &dud{last.Generation, &rules[at]}
	}
	return &dud{Generation: last.Generation}
}

// grows tries the click for some seconds of play. With more steps to a shade, colours take longer.
func grows(engine *sim.Engine, color [3]uint8, r rule, scale int) bool {
	const side, grey, faint, fewestCells = 63, 128, 8, 100
	c := mandala.Config{Width: side, Height: side, Method: mandala.Method((r.Method + "?")[0]), Threshold: uint8(r.Threshold), Scale: scale}
	c.Clicks = []mandala.Click{{At: image.Pt(side/2, side/2), Color: color}}
	b, err := mandala.New(engine, c)
	if err != nil || sim.Advance(engine, b, int64(150+5*scale)) != nil {
		return true // the scene itself meets the error
	}
	canvas := sim.Canvas{RGBA: image.NewRGBA(b.Bounds()), Shrink: 1}
	b.Paint(canvas)
	seen := 0
	for pixel := range slices.Chunk(canvas.Pix, 4) {
		if slices.Min(pixel[:3]) < grey-faint || slices.Max(pixel[:3]) > grey+faint {
			seen++
		}
	}
	return seen >= fewestCells
}
