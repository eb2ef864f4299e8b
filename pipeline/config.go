package pipeline

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/internal/budget"
	"github.com/puzzlebatch/batch/pipeline/internal/builtin"
	"github.com/puzzlebatch/batch/pipeline/internal/runlog"
	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim"
)

// DefaultMaxSweep is the limit on the jobs of one file where none is given.
const DefaultMaxSweep = 10_000_000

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

	// Kinds are what an input may be; the first that takes a file has it. nil means [DefaultKinds].
	Kinds    []*kind.Kind
	Kind     string              // treat every input as the kind of this name
	Only     string              // skip inputs of any other kind
	Owner    *regexp.Regexp      // its first group, matched on the path, is the owner
	Expect   *inputs.AnswerTable // takes precedence over answers that lie beside an input
	Pictures string              // a directory for each job's last frame
	Boards   string              // one for each job's last board, where its kind can save that; it is not searched for inputs

	Timeout time.Duration // for one job; 0 means none
	Shard   record.Shard  // the share of the jobs to do
	Resume  *runlog.Index // jobs that need not be done again
	Guard   *inputs.Guard // files that no picture or board replaces
	Limits
	// Reclaim, if set, is called when a job has stopped using many megabytes, before they go to other work.
	// With [runtime.GC] here they are reused. Without, the process can take twice its MaxMemory.
	Reclaim func()

	// ProgressEvery is how often [Write] reports progress; 0 means never.
	ProgressEvery time.Duration
	// OnProgress, if set, is told how far work has come that writes no records, such as [Draw]. It may be called very often.
	OnProgress func(record.Progress)
}

// Limits keep one input from exhausting the machine. Zero means the default.
type Limits struct {
	MaxFileSize int64 // bytes, unpacked; default [inputs.DefaultMaxSize]
	MaxCells    int64 // of one board; default [sim.DefaultMaxCells]
	MaxSweep    int64 // jobs of one scenario; default [DefaultMaxSweep]
	MaxMemory   int64 // bytes for all large jobs at once; by default no limit, but see [UsableMemory]
}

// UsableMemory is the most bytes that this process may take: the least of the
// machine's memory, its control group's limit, and what a limit on its address
// space leaves. It is 0 if none is known.
func UsableMemory() int64 { return budget.Usable() }

// A Result is what one job gave.
type Result = record.Result

// Validate reports what [Run] would refuse, so that a caller can find out before it opens an output.
func (c *Config) Validate() error {
	switch {
	case c.Workers < 0 || c.Workers > maxBands || c.Bands < 0 || c.Bands > maxBands:
		return errors.New("--workers and --bands must be from 1 to 4096")
	case c.Timeout < 0 || c.ProgressEvery < 0:
		return errors.New("--timeout and --progress-every cannot be negative")
	case min(c.MaxFileSize, c.MaxCells, c.MaxSweep, c.MaxMemory) < 0:
		return errors.New("--max-cells, --max-sweep, --max-memory and --max-file-size cannot be negative")
	case c.Owner != nil && c.Owner.NumSubexp() == 0:
		return errors.New("--owner needs a group in parentheses, which captures the owner")
	}
	kinds := c.AllKinds()
	if err := validateKinds(kinds); err != nil {
		return err
	}
	if names := namesOf(kinds); c.Kind != "" && !slices.Contains(names, c.Kind) {
		return fmt.Errorf("there is no kind %q; the kinds are %s", c.Kind, strings.Join(names, ", "))
	}
	return c.Selection.Validate()
}

func validateKinds(kinds []*kind.Kind) error {
	if len(kinds) == 0 {
		return errors.New("there are no kinds")
	}
	incomplete := func(f kind.Form) bool { return f.MayBe == nil || f.Open == nil }
	for i, k := range kinds {
		switch {
		case k == nil || k.Name == "":
			return errors.New("a kind has no name")
		case slices.Contains(namesOf(kinds[:i]), k.Name):
			return fmt.Errorf("there are two kinds named %q", k.Name)
		case len(k.Forms) == 0 || slices.ContainsFunc(k.Forms, incomplete):
			return fmt.Errorf("the kind %q needs forms, each with MayBe and Open", k.Name)
		case k.Puzzle != nil && slices.ContainsFunc(k.Forms, func(f kind.Form) bool { return f.Sweeps }):
			return fmt.Errorf("the kind %q is a puzzle, so it cannot have sweeps", k.Name)
		}
	}
	return nil
}

func namesOf(kinds []*kind.Kind) (names []string) {
	for _, k := range kinds {
		names = append(names, k.Name)
	}
	return names
}

// withDefaults is a valid configuration with nothing left open.
func (c Config) withDefaults() (Config, error) {
	if err := c.Validate(); err != nil {
		return c, err
	}
	c.Workers = cmp.Or(c.Workers, runtime.GOMAXPROCS(0))
	c.MaxCells = cmp.Or(c.MaxCells, sim.DefaultMaxCells)
	c.MaxSweep = cmp.Or(c.MaxSweep, DefaultMaxSweep)
	c.Kinds = c.AllKinds()
	return c, nil
}

// namesFrom lists some names of all kinds, each once.
func (c *Config) namesFrom(of func(*kind.Kind) []string) (names []string) {
	for _, k := range c.Kinds {
		for _, name := range of(k) {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// DefaultKinds returns a new set of the kinds that come with the program, with their options unset.
func DefaultKinds() []*kind.Kind { return builtin.Kinds() }

// AllKinds is Kinds, or else the default ones.
func (c *Config) AllKinds() []*kind.Kind {
	if c.Kinds == nil {
		return DefaultKinds()
	}
	return c.Kinds
}
