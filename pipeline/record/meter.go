package record

import (
	"fmt"
	"io"
	"time"

	"github.com/puzzlebatch/batch/pipeline/internal/escape"
	"github.com/puzzlebatch/batch/pipeline/internal/width"
)

// MeterInterval is how often a [Meter] wants a [Progress].
const MeterInterval = 200 * time.Millisecond

// A Meter is a [Writer] that also shows progress on one line of a terminal.
type Meter struct {
	Writer
	Terminal io.Writer
	Width    func() int
	// Shared says that the records go to the same terminal, so the line must make way for them.
	Shared bool
	// Forward is how often progress is also passed on as a record; 0 for never.
	Forward time.Duration

	shown     bool
	forwarded time.Time
}

// Start begins the first interval.
func (m *Meter) Start(s Start) {
	m.forwarded = time.Now()
	m.Writer.Start(s)
}

// Result makes way for the record and writes it.
func (m *Meter) Result(r *Result) { m.makeWay(); m.Writer.Result(r) }

// Check makes way for the record and writes it.
func (m *Meter) Check(c *Check) { m.makeWay(); m.Writer.Check(c) }

// Unjudged passes the run on, if the writer is a [Journal].
func (m *Meter) Unjudged(c *Check) {
	if journal, ok := m.Writer.(Journal); ok {
		journal.Unjudged(c)
	}
}

// Reads passes the list on, if the writer is a [Journal].
func (m *Meter) Reads(r *Reads) {
	if journal, ok := m.Writer.(Journal); ok {
		journal.Reads(r)
	}
}

// Summary removes the line and writes the record.
func (m *Meter) Summary(s Summary) { m.erase(); m.Writer.Summary(s) }

// Progress redraws the line.
func (m *Meter) Progress(p Progress) {
	if m.Forward > 0 && time.Since(m.forwarded) >= m.Forward {
		m.forwarded = m.forwarded.Add(m.Forward)
		m.makeWay()
		m.Writer.Progress(p)
	}
	if m.Flush() != nil {
		return
	}
	// A line that has wrapped cannot be erased.
	fmt.Fprint(m.Terminal, "\r", width.Head(escape.Terminal(p.line()), m.Width()-1), "\x1b[K")
	m.shown = true
}

func (p *Progress) line() string {
	if p.Doing != "" {
		return p.Doing
	}
	line := fmt.Sprintf("%d of %d done", p.Done, p.Found)
	if p.Rate > 0 {
		line += fmt.Sprintf(", %.1f/s", p.Rate)
	}
	if p.Left > 0 {
		line += fmt.Sprintf(", %s left", max(p.Left.Round(time.Second), time.Second))
	}
	if p.Job != "" {
		line += fmt.Sprintf("; generation %d", p.Generation)
		if p.Generations > 0 {
			line += fmt.Sprintf(" of %d", p.Generations)
		}
		line += " in " + p.Job
	}
	return line
}

func (m *Meter) makeWay() {
	if m.Shared {
		m.erase()
	}
}

func (m *Meter) erase() {
	if m.shown {
		fmt.Fprint(m.Terminal, "\r\x1b[K")
		m.shown = false
	}
}

// Prepare makes the meter a [Preparer].
func (m *Meter) Prepare(r *Result) {
	if p, can := m.Writer.(Preparer); can {
		p.Prepare(r)
	}
}
