package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim"
)

// solve completes r, unless the log that is being resumed has it already.
func (w *worker) solve(ctx context.Context, j *job, r *Result) error {
	r.Digest, r.Params, r.Warnings, r.IgnoredLines = j.digest, j.params, slices.Clip(j.warnings), j.ignoredLines
	var expected inputs.Answers
	if j.isPuzzle() {
		expected = w.expected(ctx, r)
	}
	if r.Fingerprint = fingerprint(r, j.settings); j.err != nil {
		return j.err
	}
	picture := w.picturePath(j, r)
	if done, ok := w.Resume.Lookup(r.Job, r.Fingerprint, expected, picture); ok && pictureExists(picture) {
		w.countResumed(done)
		return errResumed
	}
	last, err := w.compute(ctx, j, r)
	if err != nil {
		return err
	}
	if j.isPuzzle() {
		r.Part1.Expected, r.Part2.Expected = expected[0], expected[1]
	}
	if picture != "" {
		return w.savePicture(ctx, j, last, picture, r)
	}
	return nil
}

// compute admits a job and runs it. A board that grows cannot know its need
// beforehand: if it outgrows its share, it starts again with a larger one.
func (w *worker) compute(ctx context.Context, j *job, r *Result) (sim.Model, error) {
	env := environment{Options: w.simOptions()}
	if w.ProgressEvery > 0 {
		s := &simulation{job: r.Job, started: w.jobStarted}
		env.Progress = func(generation, total int64) { s.generation.Store(generation); s.total.Store(total) }
		w.simulation.Store(s)
		defer w.simulation.Store(nil)
	}
	for need := j.memory; ; need = min(8*max(need, smallJob), w.MaxMemory) {
		if err := w.admit(ctx, need); err != nil {
			return nil, err
		}
		if w.memory != nil {
			env.memory = max(w.share, smallJob)
		}
		last, err := j.solve(ctx, env, r)
		if !errors.Is(err, errNoMemory) || need >= w.MaxMemory {
			return last, err
		}
	}
}

// fingerprint covers the warnings known before solving too, so that a resumed run keeps none that no longer hold.
func fingerprint(r *Result, settings string) record.Hash {
	b := append(append(make([]byte, 0, 256), r.Digest[:]...), r.Kind...)
	b = append(append(b, 0), settings...)
	for _, warning := range r.Warnings {
		b = append(append(b, 0), warning...)
	}
	return xxh3.Hash128(b).Bytes()
}

func (w *worker) expected(ctx context.Context, r *Result) inputs.Answers {
	if w.Expect != nil {
		if answers, ok := w.Expect.Lookup(w.file); ok {
			return answers
		}
	}
	answers, err := inputs.AnswersBeside(ctx, w.file)
	if err != nil {
		r.Warnings = append(r.Warnings, fmt.Sprintf("The expected answers cannot be read: %v.", err))
	}
	return answers
}
