package kind

import (
	"context"

	"github.com/puzzlebatch/batch/sim"
)

// An Input is what a [Form] is given to open.
type Input struct {
	Path string
	// Text is UTF-8 with LF line ends. It is valid until the job has ended, and a
	// sweep must not keep it. A job that keeps it counts it in its Memory.
	Text []byte
	// Forced says that the user named the kind, so the text is not something else.
	Forced bool

	MaxCells int64 // of one board
	MaxSweep int64 // jobs of one file
	Budget   Budget
	// Load reads a file that this one names, by its slash-separated path from this one's folder.
	Load func(ctx context.Context, name string) ([]byte, error)
}

// A Budget is a job's share of the run's processors and memory. It is only for
// the goroutine that it was given to, and all is returned when the job ends.
type Budget interface {
	// Hold asks for so many more bytes, before they are allocated. After an error
	// the job must return. It may then be opened again, with more room.
	Hold(bytes int64) error
	// Drop says that so many of the bytes held are no longer in use.
	Drop(bytes int64)
	// Borrow takes up to n idle processors, until release is called.
	Borrow(n int) (got int, release func())
	// Sim lets a simulation use the budget, and report its progress.
	Sim() sim.Options
}
