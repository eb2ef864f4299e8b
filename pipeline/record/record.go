// Package record defines what a run reports, writes it as JSON Lines, CSV or a
// table, and reads the JSON back. docs/records.md describes every field.
package record

import (
	"bytes"
	"time"
)

// Version is the "v" of every record. New fields do not change it.
const Version = 1

// Revision counts the changes that a reader must make up for. Before 1, fewer Mandalas were symmetric, and checks had no person.
const Revision = 1

// A Status says whether a job has its result.
type Status string

// The statuses.
const (
	OK      Status = "ok"
	Failed  Status = "error"
	Timeout Status = "timeout"
	Skipped Status = "skipped"
)

// A Start opens a run.
type Start struct {
	Version string   `json:"version"`
	Paths   []string `json:"paths"`
	Shard   Shard    `json:"shard"`

	// Dir is the working directory, if a path depends on it. [Style.NoTime] leaves it out.
	Dir     string   `json:"dir,omitzero"`
	Root    string   `json:"root,omitzero"` // the root's name, if the paths do not show it
	Include []string `json:"include,omitempty"`
	Exclude []string `json:"exclude,omitempty"`
	Only    string   `json:"only,omitzero"`
	Resumes bool     `json:"resumes,omitzero"`
	// Beside says that the log's earlier run was of other paths, which are still
	// there: jobs of the same name are then not the same inputs.
	Beside bool `json:"beside,omitzero"`

	Confinement Confinement `json:"confinement,omitzero"` // of a check's solvers

	Revision int    `json:"revision"`      // a writer takes its own
	Time     string `json:"time,omitzero"` // as a log has it; a writer takes its own

	// Params names those that the run's kinds may have, for a tidy header.
	Params []string `json:"-"`
	// Figures names those that the run's kinds may report, for formats with a header.
	Figures []string `json:"-"`
	// Puzzles names the run's kinds that have two parts, so that a table knows the heading for a failure.
	Puzzles []string `json:"-"`
	// Solvers is how many are checked, for formats that name them only if there are several.
	Solvers int `json:"-"`
}

// A Source says which input a record is about.
type Source struct {
	Path   string `json:"path"` // as the user's argument leads to it
	Job    string `json:"job"`  // the path below the root, and a sweep's parameters
	Owner  string `json:"owner"`
	Kind   string `json:"kind,omitzero"`
	Digest Hash   `json:"digest,omitzero"` // of the input proper, however it was saved
}

// A Result is what one job gave. Fields that do not apply to its kind are nil or zero.
type Result struct {
	Source
	Fingerprint Hash   `json:"fingerprint,omitzero"` // of all that decides the result
	Status      Status `json:"status"`
	Error       string `json:"error,omitzero"`
	Line        int    `json:"line,omitzero"`
	Column      int    `json:"column,omitzero"`
	Reason      string `json:"reason,omitzero"` // why it was skipped

	Width  int   `json:"width,omitzero"`
	Height int   `json:"height,omitzero"`
	Seats  *int  `json:"seats,omitzero"`
	Aunts  int   `json:"aunts,omitzero"`
	Part1  *Part `json:"part1,omitzero"`
	Part2  *Part `json:"part2,omitzero"`

	Params      Params    `json:"params,omitzero"`
	Generations *int64    `json:"generations,omitzero"`
	Population  *int64    `json:"population,omitzero"`
	Activity    *int64    `json:"activity,omitzero"`
	Outcome     string    `json:"outcome,omitzero"`
	Period      int64     `json:"period,omitzero"`
	SettledAt   *int64    `json:"settled_at,omitzero"`
	Roughness   *float64  `json:"roughness,omitzero"`
	Mean        []float64 `json:"mean,omitzero"`
	Symmetric   *bool     `json:"symmetric,omitzero"`
	State       Hash      `json:"state,omitzero"` // of the final board
	Figures     Figures   `json:"figures,omitzero"`
	Bounds      *Bounds   `json:"bounds,omitzero"`
	QuietAt     *int64    `json:"quiet_at,omitzero"`
	Object      *Object   `json:"object,omitzero"`
	History     []Sample  `json:"history,omitzero"`
	Averages    *Averages `json:"averages,omitzero"`
	Reached     int64     `json:"reached,omitzero"` // the generation, if it has timed out

	// A search of soups has these in place of a board's figures.
	Soups     int64              `json:"soups,omitzero"`
	Census    Census             `json:"census,omitzero"`
	Samples   map[string][]int64 `json:"samples,omitzero"` // by apgcode, a few soups that left the object
	Longest   []Lifespan         `json:"longest,omitzero"`
	Unsettled []int64            `json:"unsettled,omitzero"`

	Picture       string        `json:"picture,omitzero"`
	PictureDigest Hash          `json:"picture_digest,omitzero"` // of the file's bytes
	Board         string        `json:"board,omitzero"`
	BoardDigest   Hash          `json:"board_digest,omitzero"`
	IgnoredLines  int           `json:"ignored_lines,omitzero"`
	Warnings      []string      `json:"warnings,omitzero"`
	Elapsed       time.Duration `json:"-"`

	prepared *bytes.Buffer // its line, from a [Preparer]
}

// A Part is one of a puzzle's two answers.
type Part struct {
	Answer     *int64  `json:"answer"` // nil if there is none; the outcome then says why
	Outcome    string  `json:"outcome,omitzero"`
	Iterations int     `json:"iterations,omitzero"`
	Occupied   []int   `json:"occupied,omitzero"` // of a grid that oscillates: low, high
	Matches    []int64 `json:"matches,omitzero"`  // of an aunt list; not nil even if empty
	Expected   *int64  `json:"expected,omitzero"`
}

// Answer is a part that has its answer, and nothing more to say.
func Answer[T int | int64](n T) *Part { return &Part{Answer: new(int64(n)), Outcome: "solved"} }

// Wrong reports whether an answer was expected and this is not it.
func (p *Part) Wrong() bool {
	return p != nil && p.Expected != nil && (p.Answer == nil || *p.Answer != *p.Expected)
}

// Parts returns both parts; they are nil if the kind has none.
func (r *Result) Parts() [2]*Part { return [2]*Part{r.Part1, r.Part2} }

// Wrong reports whether either part differs from its expected answer.
func (r *Result) Wrong() bool { return r.Part1.Wrong() || r.Part2.Wrong() }

// A Progress is a snapshot of a run under way.
type Progress struct {
	Done, Found int64
	Rate        float64       // jobs a second
	Left        time.Duration // 0 if not known

	// The simulation that has run longest, if any reports its progress.
	Job                     string
	Generation, Generations int64 // Generations is 0 if the end is not known

	Doing string // if set, what a meter shows in place of the counts
}

// A Summary closes a run. OK, Errors and Timeouts count this run's own work;
// Warned and Wrong cover resumed jobs too.
type Summary struct {
	OK       int64 `json:"ok"`
	Errors   int64 `json:"errors"`
	Timeouts int64 `json:"timeouts"`
	Skipped  int64 `json:"skipped"`
	Resumed  int64 `json:"resumed"`
	Warned   int64 `json:"warned"`
	Wrong    int64 `json:"wrong"`
	Complete bool  `json:"complete"`

	OtherDays   int64 `json:"other_days,omitzero"`  // how many of Skipped are named like inputs of other puzzles
	Unconfirmed int64 `json:"unconfirmed,omitzero"` // how many of OK are checks with that verdict
	InBaseline  int64 `json:"in_baseline,omitzero"` // failures that the baseline had too; they count as no others
	// Verdicts counts all of a check's runs, the resumed ones too.
	Verdicts map[Verdict]int64 `json:"verdicts,omitempty"`
	LeftOver int64             `json:"left_over,omitzero"` // results in a resumed log that are no job of this run
	Inputs   string            `json:"inputs,omitzero"`    // of a complete shard: a hash of the inputs of all shards
	Warnings []string          `json:"warnings,omitempty"` // about the run as a whole

	StillFailing int64         `json:"-"` // of a check's resumed runs
	Hints        []string      `json:"-"` // about settings that had no effect
	Empty        bool          `json:"-"` // no input was found, for this shard or any other
	Elapsed      time.Duration `json:"-"`
}

// Succeeded reports whether every input has its result and none is wrong. If
// strict is set, a warning is a failure too.
func (s Summary) Succeeded(strict bool) bool {
	return s.Complete && !s.Empty && s.Errors+s.Timeouts+s.Wrong == 0 && (!strict || s.Warned == 0 && len(s.Warnings) == 0)
}

// A Writer puts records in some format. It buffers them, and keeps the first
// failed write for Err and Flush to return.
type Writer interface {
	Start(Start)
	Result(*Result)
	Check(*Check)
	Progress(Progress)
	Summary(Summary)
	Err() error
	Flush() error
}

// A Style adjusts a [Writer].
type Style struct {
	NoTime bool // leave out all that depends on the clock or the working directory
	Color  bool // in tables
	Width  int  // that a table must fit; 0 for any
}
