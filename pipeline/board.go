package pipeline

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/puzzlebatch/batch/pipeline/internal/atomicfile"
	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/sim"
)

// avoidBoards keeps a run from taking the boards that it saves for inputs.
func (c *Config) avoidBoards() error {
	if c.Boards == "" {
		return nil
	}
	if err := os.MkdirAll(c.Boards, 0o777); err != nil {
		return err
	}
	folder, err := os.Stat(c.Boards)
	if err != nil {
		return err
	}
	for _, path := range c.Paths {
		if info, err := os.Stat(path); err == nil && os.SameFile(info, folder) {
			return fmt.Errorf("%s holds the inputs; give --save another directory", path)
		}
	}
	c.Avoid = append(slices.Clip(c.Avoid), folder)
	return nil
}

// boardStem is where a job's last board goes, but for the extension, or empty if it is not saved.
func (p *run) boardStem(job *kind.Job, name string) string {
	if p.cfg.Boards == "" || job.Film.Formats == nil {
		return ""
	}
	p.saved.Store(true)
	return productStem(p.cfg.Boards, name)
}

// saveBoard takes the first format that suits.
func (p *run) saveBoard(ctx context.Context, stem string, job *kind.Job, last sim.Model) (atomicfile.File, error) {
	formats := job.Film.Formats
	format := formats[len(formats)-1]
	if i := slices.IndexFunc(formats, func(f kind.Format) bool { return f.Fits == nil || f.Fits(last) }); i >= 0 {
		format = formats[i]
	}
	file, err := atomicfile.Add(ctx, p.cfg.Guard, stem, format.Extension, func(out io.Writer) error { return format.Write(out, last) })
	if err != nil {
		return file, fmt.Errorf("saving the board: %w", err)
	}
	return file, nil
}
