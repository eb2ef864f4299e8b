package pipeline

import (
	"cmp"
	"context"
	"errors"
	"io"
	"iter"
	"regexp"
	"runtime"
	"time"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/match"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/pipeline/resultlog"
	"github.com/puzzlebatch/batch/sim"
)

// Defaults for a [Config].
const (
	DefaultGenerations = 1000
	DefaultMaxSweep    = 10_000_000
)

// maxBands bounds the goroutines of one job.
const maxBands = 4096

// A Config describes a run. Only the Paths of its Selection must be set.
type Config struct {
	inputs.Selection
	Stdin io.Reader // nil means os.Stdin

	Workers int  // processors to use; 0 means GOMAXPROCS
	Bands   int  // row bands for each grid and shards for each list; 0 chooses by size
	Ordered bool // deliver results in input order
	Verbose bool // deliver a result for each skipped file too

	Kind        string              // treat every input as this one of [Kinds]
	Only        string              // skip inputs of any other kind
	Owner       *regexp.Regexp      // its first group, matched on the path, is the owner
	Tape        *match.Tape         // clues for aunt lists
	Expect      *inputs.AnswerTable // takes precedence over answers that lie beside an input
	Generations *int64              // how far to run a Life pattern file; nil means DefaultGenerations
	Pictures    string              // a directory for each job's last frame

	Timeout time.Duration    // for one job; 0 means none
	Shard   record.Shard     // the share of the jobs to do
	Resume  *resultlog.Index // jobs that need not be done again
	Limits

	// ProgressEvery is how often [Write] reports progress; 0 means never.
	ProgressEvery time.Duration
	// Inspect, if set, is called on the worker for each solved puzzle, and all
	// kinds that have no two answers are skipped.
	Inspect func(context.Context, *Result, Puzzle) *record.Check
}

// Limits keep one input from exhausting the machine. Zero means the default.
type Limits struct {
	MaxFileSize int64 // bytes, unpacked; default [inputs.DefaultMaxSize]
	MaxCells    int64 // of one board; default [sim.DefaultMaxCells]
	MaxSweep    int64 // jobs of one scenario; default [DefaultMaxSweep]
	MaxMemory   int64 // bytes for all large jobs at once; by default no limit
}

// A Result is what one job gave.
type Result = record.Result

// A Puzzle is a solved input's text, valid only during [Config.Inspect].
type Puzzle struct {
	Clean []byte // the input proper: UTF-8, LF, no final line end
	Raw   []byte // the file's own bytes
	// Smaller yields simpler texts of the same kind than a clean one, the boldest cuts first. It stays valid.
	Smaller func(clean []byte) iter.Seq[[]byte]
}

// Validate reports what [Run] would refuse, so that a caller can find out before it opens an output.
func (c *Config) Validate() error {
	switch {
	case c.Workers < 0 || c.Workers > maxBands || c.Bands < 0 || c.Bands > maxBands:
		return errors.New("workers and bands must be from 1 to 4096")
	case c.Generations != nil && *c.Generations < 0:
		return errors.New("generations cannot be negative")
	case c.Timeout < 0 || c.ProgressEvery < 0:
		return errors.New("a duration cannot be negative")
	case min(c.MaxFileSize, c.MaxCells, c.MaxSweep, c.MaxMemory) < 0:
		return errors.New("a limit cannot be negative")
	case c.Owner != nil && c.Owner.NumSubexp() == 0:
		return errors.New("the owner's pattern needs a group in parentheses")
	}
	return c.Selection.Validate()
}

func (c *Config) setDefaults() {
	c.Workers = cmp.Or(c.Workers, runtime.GOMAXPROCS(0))
	c.Generations = cmp.Or(c.Generations, new(int64(DefaultGenerations)))
	c.MaxCells = cmp.Or(c.MaxCells, sim.DefaultMaxCells)
	c.MaxSweep = cmp.Or(c.MaxSweep, DefaultMaxSweep)
}
