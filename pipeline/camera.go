package pipeline

import (
	"cmp"
	"context"
	"image"
	"io"

	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/render"
)

// A camera draws a job's generations within its budget.
type camera struct {
	film        kind.Film
	account     kind.Budget
	part, zoom  int
	last, every int64
	started     bool // the job has given a board, so any further fault is not the input's
}

func newCamera(job *kind.Job, f Film, account kind.Budget) *camera {
	c := &camera{film: job.Film, account: account, part: cmp.Or(f.Part, 1), zoom: f.Zoom, last: job.Film.Generations, every: cmp.Or(f.Every, 1)}
	if f.Generations != nil {
		c.last = *f.Generations
	}
	return c
}

// canvasMemory is asked for together with a job's own, so that its work is not
// lost for want of a canvas. It is 0 where the size is not known beforehand.
func canvasMemory(job *kind.Job, zoom int) int64 {
	if job.Film.Size == (image.Point{}) {
		return 0
	}
	memory, _ := render.Memory(image.Rectangle{Max: job.Film.Size}, zoom) // drawing meets the error again
	return memory
}

func (c *camera) drawPNG(ctx context.Context, out io.Writer) error {
	last, err := c.lastGeneration(ctx)
	if err != nil {
		return err
	}
	return c.still(out, last)
}

func (c *camera) lastGeneration(ctx context.Context) (sim.Model, error) {
	if c.film.Skip != nil {
		c.started = true
		return c.film.Skip(ctx, c.account.Sim(), c.last)
	}
	return c.play(ctx, func(sim.Model) error { return nil })
}

func (c *camera) still(out io.Writer, m sim.Model) error {
	view, err := c.newView(m.Bounds())
	if err != nil {
		return err
	}
	return view.PNG(out, m)
}

// drawGIF runs the job twice: a board that grows must be framed before its first frame is drawn.
func (c *camera) drawGIF(ctx context.Context, out io.Writer) error {
	var bounds image.Rectangle
	_, err := c.play(ctx, func(m sim.Model) error {
		bounds = bounds.Union(m.Bounds())
		return nil
	})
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

func (c *camera) newView(cells image.Rectangle) (*render.View, error) {
	memory, err := render.Memory(cells, c.zoom)
	if err != nil {
		return nil, err
	}
	if err := c.account.Hold(memory); err != nil {
		return nil, err
	}
	view, err := render.NewView(cells, c.zoom)
	if err != nil {
		return nil, err
	}
	view.Budget = c.account
	return view, nil
}

// play runs the job to its last generation. show sees the first, the last, and those a frame apart.
func (c *camera) play(ctx context.Context, show func(sim.Model) error) (sim.Model, error) {
	engine := sim.NewEngine(ctx, c.account.Sim())
	defer engine.Close()
	m, err := c.film.Start(engine, c.part)
	if err != nil {
		return nil, err
	}
	c.started = true
	for generation := int64(0); ; generation++ {
		over := c.isOver(m, generation)
		if over || generation%c.every == 0 {
			if err := show(m); err != nil {
				return nil, err
			}
		}
		if over {
			return m, nil
		}
		if err := cmp.Or(ctx.Err(), m.Step(engine)); err != nil {
			return nil, err
		}
	}
}

func (c *camera) isOver(m sim.Model, generation int64) bool {
	if c.last != kind.UntilFinished {
		return generation == c.last
	}
	ending, ok := m.(interface{ Finished() bool })
	return !ok || ending.Finished()
}
