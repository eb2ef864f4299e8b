package pipeline

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/puzzlebatch/batch/pipeline/internal/atomicfile"
	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/sim"
)

// pictureStem is where a job's last frame goes, but for the extension, or empty if it has none.
func (p *run) pictureStem(job *kind.Job, name string) string {
	if p.cfg.Pictures == "" || job.Film.Start == nil {
		return ""
	}
	p.pictured.Store(true)
	return productStem(p.cfg.Pictures, name)
}

// savePicture draws last, or if solving left no board, runs the job's first part again for one.
func (p *run) savePicture(ctx context.Context, stem string, job *kind.Job, last sim.Model, account kind.Budget) (file atomicfile.File, err error) {
	c := newPainter(job, Drawing{}, account)
	if last == nil {
		last, err = c.lastGeneration(ctx)
		if err != nil {
			return file, err
		}
	}
	err = os.MkdirAll(filepath.Dir(stem), 0o777)
	if err == nil {
		file, err = atomicfile.Add(ctx, p.cfg.Guard, stem, ".png", func(out io.Writer) error { return c.still(out, last) })
	}
	if err != nil {
		return file, fmt.Errorf("saving the picture: %w", err)
	}
	return file, nil
}
