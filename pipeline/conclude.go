package pipeline

import (
	"errors"
	"fmt"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/pipeline/resultlog"
	"github.com/puzzlebatch/batch/sim"
)

// The ways for a job to end without a record.
var (
	errResumed   = errors.New("done in an earlier run")
	errElsewhere = errors.New("belongs to another shard")
	errExpanded  = errors.New("replaced by the jobs of its sweep")
)

func recordless(err error) bool {
	return errors.Is(err, errResumed) || errors.Is(err, errElsewhere) || errors.Is(err, errExpanded)
}

// conclude sets r's status from how its job ended, and says whether r is to be written.
func (w *worker) conclude(r *Result, err error) bool {
	logged := !errors.Is(err, errExpanded) && w.Resume.Meet(r.Job)
	switch {
	case err == nil:
		r.Status = record.OK
		return true
	case recordless(err), w.ctx.Err() != nil:
		return false
	}
	*r = Result{Source: r.Source, Fingerprint: r.Fingerprint, Params: r.Params, Elapsed: r.Elapsed}
	switch {
	case errors.Is(err, errTimeout):
		r.Status, r.Error = record.Timeout, fmt.Sprintf("timed out after %s", w.Timeout)
	case w.mayPassOver(err):
		r.Status, r.Reason = record.Skipped, err.Error()
		w.skipped.Add(1)
		// A log must not go on showing the result of what is no longer an input.
		return w.Verbose || logged
	default:
		r.Status, r.Error = record.Failed, err.Error()+remedy(err)
		if fault, ok := errors.AsType[*text.Error](err); ok {
			r.Line, r.Column = fault.Line, fault.Column
		}
	}
	return true
}

// mayPassOver reports whether nobody expects a result from the file that gave err.
func (w *worker) mayPassOver(err error) bool {
	if _, ok := errors.AsType[inputs.NotInput](err); ok {
		return !w.file.Named && !w.finder.LooksLikeInput(w.file)
	}
	_, unknown := errors.AsType[unrecognised](err)
	return unknown && !w.file.Named && w.Kind == "" || errors.Is(err, errUnwanted)
}

// remedy names the flag that lifts the limit that err ran into.
func remedy(err error) string {
	switch {
	case errors.Is(err, errNoMemory):
		return " (see --max-memory)"
	case errors.Is(err, inputs.ErrTooLarge):
		return " (see --max-file-size)"
	case errors.Is(err, sim.ErrTooLarge):
		return " (see --max-cells)"
	}
	return ""
}

func (r *run) countResumed(done resultlog.Done) {
	r.resumed.Add(1)
	if done.Warned {
		r.resumedWarned.Add(1)
	}
	if done.Wrong {
		r.resumedWrong.Add(1)
	}
}
