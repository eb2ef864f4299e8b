package record

import (
	"slices"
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
	Unconfirmed Verdict = "unconfirmed" // no right answer is known, and nothing speaks against its own
	OutOfMemory Verdict = "out-of-memory"
	Unavailable Verdict = "unavailable" // a program that the solver needs is not installed
	OwnOnly     Verdict = "own-only"    // the solver ignores other people's inputs, so this one is not judged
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
	Solver      string `json:"solver,omitzero"` // its name, or else its command
	Person      string `json:"person,omitzero"` // whose it is, if that is not its name
	Language    string `json:"language,omitzero"`
	Puzzle      string `json:"puzzle,omitzero"`      // as in "2020/11"; without the year or empty, as far as they are not known
	Part        int    `json:"part,omitzero"`        // if the solver was run for one part only
	Fingerprint Hash   `json:"fingerprint,omitzero"` // of the input and how the solver is run, the same in any checkout
	Depends     Hash   `json:"depends,omitzero"`     // the ID of the [Reads] of the run; zero if it cannot be taken over

	Example    bool `json:"example,omitzero"`     // the input is one of the puzzle's examples, so the run counts in no timing
	InBaseline bool `json:"in_baseline,omitzero"` // the baseline had this failure too, so it does not fail the run
	Lost       bool `json:"lost,omitzero"`        // the solver is unavailable, and was not in a baseline
	// PuzzleRuns is how many runs the puzzle has, if the verdict is unconfirmed for want of some of them.
	PuzzleRuns int `json:"puzzle_runs,omitzero"`

	Verdict Verdict         `json:"verdict,omitzero"`
	Reason  string          `json:"reason,omitzero"`
	Advice  string          `json:"advice,omitzero"` // what the reason says, should the answers not pass
	Parts   [2]*CheckedPart `json:"-"`               // nil for a part that was not judged

	Outputs `json:"-"`

	Timeout                time.Duration  `json:"-"` // the time that it was allowed, if that was not the default or it ran out
	Elapsed, CPU           time.Duration  `json:"-"`
	ElapsedMin, ElapsedMax time.Duration  `json:"-"` // if it was repeated
	PeakBytes              int64          `json:"-"`
	Reported               *time.Duration `json:"-"` // by the solver's own clock
	Builtin                time.Duration  `json:"-"` // what our own solver took, if there is one
}

// Outputs are the texts of a [Check].
type Outputs struct {
	ExitCode  *int     `json:"exit_code,omitzero"`
	Stdout    string   `json:"stdout,omitzero"`      // its end, if the solver has not passed
	Stderr    string   `json:"stderr,omitzero"`      // its end
	Complaint string   `json:"-"`                    // the line of those that the reason quotes
	Command   string   `json:"command,omitzero"`     // if it has not passed: one that checks this again
	Shrunk    string   `json:"shrunk_from,omitzero"` // on the record of a shrunk input: the path of the input that it was cut from
	Warnings  []string `json:"warnings,omitempty"`   // the input's
}

// A CheckedPart holds the right answer and the solver's.
type CheckedPart struct {
	Expected string  `json:"-"` // empty if no right answer is known
	Got      string  `json:"-"` // empty if it gave none
	JudgedBy Judge   `json:"judged_by,omitzero"`
	Unclear  bool    `json:"unclear,omitzero"` // it gave none, since there was more than one to choose from
	Verdict  Verdict `json:"outcome,omitzero"` // under another name, so that a search for a verdict finds only whole runs

	Reported *time.Duration `json:"-"` // by the solver's own clock

	Votes   map[string]int `json:"votes,omitempty"`  // by answer, unless the part has passed
	NoVote  bool           `json:"no_vote,omitzero"` // its own answer is not among them
	Earlier string         `json:"earlier,omitzero"` // the answer that stands in a baseline, until one is recorded
}

// Clone shares no part with c.
func (c *Check) Clone() *Check {
	clone := *c
	for i, p := range c.Parts {
		if p != nil {
			clone.Parts[i] = new(*p)
		}
	}
	return &clone
}

// Wants reports whether the solver was run for a part, counted from 0.
func (c *Check) Wants(part int) bool { return c.Part == 0 || c.Part == part+1 }

// HasAnswered reports whether the solver has ended well, so that its answers decide the verdict.
func (c *Check) HasAnswered() bool {
	return slices.Contains([]Verdict{"", Pass, Unconfirmed, Disputed, Unclear, Wrong}, c.Verdict)
}

// Fails reports whether the verdict fails a check.
func (v Verdict) Fails() bool {
	return !slices.Contains([]Verdict{"", Pass, NoAnswer, Unconfirmed, Unavailable, OwnOnly, Withdrawn}, v)
}

// Failed reports whether the record fails a check, unless it is in the baseline.
func (c *Check) Failed() bool { return c.Verdict.Fails() || c.Lost }

// Warned reports whether the record fails a strict check.
func (c *Check) Warned() bool {
	return c.Verdict == Unconfirmed || c.Verdict == Unavailable || len(c.Warnings) > 0
}

// PartVerdict is the verdict on one part, counted from 0. It is empty for a part that was not judged.
func (c *Check) PartVerdict(part int) Verdict {
	switch p := c.Parts[part]; {
	case p != nil:
		return p.Verdict
	case c.Wants(part) && !c.HasAnswered():
		return c.Verdict
	}
	return ""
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
	Paths []string `json:"files,omitempty"`
	With  []Hash   `json:"with,omitempty"` // more lists
}

// A Journal is a [Writer] that also keeps what a later check needs to take runs over.
type Journal interface {
	Writer
	Unjudged(*Check) // a solver's run that is not judged yet
	Reads(*Reads)
}
