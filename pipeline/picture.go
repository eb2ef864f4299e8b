package pipeline

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/puzzlebatch/batch/pipeline/internal/escape"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/render"
)

// picturePath is where a job's last frame goes, or empty if it has none. The
// hash keeps apart jobs whose names differ only in what a file name cannot hold.
func (w *worker) picturePath(j *job, r *Result) string {
	if w.Pictures == "" || j.animate == nil {
		return ""
	}
	hash := record.HashOf([]byte(r.Job))
	return filepath.Join(w.Pictures, fmt.Sprintf("%s-%x.png", escape.FileName(r.Job, 100), hash[:6]))
}

func pictureExists(path string) bool {
	if path == "" {
		return true
	}
	_, err := os.Stat(path)
	return err == nil
}

// savePicture draws last, or if solving left no board, runs the job's first part again for one.
func (w *worker) savePicture(ctx context.Context, j *job, last sim.Model, path string, r *Result) (err error) {
	if last == nil {
		engine := sim.NewEngine(ctx, w.simOptions())
		defer engine.Close()
		if last, err = play(engine, j, Film{Part: 1}, nil); err != nil {
			return err
		}
	}
	if err = os.MkdirAll(w.Pictures, 0o777); err == nil {
		err = writeWhole(ctx, path, func(out io.Writer) error { return drawPNG(out, last, 0) })
	}
	if err != nil {
		return fmt.Errorf("saving the picture: %w", err)
	}
	r.Picture = path
	return nil
}

func drawPNG(out io.Writer, m sim.Model, zoom int) error {
	view, err := render.NewView(m.Bounds(), zoom)
	if err != nil {
		return err
	}
	return view.PNG(out, m)
}

// stoppable lets an encoder that knows no context be cancelled.
type stoppable struct {
	ctx context.Context
	io.Writer
}

func (s stoppable) Write(p []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.Writer.Write(p)
}

// writeWhole gives a file its name only once it is complete.
func writeWhole(ctx context.Context, path string, write func(io.Writer) error) error {
	partial := fmt.Sprintf("%s.%d.part", path, os.Getpid())
	file, err := os.Create(partial)
	if err != nil {
		return fmt.Errorf("%s: %w", path, errors.Unwrap(err))
	}
	out := bufio.NewWriter(stoppable{ctx, file})
	if err = write(out); err == nil {
		err = out.Flush()
	}
	if err = errors.Join(err, file.Close()); err == nil {
		err = os.Rename(partial, path)
	}
	if err != nil {
		_ = os.Remove(partial) // the first failure is the one to report
	}
	return err
}
