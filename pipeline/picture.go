package pipeline

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/puzzlebatch/batch/pipeline/internal/escape"
	"github.com/puzzlebatch/batch/pipeline/internal/whole"
	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim"
)

// picturePath is where a job's last frame goes, or empty if it has none.
func (p *plan) picturePath(job *kind.Job, name string) string {
	if p.cfg.Pictures == "" || job.Film.Start == nil {
		return ""
	}
	p.pictured.Store(true)
	return productStem(p.cfg.Pictures, name) + ".png"
}

// productStem has a hash, to keep apart jobs whose names differ only in what a file name cannot hold.
func productStem(dir, job string) string {
	hash := record.HashOf([]byte(job))
	return filepath.Join(dir, fmt.Sprintf("%s-%x", escape.FileName(job, 100), hash[:6]))
}

// pngEnd closes every PNG. A power cut can leave a file that has its name, but not all of its content.
const pngEnd = "IEND\xAE\x42\x60\x82"

// hasPicture reports whether the picture at path is whole, if there is to be one.
func hasPicture(path string) bool {
	if path == "" {
		return true
	}
	info, err := os.Stat(path)
	if err != nil || info.Size() < int64(len(pngEnd)) {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	end := make([]byte, len(pngEnd))
	_, err = file.ReadAt(end, info.Size()-int64(len(end)))
	return err == nil && string(end) == pngEnd
}

// savePicture draws last, or if solving left no board, runs the job's first part again for one.
func savePicture(ctx context.Context, path string, job *kind.Job, last sim.Model, account kind.Budget) (err error) {
	c := newCamera(job, Film{}, account)
	if last == nil {
		last, err = c.lastGeneration(ctx)
		if err != nil {
			return err
		}
	}
	err = os.MkdirAll(filepath.Dir(path), 0o777)
	if err == nil {
		err = whole.Write(ctx, path, func(out io.Writer) error { return c.still(out, last) })
	}
	if err != nil {
		return fmt.Errorf("saving the picture: %w", err)
	}
	return nil
}
