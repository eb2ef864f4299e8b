package record

import (
	"cmp"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/goccy/go-json"
)

func (w *jsonWriter) Check(c *Check) {
	w.sendTimed(addFields(w.open(levelFor(c.Failed(), c.Warned()), "check"), c.line(!w.style.NoTime)), c.Elapsed)
}

// Unjudged makes the writer a [Journal].
func (w *jsonWriter) Unjudged(c *Check) {
	w.sendTimed(addFields(w.open(infoLevel, "run"), c.line(!w.style.NoTime)), c.Elapsed)
}

// Reads makes the writer a [Journal].
func (w *jsonWriter) Reads(r *Reads) { addFields(w.open(infoLevel, "reads"), r).Send() }

// A checkLine is a [Check] as it is written, with the fields that JSON cannot take as they are.
type checkLine struct {
	plainCheck
	exactNames
	Part1 *partLine `json:"part1,omitzero"`
	Part2 *partLine `json:"part2,omitzero"`
	Outputs
	TimeoutNS  int64  `json:"timeout_ns,omitzero"`
	CPUUS      *int64 `json:"cpu_us,omitzero"`
	Peak       int64  `json:"peak_bytes,omitzero"`
	ReportedUS *int64 `json:"reported_us,omitzero"`
	BuiltinUS  int64  `json:"builtin_us,omitzero"`
	MinUS      int64  `json:"elapsed_min_us,omitzero"`
	MaxUS      int64  `json:"elapsed_max_us,omitzero"`
	ElapsedUS  int64  `json:"elapsed_us,omitzero"`
}

type plainCheck Check

func (c *Check) line(timed bool) *checkLine {
	l := &checkLine{plainCheck: plainCheck(*c), exactNames: exactNamesOf(&c.Source), Outputs: c.Outputs, TimeoutNS: c.Timeout.Nanoseconds()}
	l.Part1, l.Part2 = c.Parts[0].line(timed), c.Parts[1].line(timed)
	if timed {
		l.MinUS, l.MaxUS = c.ElapsedMin.Microseconds(), c.ElapsedMax.Microseconds()
		l.Peak, l.ReportedUS, l.BuiltinUS = c.PeakBytes, microseconds(c.Reported), c.Builtin.Microseconds()
	}
	if timed && c.Elapsed > 0 {
		l.CPUUS = microseconds(&c.CPU)
	}
	return l
}

// MarshalJSON writes the fields that a log has.
func (c *Check) MarshalJSON() ([]byte, error) {
	l := c.line(true)
	l.ElapsedUS = c.Elapsed.Microseconds()
	return marshal(l), nil
}

// UnmarshalJSON reads those.
func (c *Check) UnmarshalJSON(data []byte) error {
	var l checkLine
	if err := json.Unmarshal(data, &l); err != nil {
		return err
	}
	*c = Check(l.plainCheck)
	l.restore(&c.Source)
	c.Outputs, c.Timeout, c.PeakBytes = l.Outputs, time.Duration(l.TimeoutNS), l.Peak
	c.Elapsed, c.CPU, c.Builtin = durationOf(l.ElapsedUS), durationOf(*cmp.Or(l.CPUUS, new(int64))), durationOf(l.BuiltinUS)
	c.ElapsedMin, c.ElapsedMax, c.Reported = durationOf(l.MinUS), durationOf(l.MaxUS), optionalDuration(l.ReportedUS)
	c.Parts = [2]*CheckedPart{l.Part1.part(c), l.Part2.part(c)}
	return nil
}

func durationOf(microseconds int64) time.Duration {
	return time.Duration(microseconds) * time.Microsecond
}

func optionalDuration(microseconds *int64) *time.Duration {
	if microseconds == nil {
		return nil
	}
	return new(durationOf(*microseconds))
}

func microseconds(d *time.Duration) *int64 {
	if d == nil {
		return nil
	}
	return new(d.Round(time.Microsecond).Microseconds())
}

// exactNames are the bytes of names that are not UTF-8, so that two never collide.
type exactNames struct {
	PathBytes  []byte `json:"path_base64,omitzero"`
	JobBytes   []byte `json:"job_base64,omitzero"`
	OwnerBytes []byte `json:"owner_base64,omitzero"`
}

func exactNamesOf(s *Source) exactNames {
	exact := func(name string) []byte {
		if utf8.ValidString(name) {
			return nil
		}
		return []byte(name)
	}
	return exactNames{exact(s.Path), exact(s.Job), exact(s.Owner)}
}

func (n *exactNames) restore(s *Source) {
	s.Path, s.Job, s.Owner = cmp.Or(string(n.PathBytes), s.Path), cmp.Or(string(n.JobBytes), s.Job), cmp.Or(string(n.OwnerBytes), s.Owner)
}

// A partLine is a [CheckedPart] as it is written: each answer as a number if it is one, and as text.
type partLine struct {
	ExpectedNumber *int64  `json:"expected"`
	GotNumber      *int64  `json:"got"`
	Correct        *bool   `json:"correct"`
	ExpectedText   *string `json:"expected_text"`
	GotText        *string `json:"got_text"`
	CheckedPart
	ReportedUS *int64 `json:"reported_us,omitzero"`
}

func (p *CheckedPart) line(timed bool) *partLine {
	if p == nil {
		return nil
	}
	l := &partLine{CheckedPart: *p, ExpectedNumber: numberOf(p.Expected), GotNumber: numberOf(p.Got)}
	if timed {
		l.ReportedUS = microseconds(p.Reported)
	}
	if p.Expected != "" {
		l.ExpectedText, l.Correct = &p.Expected, new(p.Verdict == Pass)
	}
	if p.Got != "" {
		l.GotText = &p.Got
	}
	if p.Verdict == Pass {
		l.GotNumber = cmp.Or(l.GotNumber, l.ExpectedNumber) // however it was spelt
	}
	return l
}

// numberOf is nil unless the text is exactly how a number is written: 007 is not 7.
func numberOf(text string) *int64 {
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil || strconv.FormatInt(n, 10) != text {
		return nil
	}
	return &n
}

// part also reads older logs. Their parts have no verdict, and the oldest have only numbers and only our own answers.
func (l *partLine) part(of *Check) *CheckedPart {
	if l == nil {
		return nil
	}
	p := &l.CheckedPart
	p.Reported = optionalDuration(l.ReportedUS)
	p.Expected, p.Got = *cmp.Or(l.ExpectedText, new(optional(l.ExpectedNumber))), *cmp.Or(l.GotText, new(optional(l.GotNumber)))
	if l.ExpectedText == nil && l.ExpectedNumber != nil {
		p.JudgedBy = ByBuiltin
	}
	switch {
	case p.Verdict != "" || of.Verdict == "":
	case l.Correct != nil && *l.Correct:
		p.Verdict = Pass
	case p.Unclear:
		p.Verdict = Unclear
	case !of.HasAnswered(), p.JudgedBy == "" && (of.Verdict == Disputed || p.Got == "" && of.Verdict == Wrong):
		p.Verdict = of.Verdict
	case p.JudgedBy != "":
		p.Verdict = Wrong
	default:
		p.Verdict = Unconfirmed
	}
	return p
}
