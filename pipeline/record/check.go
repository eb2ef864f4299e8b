package record

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Verdict is the judgement of another solver on one input.
type Verdict string

// The verdicts.
const (
	Pass        Verdict = "pass"
	Wrong       Verdict = "wrong" // also when it printed no answer
	Crash       Verdict = "crash" // a non-zero exit, or output past the cap
	TimedOut    Verdict = "timeout"
	NoAnswer    Verdict = "no-answer"   // the input has none, so the solver was not run
	Unclear     Verdict = "unclear"     // its output can be read in more than one way
	Disputed    Verdict = "disputed"    // the solvers have no majority
	Unbuilt     Verdict = "unbuilt"     // its build failed
	Unconfirmed Verdict = "unconfirmed" // it alone answered, and no right answer is known
	OutOfMemory Verdict = "out-of-memory"
	Unavailable Verdict = "unavailable" // a program that the solver needs is not installed
	Withdrawn   Verdict = "withdrawn"   // takes back a resumed log's failure, whose solver or input is gone
)

// A Judge is where the right answer came from.
type Judge string

// The judges, in the order in which they are asked.
const (
	ByBuiltin  Judge = "builtin"
	ByExpected Judge = "expected"
	ByMajority Judge = "majority"
)

// A Check is what another solver made of one input.
type Check struct {
	Source
	Solver      string // its name, or else its command
	Language    string
	Puzzle      string // as in "2020/11"; without the year or empty, as far as they are not known
	Part        int    // if the solver was run for one part only
	Fingerprint Hash   // of the input and how the solver is run, the same in any checkout
	Depends     Hash   // the ID of the [Reads] of the run; zero if it cannot be taken over

	Example    bool // the input is one of the puzzle's examples, so the run counts in no timing
	InBaseline bool // the baseline had this failure too, so it does not fail the run

	Verdict        Verdict
	Reason         string
	Parts          [2]*CheckedPart // nil for a part that was not judged
	ExitCode       *int
	Stdout, Stderr string // their ends; the first only if the solver has not passed
	Command        string // if it has not passed: one that checks this again
	Shrunk         string // on the record of a shrunk input: the path of the input that it was cut from

	// Warnings are the input's, one sentence on each line. A slice would keep programs from comparing checks with ==.
	Warnings string

	Timeout      time.Duration // the time that it was allowed, if it ran out of that
	Elapsed, CPU time.Duration
	PeakBytes    int64
	Reported     *time.Duration // by the solver's own clock
	Builtin      time.Duration  // what our own solver took, if there is one
}

// A CheckedPart holds the right answer and the solver's. Answers are text; the numbers are for those that are one.
type CheckedPart struct {
	Expected int64
	Got      *int64 // nil if it gave none

	ExpectedText string // empty if no right answer is known
	GotText      string // empty if it gave none
	JudgedBy     Judge
	Unclear      bool // it gave none, since there was more than one to choose from
}

// NewCheckedPart fills in the numbers.
func NewCheckedPart(expected, got string, by Judge) *CheckedPart {
	p := &CheckedPart{ExpectedText: expected, GotText: got, JudgedBy: by, Got: numberOf(got)}
	if n := numberOf(expected); n != nil {
		p.Expected = *n
	}
	return p
}

// numberOf is nil unless the text is exactly how a number is written: 007 is not 7.
func numberOf(text string) *int64 {
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil || strconv.FormatInt(n, 10) != text {
		return nil
	}
	return &n
}

// onlyNumbers is true for a part that was made without its texts.
func (p *CheckedPart) onlyNumbers() bool {
	return p.ExpectedText == "" && p.GotText == "" && p.JudgedBy == "" && (p.Got != nil || p.Expected != 0)
}

// Correct reports whether the solver gave the right answer.
func (p *CheckedPart) Correct() bool {
	if p.onlyNumbers() {
		return p.Got != nil && *p.Got == p.Expected
	}
	return p.GotText != "" && p.GotText == p.ExpectedText
}

// Failed reports whether the verdict fails the run.
func (c *Check) Failed() bool {
	return !slices.Contains([]Verdict{Pass, NoAnswer, Unconfirmed, Unavailable, Withdrawn}, c.Verdict)
}

// Warned reports whether the record fails a strict run.
func (c *Check) Warned() bool {
	return c.Verdict == Unconfirmed || c.Verdict == Unavailable || c.Warnings != ""
}

func (c *Check) warnings() []string {
	return strings.FieldsFunc(c.Warnings, func(r rune) bool { return r == '\n' })
}

// PartVerdict is the verdict on one part, counted from 0. It is empty for a part that was not judged.
func (c *Check) PartVerdict(part int) Verdict {
	p := c.Parts[part]
	switch {
	case c.Part != 0 && c.Part != part+1:
		return ""
	case slices.Contains([]Verdict{NoAnswer, Unavailable, Unbuilt, Crash, TimedOut, OutOfMemory}, c.Verdict):
		return c.Verdict
	case p == nil:
		return ""
	case p.Correct():
		return Pass
	case p.Unclear:
		return Unclear
	case p.onlyNumbers(), p.JudgedBy != "", p.GotText == "" && c.Verdict == Wrong:
		return Wrong
	case c.Verdict == Disputed:
		return Disputed
	}
	return Unconfirmed
}

// A Confinement says how far the system keeps solvers from the user's files.
type Confinement string

// The levels.
const (
	FullyConfined  Confinement = "full"
	PartlyConfined Confinement = "partial"
	Unconfined     Confinement = "none"
)

// Reads lists files that some runs of solvers have read, or have looked for in vain.
type Reads struct {
	ID    Hash     `json:"id"` // of the paths, what was at them, and With
	Paths []string `json:"files"`
	With  []Hash   `json:"with"` // more lists
}

// A Journal is a [Writer] that also keeps what a later check needs to take runs over.
type Journal interface {
	Unjudged(*Check) // a solver's run that is not judged yet
	Reads(*Reads)
}
