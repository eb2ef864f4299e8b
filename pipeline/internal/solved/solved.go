// Package solved defines the stream of solved inputs, which the commands' own stages take.
package solved

import (
	"context"

	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A Stream is a run that is ready to begin.
type Stream interface {
	// Start says which run this is.
	Start() record.Start
	// Each does the run. If it is stopped, it hands over what is finished, and
	// returns the cause with a summary that is not complete. It may be called once.
	Each(context.Context, Consumer) (record.Summary, error)
}

// A Consumer takes what a stream gives, one call at a time. An error from it stops the stream.
type Consumer struct {
	Take     func(Input) error
	Prepare  func(*record.Result)  // if set, called beforehand by the workers, for most results
	Idle     func() error          // if set, called before the stream waits for its workers
	Progress func(record.Progress) // if set, called as often as the run is configured to
}

// An Input is one job's result, which may say that the job failed or the file was skipped.
type Input struct {
	Result *record.Result
	Puzzle *Puzzle // of a solved input, if the [Request] was for puzzles
}

// A Puzzle is what it takes to set an input to another solver.
type Puzzle struct {
	Kind  *kind.Puzzle // nil for a day that we cannot solve
	Clean Text         // UTF-8, LF, no final line end
	Raw   Text         // the file's own bytes, if they were requested
}

// A Request says what a consumer needs beyond results. The zero value is a plain run.
type Request struct {
	// Puzzles limits the run to puzzles, and keeps their texts. None is taken over from a resumed log.
	Puzzles bool
	Raw     bool
	TextDir string // where large texts wait

	// DayOf, if set, makes every text a puzzle, whether or not we can solve it.
	// It gives the year and the day that a path names, or 0. A kind is offered no file of another day.
	DayOf func(path string) (year, day int)
}
