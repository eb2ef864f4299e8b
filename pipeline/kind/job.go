package kind

import (
	"context"
	"image"
	"io"

	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim"
)

// Work is what a file holds: a [*Job] or a [*Sweep].
type Work interface{ isWork() }

func (*Job) isWork()   {}
func (*Sweep) isWork() {}

// A Job is a parsed input, ready to be solved. Digest and Solve must be set.
//
// A resumed run skips a job whose kind, Digest and Settings are in the log, so
// they must cover all that decides its result and its warnings.
type Job struct {
	Digest   record.Hash // of the input proper, however it was saved
	Settings string

	Params       record.Params // the settings, as the record shows them
	Warnings     []string
	IgnoredLines int    // of other text around the input
	Text         []byte // of a puzzle: the input proper, with no final line end
	Memory       int64  // the bytes that solving takes, as far as that is known beforehand

	// Solve fills in the kind's part of the result, and for a puzzle both parts:
	// each a [record.Answer], or with an Outcome that says why it has none.
	// It returns the last generation if it has that at hand, and otherwise nil.
	Solve func(context.Context, Budget, *record.Result) (sim.Model, error)
	// Film is zero if there is nothing to draw.
	Film Film
	// Soup is set for a search of many boards, and returns one of them to be drawn.
	Soup func(number int64) (*Job, error)
	// Release, if set, is called when the job has ended, so that its scratch space can be used again.
	Release func()
}

// A Film shows a job generation by generation.
type Film struct {
	// Start returns generation 0. The part is 1 or 2, and only for puzzles.
	Start func(engine *sim.Engine, part int) (sim.Model, error)
	// Generations is the number of the last, or [UntilFinished].
	Generations int64
	// Size is that of the board, if it is known beforehand.
	Size image.Point
	// Skip, if set, returns a generation sooner than stepping would reach it.
	Skip func(ctx context.Context, opts sim.Options, generation int64) (sim.Model, error)
	// Cycle, if set, finds generations that repeat, looking no further than within.
	Cycle func(ctx context.Context, opts sim.Options, within int64) (first, period int64, err error)

	// Formats are those in which a generation can be saved, the usual one first. Solve must then return its last.
	Formats []Format
	// Unsaved names what of this job such a file cannot hold, if anything.
	Unsaved string
}

// A Format is a way to save a board, so that it can be run on.
type Format struct {
	Extension string               // with its dot, in lower case
	Fits      func(sim.Model) bool // nil if every board does
	Write     func(io.Writer, sim.Model) error
}

// UntilFinished is for a model that says when it is over, by a method Finished() bool.
const UntilFinished = -1

// Failing returns a job that ends with err, for one of a sweep that cannot be run.
func Failing(err error) *Job {
	return &Job{
		Solve: func(context.Context, Budget, *record.Result) (sim.Model, error) { return nil, err },
		Film:  Film{Start: func(*sim.Engine, int) (sim.Model, error) { return nil, err }},
		Soup:  func(int64) (*Job, error) { return nil, err },
	}
}

// A Sweep is the many jobs of one file, numbered from 0 and made when they are asked for.
type Sweep struct {
	Size int64
	// Name tells a job from the others, as "seed=3" does. It is stored in logs.
	Name func(i int64) string
	// Find is the inverse of Name.
	Find func(name string) (i int64, found bool)
	Job  func(i int64) *Job
}
