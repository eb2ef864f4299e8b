package pipeline

import (
	"context"
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/internal/runlog"
	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim"
)

// An assignment is a job, with what the pipeline knows about it.
type assignment struct {
	kind   *kind.Kind
	job    *kind.Job
	file   inputs.File // zero for a job of a sweep, which has no expected answers
	memory int64       // beyond the job's own
}

// doJob completes r, unless the log that is being resumed has it already.
// The worker then delivers the outcome, and tally.take takes it from there.
func (p *run) doJob(ctx context.Context, a assignment, account kind.Budget, r *Result) (outcome, error) {
	r.Digest = a.job.Digest
	r.Params = a.job.Params
	r.Warnings = slices.Clip(a.job.Warnings)
	r.IgnoredLines = a.job.IgnoredLines

	expected, unreadable := p.expectedAnswers(ctx, a)
	if unreadable != nil {
		r.Warnings = append(r.Warnings, fmt.Sprintf("The expected answers cannot be read: %v.", unreadable))
	}
	r.Fingerprint = fingerprint(a, r.Warnings[len(a.job.Warnings):])
	picture := p.pictureStem(a.job, r.Job)
	board := p.boardStem(a.job, r.Job)
	logged := p.reusable().Products(r.Job)
	terms := runlog.Terms{Fingerprint: r.Fingerprint, Expected: expected, Picture: logged.Picture.Path, Board: logged.Board.Path}
	if done, ok := p.reusable().IsDone(r.Job, terms); ok && hasProduct(logged.Picture, picture) && hasProduct(logged.Board, board) {
		return resumed{source: r.Source, Done: done}, nil
	}

	// Admit it. This may wait for memory, or fail so that the job starts again with more.
	var canvas int64
	if picture != "" {
		canvas = canvasMemory(a.job, Drawing{})
	}
	if err := account.Hold(a.memory + a.job.Memory + canvas); err != nil {
		return nil, err
	}
	last, err := solve(ctx, a, account, r)
	if err != nil {
		return nil, err
	}
	if a.kind.Puzzle != nil {
		r.Part1.Expected, r.Part2.Expected = expected[0], expected[1]
	}
	if picture != "" {
		account.Drop(canvas) // it was only kept free
		file, err := p.savePicture(ctx, picture, a.job, last, account)
		if err != nil {
			return nil, err
		}
		r.Picture, r.PictureDigest = file.Path, file.Digest
	}
	if board != "" {
		file, err := p.saveBoard(ctx, board, a.job, last)
		if err != nil {
			return nil, err
		}
		r.Board, r.BoardDigest = file.Path, file.Digest
		if lost := a.job.Film.Unsaved; lost != "" {
			r.Warnings = append(r.Warnings, fmt.Sprintf("The saved board will not continue in the same way: its file cannot hold %s.", lost))
		}
	}
	r.Status = record.OK
	return finished{Result: r}, nil
}

// reusable is the results that may be taken over. A logged result is no use to a consumer that needs the text.
func (p *run) reusable() *runlog.Index {
	if p.request.Puzzles {
		return nil
	}
	return p.earlier
}

// solve runs a job, and checks that it keeps the contract of package kind.
func solve(ctx context.Context, a assignment, account kind.Budget, r *Result) (last sim.Model, err error) {
	if a.job.Solve == nil {
		return nil, fmt.Errorf("the kind %s made a job without Solve", a.kind.Name)
	}
	known := len(r.Warnings)
	last, err = a.job.Solve(ctx, account, r)
	if err != nil {
		return nil, err
	}
	if a.job.Digest == (record.Hash{}) {
		return nil, fmt.Errorf("the kind %s made a job without a Digest", a.kind.Name)
	}
	explained := len(r.Warnings) > known
	for i, part := range r.Parts() {
		switch {
		case a.kind.Puzzle == nil:
		case part == nil || part.Outcome == "":
			return nil, fmt.Errorf("the kind %s is a puzzle, but gave part %d no Outcome", a.kind.Name, i+1)
		case part.Answer == nil && !explained:
			r.Warnings = append(r.Warnings, fmt.Sprintf("Part %d has no answer: %s.", i+1, part.Outcome))
		}
	}
	for _, figure := range r.Figures {
		if !slices.Contains(a.kind.Figures, figure.Name) {
			return nil, fmt.Errorf("the kind %s does not list its figure %q", a.kind.Name, figure.Name)
		}
	}
	return last, nil
}

// expectedAnswers are those of the table, or else of the files beside the input.
func (p *run) expectedAnswers(ctx context.Context, a assignment) (numbers [2]*int64, err error) {
	if a.kind.Puzzle == nil || a.file.Path == "" {
		return numbers, nil
	}
	answers := p.cfg.Expect.Lookup(a.file)
	if answers == (inputs.Answers{}) {
		answers, err = inputs.AnswersBeside(ctx, a.file)
	}
	return answers.Numbers(), err
}

// fingerprint covers all that decides a job's record. If the bytes that it hashes change, finished jobs are done again.
func fingerprint(a assignment, moreWarnings []string) record.Hash {
	b := append(make([]byte, 0, 256), a.job.Digest[:]...)
	b = append(b, a.kind.Name...)
	b = append(b, 0)
	b = append(b, a.job.Settings...)
	for _, warning := range moreWarnings {
		b = append(append(b, 0), warning...)
	}
	return xxh3.Hash128(b).Bytes()
}
