package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/render"
)

// A Film says how to draw a simulation. Its zero value, with an Output, is ready to use.
type Film struct {
	Output      string // a PNG of the last generation or an animated GIF, by its extension
	Part        int    // of seating; 0 means 1
	Generations *int64 // nil means the input's own
	Every       int64  // generations to a frame; 0 means 1
	Zoom        int    // pixels to a cell; 0 chooses by the size
}

// An InputError says that the one input that was asked for cannot be used.
type InputError struct {
	Path string
	Err  error
}

func (e *InputError) Error() string { return e.Path + ": " + e.Err.Error() + remedy(e.Err) }
func (e *InputError) Unwrap() error { return e.Err }

// Render draws the one file in cfg.Paths. Of a sweep it draws the first job, or
// the one named as in its record: "sweep.toml#seed=3".
func Render(ctx context.Context, cfg Config, film Film) error {
	format := strings.ToLower(filepath.Ext(film.Output))
	film.Part, film.Every = cmp.Or(film.Part, 1), cmp.Or(film.Every, 1)
	switch {
	case format != ".png" && format != ".gif":
		return fmt.Errorf("the name %q must end in .png or .gif", film.Output)
	case film.Part != 1 && film.Part != 2:
		return errors.New("the part must be 1 or 2")
	case film.Every < 0 || film.Zoom < 0 || film.Generations != nil && *film.Generations < 0:
		return errors.New("generations, every and zoom cannot be negative")
	}
	w, j, err := openOnly(ctx, cfg)
	if err != nil {
		return err
	}
	engine := sim.NewEngine(ctx, w.simOptions())
	defer engine.Close()
	err = writeWhole(ctx, film.Output, func(out io.Writer) error {
		if format == ".gif" {
			return drawGIF(out, engine, j, film)
		}
		var last sim.Model
		if film.Generations == nil && !j.isPuzzle() {
			last, err = w.compute(ctx, j, new(Result)) // solving skips a proven cycle
		} else {
			last, err = play(engine, j, film, nil)
		}
		if err != nil {
			return err
		}
		return drawPNG(out, last, film.Zoom)
	})
	if errors.Is(err, sim.ErrTooLarge) || errors.Is(err, errNoMemory) {
		return &InputError{w.file.Path, err}
	}
	return cmp.Or(context.Cause(ctx), err)
}

var errNotOneFile = errors.New("name one file to draw")

func openOnly(ctx context.Context, cfg Config) (*worker, *job, error) {
	if len(cfg.Paths) != 1 {
		return nil, nil, errNotOneFile
	}
	path, combination := cfg.Paths[0], ""
	if mark := strings.LastIndex(path, record.SweepMark); mark > 0 {
		if _, err := os.Stat(path); err != nil {
			cfg.Paths, combination = []string{path[:mark]}, path[mark+1:]
		}
	}
	r, err := newRun(cfg)
	if err != nil {
		return nil, nil, err
	}
	if r.MaxMemory > 0 {
		r.MaxCells = min(r.MaxCells, r.MaxMemory) // a film cannot start again with a larger share
	}
	w := r.newWorker(ctx)
	for w.file = range r.finder.Files(false) {
		break
	}
	if !w.file.Named {
		return nil, nil, errNotOneFile
	}
	w.takeCPU()
	j, _, err := w.open(ctx, &Result{})
	if err == nil {
		if j = j.pick(combination); j.animate == nil {
			err = cmp.Or(j.err, errors.New("this kind of input is not a grid"))
		} else {
			err = w.admit(ctx, j.memory)
		}
	}
	if err != nil {
		return nil, nil, cmp.Or[error](context.Cause(ctx), &InputError{w.file.Path, err})
	}
	return w, j, nil
}

// drawGIF runs the job twice: a board that grows must be framed before its first frame is drawn.
func drawGIF(out io.Writer, engine *sim.Engine, j *job, film Film) error {
	var bounds image.Rectangle
	_, err := play(engine, j, film, func(m sim.Model) error {
		bounds = bounds.Union(m.Bounds())
		return nil
	})
	if err != nil {
		return err
	}
	view, err := render.NewView(bounds, film.Zoom)
	if err != nil {
		return err
	}
	animation := view.GIF(out)
	if _, err := play(engine, j, film, animation.Add); err != nil {
		return err
	}
	return animation.Close()
}

// play runs a job to its last generation. show, if set, sees the first, the last, and every film.Every-th.
func play(engine *sim.Engine, j *job, film Film, show func(sim.Model) error) (sim.Model, error) {
	m, last, err := j.animate(engine, film.Part)
	if film.Generations != nil {
		last = *film.Generations
	}
	for generation := int64(0); err == nil; generation++ {
		over := generation == last
		if f, ok := m.(interface{ Finished() bool }); ok && last == untilFinished {
			over = f.Finished()
		}
		if show != nil && (over || generation%film.Every == 0) {
			err = show(m)
		}
		if over || err != nil {
			break
		}
		err = m.Step(engine)
	}
	return m, err
}
