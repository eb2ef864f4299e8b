package pipeline

import (
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim"
)

// kinds is the one table of what can be solved. The first that takes a file has it.
var kinds = []*kind{&auntsKind, &seatingKind, &lifeScenarioKind, &lifePatternKind, &unicolorKind, &mandalaKind}

// A kind is one row of the table.
type kind struct {
	name string
	// mayBe rules a file out, quickly, by its path and the head of its text.
	mayBe func(path string, head []byte) bool
	// open parses a whole text.
	open func(ctx context.Context, w *worker, data []byte) (*job, error)
	// resembles says whether a text that open refused is a damaged input of this
	// kind rather than something else. If nil, mayBe is proof enough.
	resembles func(path string, data []byte) bool
	// sweeps says that one file may hold many jobs.
	sweeps bool

	// generate is set for puzzles with two answers.
	generate func(context.Context, *rand.Rand, Recipe) ([]byte, error)
}

// A job is a parsed input, ready to be solved.
type job struct {
	digest       record.Hash
	settings     string // whatever decides the result besides the digest
	params       record.Params
	warnings     []string
	ignoredLines int
	clean        []byte                              // a puzzle's text
	smaller      func(clean []byte) iter.Seq[[]byte] // set for a puzzle with two answers
	memory       int64                               // an estimate, in bytes

	// solve fills in the result. It returns the last generation, if it has that at hand.
	solve func(context.Context, environment, *Result) (sim.Model, error)
	// animate returns generation 0 and the last one's number, or untilFinished.
	// It is nil if there is nothing to draw.
	animate func(engine *sim.Engine, part int) (sim.Model, int64, error)

	err   error  // if set, the job cannot run
	sweep *sweep // if set, the job is only this
}

// untilFinished is the last generation of a model that knows when it is over.
const untilFinished = -1

// An environment is what a job may use.
type environment struct {
	sim.Options
	memory int64 // in bytes; 0 for no limit
}

// A sweep yields its jobs lazily, each with the combination that names it.
type sweep struct {
	size int64
	jobs iter.Seq2[string, *job]
}

func (j *job) isPuzzle() bool { return j.smaller != nil }

// pick returns the job of j's sweep that has the given combination. Without one, it is the first, or j itself.
func (j *job) pick(combination string) *job {
	if j.sweep == nil && combination == "" {
		return j
	}
	if j.sweep != nil {
		for name, swept := range j.sweep.jobs {
			if combination == "" || combination == name {
				return swept
			}
		}
	}
	return &job{err: fmt.Errorf("the file has no job %q", combination)}
}

// Kinds lists the names of the kinds of input.
func Kinds() (names []string) {
	for _, k := range kinds {
		names = append(names, k.name)
	}
	return slices.Compact(names)
}

// Puzzles lists the kinds that have two answers, which can be generated and checked.
func Puzzles() (names []string) {
	for _, k := range kinds {
		if k.generate != nil {
			names = append(names, k.name)
		}
	}
	return names
}

// kindsNamed returns a kind's rows: one for each form that it comes in.
func kindsNamed(name string) ([]*kind, error) {
	rows := slices.DeleteFunc(slices.Clone(kinds), func(k *kind) bool { return k.name != name })
	if len(rows) == 0 {
		return nil, fmt.Errorf("there is no kind %q; the kinds are %s", name, strings.Join(Kinds(), ", "))
	}
	return rows, nil
}
