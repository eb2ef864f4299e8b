package record

import (
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"github.com/rs/zerolog"
)

var partNames = [...]string{"part1", "part2"}

func (w *jsonWriter) Check(c *Check) {
	w.writeCheck(w.open(levelFor(c.Failed(), c.Warned()), "check"), c)
}

// Unjudged makes the writer a [Journal].
func (w *jsonWriter) Unjudged(c *Check) { w.writeCheck(w.open(infoLevel, "run"), c) }

// Reads makes the writer a [Journal].
func (w *jsonWriter) Reads(r *Reads) {
	e := w.open(infoLevel, "reads").Hex("id", r.ID[:])
	addTexts(e, "files", r.Paths)
	if len(r.With) > 0 {
		e.RawJSON("with", marshal(r.With))
	}
	e.Send()
}

func (w *jsonWriter) writeCheck(e *zerolog.Event, c *Check) {
	c.addTo(e)
	addText(e, "solver", c.Solver)
	addText(e, "language", c.Language)
	addText(e, "puzzle", c.Puzzle)
	addCount(e, "part", c.Part)
	addHash(e, "fingerprint", &c.Fingerprint)
	addHash(e, "depends", &c.Depends)
	addFlag(e, "example", c.Example)
	addFlag(e, "in_baseline", c.InBaseline)
	addText(e, "verdict", string(c.Verdict))
	addText(e, "reason", c.Reason)
	for i, p := range c.Parts {
		if p != nil {
			e.RawJSON(partNames[i], marshal(p.line()))
		}
	}
	addOptional(e, "exit_code", c.ExitCode)
	addText(e, "stdout", c.Stdout)
	addText(e, "stderr", c.Stderr)
	addText(e, "command", c.Command)
	addText(e, "shrunk_from", c.Shrunk)
	addTexts(e, "warnings", c.warnings())
	addCount(e, "timeout_ns", c.Timeout.Nanoseconds())
	if !w.style.NoTime {
		if c.Elapsed > 0 {
			e.Int64("cpu_us", c.CPU.Microseconds())
		}
		addCount(e, "peak_bytes", c.PeakBytes)
		addOptional(e, "reported_us", microseconds(c.Reported))
		addCount(e, "builtin_us", c.Builtin.Microseconds())
	}
	w.sendTimed(e, c.Elapsed)
}

func microseconds(d *time.Duration) *int64 {
	if d == nil {
		return nil
	}
	return new(d.Round(time.Microsecond).Microseconds())
}

// A partLine is a [CheckedPart] as it is written.
type partLine struct {
	Expected     *int64  `json:"expected"`
	Got          *int64  `json:"got"`
	Correct      bool    `json:"correct"`
	ExpectedText *string `json:"expected_text"`
	GotText      *string `json:"got_text"`
	JudgedBy     Judge   `json:"judged_by,omitzero"`
	Unclear      bool    `json:"unclear,omitzero"`
}

func (p *CheckedPart) line() *partLine {
	if p == nil {
		return nil
	}
	line := &partLine{Expected: numberOf(p.ExpectedText), Got: p.Got, Correct: p.Correct(), JudgedBy: p.JudgedBy, Unclear: p.Unclear}
	if p.onlyNumbers() {
		line.Expected = &p.Expected
	}
	if p.ExpectedText != "" {
		line.ExpectedText = &p.ExpectedText
	}
	if p.GotText != "" {
		line.GotText = &p.GotText
	}
	return line
}

// part also reads the first release's, which has only numbers and only our own answers.
func (l *partLine) part() *CheckedPart {
	if l == nil {
		return nil
	}
	textOf := func(text *string, n *int64) string {
		switch {
		case text != nil:
			return *text
		case n != nil:
			return strconv.FormatInt(*n, 10)
		}
		return ""
	}
	p := NewCheckedPart(textOf(l.ExpectedText, l.Expected), textOf(l.GotText, l.Got), l.JudgedBy)
	p.Unclear = l.Unclear
	if l.ExpectedText == nil && l.Expected != nil {
		p.JudgedBy = ByBuiltin
	}
	return p
}

// A checkLine is a [Check] as it is written.
type checkLine struct {
	Source
	PathBytes  []byte `json:"path_base64,omitzero"`
	JobBytes   []byte `json:"job_base64,omitzero"`
	OwnerBytes []byte `json:"owner_base64,omitzero"`

	Solver      string    `json:"solver"`
	Language    string    `json:"language,omitzero"`
	Puzzle      string    `json:"puzzle,omitzero"`
	Part        int       `json:"part,omitzero"`
	Fingerprint Hash      `json:"fingerprint,omitzero"`
	Depends     Hash      `json:"depends,omitzero"`
	Example     bool      `json:"example,omitzero"`
	InBaseline  bool      `json:"in_baseline,omitzero"`
	Verdict     Verdict   `json:"verdict"`
	Reason      string    `json:"reason,omitzero"`
	Part1       *partLine `json:"part1,omitzero"`
	Part2       *partLine `json:"part2,omitzero"`
	ExitCode    *int      `json:"exit_code,omitzero"`
	Stdout      string    `json:"stdout,omitzero"`
	Stderr      string    `json:"stderr,omitzero"`
	Command     string    `json:"command,omitzero"`
	Shrunk      string    `json:"shrunk_from,omitzero"`
	Warnings    []string  `json:"warnings,omitempty"`
	TimeoutNS   int64     `json:"timeout_ns,omitzero"`
	ElapsedUS   int64     `json:"elapsed_us,omitzero"`
	CPUUS       int64     `json:"cpu_us,omitzero"`
	PeakBytes   int64     `json:"peak_bytes,omitzero"`
	ReportedUS  *int64    `json:"reported_us,omitzero"`
	BuiltinUS   int64     `json:"builtin_us,omitzero"`
}

// A LoggedCheck is a [Check] that has the fields of a log in JSON.
type LoggedCheck struct{ *Check }

// MarshalJSON writes an object.
func (c LoggedCheck) MarshalJSON() ([]byte, error) {
	return json.Marshal(checkLine{
		Source: c.Source, Solver: c.Solver, Puzzle: c.Puzzle, Part: c.Part, Fingerprint: c.Fingerprint, Depends: c.Depends,
		Language: c.Language, Example: c.Example, InBaseline: c.InBaseline,
		Verdict: c.Verdict, Reason: c.Reason, Part1: c.Parts[0].line(), Part2: c.Parts[1].line(),
		ExitCode: c.ExitCode, Stdout: c.Stdout, Stderr: c.Stderr, Command: c.Command, Shrunk: c.Shrunk,
		Warnings: c.warnings(), TimeoutNS: c.Timeout.Nanoseconds(),
		ElapsedUS: c.Elapsed.Microseconds(), CPUUS: c.CPU.Microseconds(), PeakBytes: c.PeakBytes,
		ReportedUS: microseconds(c.Reported), BuiltinUS: c.Builtin.Microseconds(),
	})
}

// UnmarshalJSON reads an object.
func (c *LoggedCheck) UnmarshalJSON(data []byte) error {
	var l checkLine
	if err := json.Unmarshal(data, &l); err != nil {
		return err
	}
	restore(&l.Path, l.PathBytes)
	restore(&l.Job, l.JobBytes)
	restore(&l.Owner, l.OwnerBytes)
	c.Check = &Check{
		Source: l.Source, Solver: l.Solver, Puzzle: l.Puzzle, Part: l.Part, Fingerprint: l.Fingerprint, Depends: l.Depends,
		Language: l.Language, Example: l.Example, InBaseline: l.InBaseline,
		Verdict: l.Verdict, Reason: l.Reason, Parts: [2]*CheckedPart{l.Part1.part(), l.Part2.part()},
		ExitCode: l.ExitCode, Stdout: l.Stdout, Stderr: l.Stderr, Command: l.Command, Shrunk: l.Shrunk,
		Warnings: strings.Join(l.Warnings, "\n"), Timeout: time.Duration(l.TimeoutNS),
		Elapsed: time.Duration(l.ElapsedUS) * time.Microsecond, CPU: time.Duration(l.CPUUS) * time.Microsecond,
		PeakBytes: l.PeakBytes, Builtin: time.Duration(l.BuiltinUS) * time.Microsecond,
	}
	if l.Verdict == TimedOut && l.TimeoutNS == 0 {
		// Older logs have the timeout only in this sentence. Without a timeout, the solver is run again.
		c.Timeout, _ = time.ParseDuration(strings.TrimPrefix(l.Reason, "still running after "))
	}
	if l.ReportedUS != nil {
		c.Reported = new(time.Duration(*l.ReportedUS) * time.Microsecond)
	}
	return nil
}
