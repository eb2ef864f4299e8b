package inputs

import (
	"errors"
	"fmt"

	"github.com/puzzlebatch/batch/inputs/text"
)

// An answersError says why a file of expected answers cannot be read.
type answersError struct {
	name  string
	cause error
}

func (e *answersError) Error() string { return e.name + ": " + e.cause.Error() }
func (e *answersError) Unwrap() error { return e.cause }

// Key identifies the fault in a job's fingerprint. It is part of the format of
// result logs: nobody reads it, and its bytes must never change.
func (e *answersError) Key() string {
	place, _ := errors.AsType[*text.Error](e.cause)
	packing, isPacking := errors.AsType[gzipError](e.cause)
	key := e.cause.Error() // the system's words, such as "permission denied"
	switch {
	case errors.Is(e.cause, errOneOrTwo):
		key = "one answer or two? Put each on a line of its own"
	case errors.Is(e.cause, errNotAnswers):
		key = fmt.Sprintf("line %d, column %d: expected one answer, a whole number, for each part", place.Line, place.Column)
	case errors.Is(e.cause, ErrTooLarge):
		key = "the file's size is past the limit of 64 KiB"
	case isPacking && packing.endsEarly():
		key = "the gzip data ends early: the download may have been cut off"
	case isPacking:
		key = "the gzip data is damaged: " + packing.cause.Error()
	}
	return e.name + ": " + key
}
