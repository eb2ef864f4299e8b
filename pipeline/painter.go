package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"io"
	"math"

	"github.com/puzzlebatch/batch/pipeline/internal/picture"
	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/sim"
)

// A painter draws a job's generations within its budget.
type painter struct {
	film        kind.Film
	wanted      Drawing
	account     kind.Budget
	first, last int64
	started     bool // the job has given a board, so any further fault is not the input's
}

func newPainter(job *kind.Job, f Drawing, account kind.Budget) *painter {
	c := &painter{film: job.Film, wanted: f, account: account, first: f.From, last: job.Film.Generations}
	if f.Generations != nil {
		c.last = *f.Generations
	}
	return c
}

// canvasMemory is asked for together with a job's own, so that its work is not
// lost for want of a canvas. It is 0 where the size is not known beforehand.
func canvasMemory(job *kind.Job, f Drawing) int64 {
	cells := cmp.Or(f.View, image.Rectangle{Max: job.Film.Size})
	if cells.Empty() {
		return 0
	}
	memory, _ := picture.Memory(cells, f.Zoom) // drawing meets the error again
	return memory
}

// write writes the drawing in the format that its name asks for.
func (c *painter) write(ctx context.Context, out io.Writer) error {
	if c.wanted.format() == ".gif" {
		return c.drawGIF(ctx, out)
	}
	last, err := c.lastGeneration(ctx)
	if err != nil {
		return err
	}
	for _, format := range c.film.Formats {
		if format.Extension == c.wanted.format() {
			return format.Write(out, last)
		}
	}
	return c.still(out, last)
}

func (c *painter) lastGeneration(ctx context.Context) (sim.Model, error) {
	if c.film.Skip != nil {
		c.started = true
		return c.film.Skip(ctx, c.account.Sim(), c.last)
	}
	c.first = 0
	return c.play(ctx, func(sim.Model) error { return nil })
}

// frame is the cells to show of one generation.
func (c *painter) frame(m sim.Model) image.Rectangle {
	framed, hasCore := m.(interface{ Core() image.Rectangle })
	switch {
	case !c.wanted.View.Empty():
		return c.wanted.View
	case hasCore && !c.wanted.Whole:
		return framed.Core()
	}
	return m.Bounds()
}

func (c *painter) still(out io.Writer, m sim.Model) error {
	view, err := c.newView(c.frame(m))
	if err != nil {
		return err
	}
	return view.PNG(out, m)
}

// drawGIF runs the job twice: a board that grows must be framed before its first frame is drawn.
func (c *painter) drawGIF(ctx context.Context, out io.Writer) error {
	if c.wanted.Loop {
		first, period, err := c.film.Cycle(ctx, c.account.Sim(), c.last)
		if err != nil {
			return err
		}
		c.first = min(max(c.first, first), math.MaxInt64-period)
		c.last = c.first + period - 1
	}
	if c.last != kind.UntilFinished && c.first > c.last {
		return fmt.Errorf("the first generation, %d, comes after the last, %d", c.first, c.last)
	}
	bounds, err := c.frameAll(ctx)
	if err != nil {
		return err
	}
	view, err := c.newView(bounds)
	if err != nil {
		return err
	}
	animation := view.GIF(out)
	if _, err := c.play(ctx, animation.Add); err != nil {
		return err
	}
	return animation.Close()
}

// frameAll is the cells to show of all generations. Framing costs more with every ship that
// has escaped, so the longer the frame has stood still, the fewer generations are looked at.
func (c *painter) frameAll(ctx context.Context) (bounds image.Rectangle, err error) {
	const patience = 256 // frames
	var unchanged, skip int
	last, err := c.play(ctx, func(m sim.Model) error {
		unchanged++
		if skip > 0 {
			skip--
			return nil
		}
		if frame := c.frame(m); !frame.In(bounds) {
			bounds, unchanged = bounds.Union(frame), 0
		}
		skip = unchanged / patience
		return nil
	})
	if err != nil {
		return bounds, err
	}
	return bounds.Union(c.frame(last)), nil
}

func (c *painter) newView(cells image.Rectangle) (*picture.View, error) {
	memory, err := picture.Memory(cells, c.wanted.Zoom)
	if err != nil {
		return nil, err
	}
	if err := c.account.Hold(memory); err != nil {
		return nil, err
	}
	view, err := picture.NewView(cells, c.wanted.Zoom)
	if err != nil {
		return nil, err
	}
	view.Budget = c.account
	return view, nil
}

// play runs the job to its last generation. show sees the first that is wanted, the last, and those a frame apart.
func (c *painter) play(ctx context.Context, show func(sim.Model) error) (m sim.Model, err error) {
	engine := sim.NewEngine(ctx, c.account.Sim())
	defer engine.Close()
	var generation int64
	if c.film.Skip != nil {
		generation = c.first
		m, err = c.film.Skip(ctx, c.account.Sim(), generation)
	} else {
		m, err = c.film.Start(engine, cmp.Or(c.wanted.Part, 1))
	}
	if err != nil {
		return nil, err
	}
	c.started = true
	for every := cmp.Or(c.wanted.Every, 1); ; {
		engine.Report(generation, max(c.last, 0))
		over := c.isOver(m, generation)
		if over || generation >= c.first && (generation-c.first)%every == 0 {
			if err := show(m); err != nil {
				return nil, err
			}
		}
		if over {
			return m, nil
		}
		steps, err := c.step(engine, m, generation)
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return nil, err
		}
		generation += steps
	}
}

// step goes towards the next frame, by several generations if the model is faster so.
func (c *painter) step(engine *sim.Engine, m sim.Model, generation int64) (steps int64, err error) {
	board, ok := m.(interface {
		Advance(engine *sim.Engine, generations int64) error
	})
	if !ok || c.last == kind.UntilFinished {
		return 1, m.Step(engine)
	}
	const betweenReports = 64
	every := cmp.Or(c.wanted.Every, 1)
	toFrame := c.first - generation
	if toFrame <= 0 {
		toFrame = every + toFrame%every
	}
	steps = min(toFrame, c.last-generation, betweenReports)
	return steps, board.Advance(engine, steps)
}

func (c *painter) isOver(m sim.Model, generation int64) bool {
	if c.last != kind.UntilFinished {
		return generation == c.last
	}
	ending, ok := m.(interface{ Finished() bool })
	return !ok || ending.Finished()
}
