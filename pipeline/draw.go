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
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/internal/atomicfile"
	"github.com/puzzlebatch/batch/pipeline/internal/budget"
	"github.com/puzzlebatch/batch/pipeline/internal/solved"
	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A Drawing says how to draw a simulation. Its zero value, with an Output, is ready to use.
type Drawing struct {
	Output      string // by its extension: a PNG of the last generation, an animated GIF, or a board in a format of its kind
	Part        int    // of a puzzle; 0 means 1
	Generations *int64 // nil means the input's own
	Every       int64  // generations to a frame; 0 means 1
	Zoom        int    // pixels to a cell; 0 chooses by the size

	View  image.Rectangle // the cells to show; if empty, all but the spaceships that have escaped
	Whole bool            // show those too
	From  int64           // the first generation of a GIF
	Loop  bool            // a GIF has one period

	Digest string // if set, the job's must start so
	Soup   *int64 // of a search, the one to draw. Without Generations, all but a GIF show its start
}

func (f *Drawing) format() string { return strings.ToLower(filepath.Ext(f.Output)) }

func (f *Drawing) validate() error {
	switch {
	case f.Part < 0 || f.Part > 2:
		return errors.New("the part must be 1 or 2")
	case f.Every < 0 || f.From < 0 || f.Zoom < 0 || f.Generations != nil && *f.Generations < 0:
		return errors.New("--generations, --from, --every and --zoom cannot be negative")
	}
	return nil
}

func (f *Drawing) isPicture() bool { return f.format() == ".png" || f.format() == ".gif" }

// subject is the job to be drawn: the given one, or one soup of a search.
func (f *Drawing) subject(job *kind.Job) (*kind.Job, error) {
	switch {
	case !strings.HasPrefix(job.Digest.String(), f.Digest):
		return nil, errors.New("the input has changed since that digest was recorded, so this would be another picture")
	case f.Soup != nil && job.Soup != nil:
		return job.Soup(*f.Soup)
	case f.Soup != nil:
		return nil, errors.New("--soup is only for a scenario with soups")
	case job.Film.Start != nil:
		return job, nil
	case job.Soup != nil:
		return nil, errors.New("this is a search of many soups: name one with --soup")
	}
	return nil, errors.New("this kind of input cannot be drawn")
}

// suits reports what keeps a job from being drawn in this way.
func (f *Drawing) suits(job *kind.Job) error {
	endings := []string{".png", ".gif"}
	for _, format := range job.Film.Formats {
		endings = append(endings, format.Extension)
	}
	switch last := len(endings) - 1; {
	case !slices.Contains(endings, f.format()):
		return fmt.Errorf("the name %q must end in %s or %s", f.Output, strings.Join(endings[:last], ", "), endings[last])
	case f.Loop && f.format() == ".gif" && job.Film.Cycle == nil:
		return errors.New("--loop is only for Life")
	}
	return nil
}

func (f *Drawing) hints(a assignment) (hints []string) {
	for _, setting := range []struct {
		flag        string
		given, used bool
	}{
		{"every", f.Every != 0, f.format() == ".gif"},
		{"from", f.From != 0, f.format() == ".gif"},
		{"loop", f.Loop, f.format() == ".gif"},
		{"zoom", f.Zoom != 0, f.isPicture()},
		{"view", f.Whole || !f.View.Empty(), f.isPicture()},
	} {
		switch {
		case !setting.given || setting.used:
		case f.isPicture():
			hints = append(hints, "--"+setting.flag+" has no effect on a PNG, which shows one generation")
		default:
			hints = append(hints, "--"+setting.flag+" has no effect on a saved board, which holds every cell of one generation")
		}
	}
	if f.Part != 0 && a.kind.Puzzle == nil {
		hints = append(hints, "--part has no effect: this kind of input has no parts")
	}
	if lost := a.job.Film.Unsaved; lost != "" && !f.isPicture() {
		hints = append(hints, "the saved board will not continue in the same way: its file cannot hold "+lost)
	}
	return hints
}

var errNotOneFile = errors.New("name one file to draw")

// Draw draws the one file in cfg.Paths, and says which settings had no effect.
// Of a sweep it draws the first job, or the one named as in its record: "sweep.toml#seed=3".
func Draw(ctx context.Context, cfg Config, asked Drawing) (hints []string, err error) {
	if err := asked.validate(); err != nil {
		return nil, err
	}
	if len(cfg.Paths) != 1 {
		return nil, errNotOneFile
	}
	if asked.Soup != nil && asked.Generations == nil && asked.format() != ".gif" {
		asked.Generations = new(int64(0))
	}
	path, combination := cutCombination(cfg.Paths[0])
	cfg.Guard = cmp.Or(cfg.Guard, new(inputs.Guard))
	cfg.Guard.Protect(path)
	p, err := newRun(cfg.alone([]string{path}), solved.Request{})
	if err != nil {
		return nil, err
	}
	var file inputs.File
	for file = range p.finder.Walk(ctx, false) {
		break
	}
	if !file.Named {
		return nil, cmp.Or(context.Cause(ctx), errNotOneFile)
	}

	reader := p.newReader()
	open := func(ctx context.Context) *inputs.Source { return reader.Open(ctx, file) }
	drawing := false
	var misfit error
	_, err = p.withJob(ctx, path, combination, open, func(ctx context.Context, a assignment, _ string, account kind.Budget) error {
		subject, err := asked.subject(a.job)
		if err != nil {
			return err
		}
		a.job = subject
		misfit = asked.suits(a.job)
		if misfit != nil {
			return misfit
		}
		hints = asked.hints(a)
		canvas := canvasMemory(a.job, asked)
		if err := account.Hold(a.job.Memory + canvas); err != nil {
			return err
		}
		account.Drop(canvas) // it is only kept free
		return atomicfile.Write(ctx, cfg.Guard, asked.Output, func(out io.Writer) error {
			c := newPainter(a.job, asked, account)
			defer func() { drawing = c.started }()
			return c.write(ctx, out)
		})
	})
	_, unwritable := errors.AsType[*atomicfile.Error](err)
	if err != nil && misfit == nil && !unwritable && (!drawing || budget.IsLimit(err)) {
		err = &InputError{path, err}
	}
	return hints, cmp.Or(context.Cause(ctx), err)
}

// cutCombination takes a mark for part of the name if there is such a file.
func cutCombination(name string) (path, combination string) {
	mark := strings.LastIndex(name, record.SweepMark)
	if _, err := os.Stat(name); mark <= 0 || err == nil {
		return name, ""
	}
	return name[:mark], name[mark+1:]
}
