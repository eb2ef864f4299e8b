package record

import "time"

// A Verdict is the judgement of another solver on one input.
type Verdict string

// The verdicts.
const (
	Pass     Verdict = "pass"
	Wrong    Verdict = "wrong" // also when it printed no answer
	Crash    Verdict = "crash" // a non-zero exit, or output past the cap
	TimedOut Verdict = "timeout"
	NoAnswer Verdict = "no-answer" // the input has none, so the solver was not run
)

// A Check is what another solver made of one input.
type Check struct {
	Source
	Verdict        Verdict
	Reason         string
	Parts          [2]*CheckedPart // nil for a part that was not judged
	ExitCode       *int
	Stdout, Stderr string // their ends; the first only if the verdict is against the solver
	Shrunk         string // on the record of a shrunk input: the path of the input that it was cut from
	Elapsed        time.Duration
}

// A CheckedPart holds our answer and the solver's, which is nil if it gave none.
type CheckedPart struct {
	Expected int64
	Got      *int64
}

// Correct reports whether the solver gave our answer.
func (p *CheckedPart) Correct() bool { return p.Got != nil && *p.Got == p.Expected }

// Failed reports whether the verdict is against the solver.
func (c *Check) Failed() bool { return c.Verdict != Pass && c.Verdict != NoAnswer }
