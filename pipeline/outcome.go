package pipeline

import (
	"errors"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/internal/budget"
	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/pipeline/resultlog"
)

// An outcome is how a file or a job has ended: one of the types below.
type outcome interface{ isOutcome() }

type (
	// finished has a result, which may be a failure.
	finished struct{ *Result }
	// checked has the verdict of [Config.Inspect], which takes the result's place.
	checked struct{ *record.Check }
	// skipped is no input, and nobody expects it to be.
	skipped struct{ *Result }
	// resumed was done in an earlier run.
	resumed struct {
		job string
		resultlog.Done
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
	// forked stands for the outcomes that will come through a lane of their own.
	forked chan outcome
)

func (finished) isOutcome()  {}
func (checked) isOutcome()   {}
func (skipped) isOutcome()   {}
func (resumed) isOutcome()   {}
func (elsewhere) isOutcome() {}
func (stopped) isOutcome()   {}
func (*expanded) isOutcome() {}
func (forked) isOutcome()    {}

// failure keeps of a result only what says which job it was.
func failure(r *Result, err error) *Result {
	failed := &Result{Source: r.Source, Fingerprint: r.Fingerprint, Params: r.Params, Elapsed: r.Elapsed}
	failed.Status = record.Failed
	failed.Error = budget.WithLimit(err).Error()
	if _, timedOut := errors.AsType[budget.TimeoutError](err); timedOut {
		failed.Status = record.Timeout
	}
	if fault, ok := errors.AsType[*text.Error](err); ok {
		failed.Line, failed.Column = fault.Line, fault.Column
	}
	return failed
}
