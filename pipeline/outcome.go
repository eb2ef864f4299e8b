package pipeline

import (
	"github.com/puzzlebatch/batch/pipeline/internal/runlog"
	"github.com/puzzlebatch/batch/pipeline/internal/solved"
	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// An outcome is how a file or a job has ended: one of the types below.
type outcome interface{ isOutcome() }

type (
	// finished has a result, which may be a failure.
	finished solved.Input
	// waiting is finished, with a long history that is in the [backlog].
	waiting struct {
		result finished
		bytes  int64  // of the history, if it is in memory
		path   string // or else its file
	}
	// skipped is no input, and nobody expects it to be.
	skipped struct {
		*Result
		filtered bool // it may be an input, of a kind that Config.Only leaves out
	}
	// resumed was done in an earlier run.
	resumed struct {
		source record.Source
		runlog.Done
	}
	// elsewhere belongs to another shard.
	elsewhere struct {
		job     string
		isInput bool // as far as its head shows
	}
	// stopped was cut short by the end of the run.
	stopped struct{}
	// expanded is a file whose jobs take its place.
	expanded struct {
		*kind.Sweep
		kind   *kind.Kind
		source record.Source
		memory int64 // what the parsed file holds, which each of its jobs answers for
	}
)

func (finished) isOutcome()  {}
func (waiting) isOutcome()   {}
func (skipped) isOutcome()   {}
func (resumed) isOutcome()   {}
func (elsewhere) isOutcome() {}
func (stopped) isOutcome()   {}
func (*expanded) isOutcome() {}
