package check

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim"
)

// A testCase is one input, with what is known of its answers.
type testCase struct {
	source record.Source
	captures
	texts
	right    [2]reference
	unsolved [2]string     // why a part of one of our kinds has no answer
	builtin  time.Duration // what our solver took
	warning  string        // about its expected answers

	// The writer's:
	attempts []*attempt
	pending  int
}

// A reference is the right answer of one part. It is zero if none is known.
type reference struct {
	text string
	by   record.Judge
}

// texts are what a solver may be given.
type texts struct {
	clean, raw stored
	smaller    func([]byte) iter.Seq[[]byte]
}

// stored is a text. A large one waits for its turn in a file.
type stored struct {
	data []byte
	path string
}

func (s *scratch) store(data []byte) stored {
	const small = 64 << 10
	if len(data) > small {
		if path := s.newPath(); os.WriteFile(path, data, 0o600) == nil {
			return stored{path: path}
		}
	}
	return stored{data: slices.Clone(data)}
}

func (s stored) load() ([]byte, error) {
	if s.path == "" {
		return s.data, nil
	}
	return os.ReadFile(s.path)
}

func (t *texts) discard() {
	for _, s := range []stored{t.clean, t.raw} {
		if s.path != "" {
			_ = os.Remove(s.path) // it goes with the scratch directory at the latest
		}
	}
}

func (c *testCase) ours() bool { return c.source.Kind != "" }

func (c *testCase) puzzle() string {
	switch {
	case c.day == "":
		return ""
	case c.year == "":
		return strconv.Itoa(numberIn(c.day))
	}
	return fmt.Sprintf("%d/%d", numberIn(c.year), numberIn(c.day))
}

// findInputs turns a pattern into the run's paths, and has the pipeline take whatever they hold.
func (c *checker) findInputs(p *pattern) error {
	if err := c.cfg.Validate(); err != nil {
		return err
	}
	c.cfg.Kinds, c.cfg.Tape, c.cfg.Generations = c.cfg.AllKinds(), nil, nil
	if p == nil {
		if len(c.cfg.Paths) == 0 && c.opts.Group != nil && c.group.File != "" {
			return errors.New("there are no inputs: name a directory, or give a pattern of inputs")
		}
		return nil
	}
	matches, err := p.find(false)
	if err != nil {
		return err
	}
	within, err := narrowing(c.cfg.Paths)
	if err != nil {
		return err
	}
	c.narrowed = len(c.cfg.Paths) > 0
	c.cfg.Paths, c.cfg.Root = nil, p.dir
	c.places = map[string]captures{}
	for _, m := range matches {
		if within(m.path) && !inputs.IsAnswerFile(filepath.Base(m.path)) {
			c.cfg.Paths = append(c.cfg.Paths, m.path)
			c.places[m.path] = m.captures
		}
	}
	var kinds []*kind.Kind
	for _, k := range c.cfg.Kinds {
		if k.Puzzle != nil {
			kinds = append(kinds, c.onItsOwnDay(k))
		}
	}
	kinds = append(kinds, anyPuzzle)
	c.cfg.Kinds = kinds
	return nil
}

// narrowing tells which files lie in the given paths. Without any, all do.
func narrowing(paths []string) (func(string) bool, error) {
	var dirs []string
	for _, path := range paths {
		absolute, err := filepath.Abs(path)
		if err == nil {
			_, err = os.Lstat(path)
		}
		if err != nil {
			return nil, err
		}
		dirs = append(dirs, absolute)
	}
	return func(path string) bool {
		absolute, _ := filepath.Abs(path) // it has just worked for the others
		return len(dirs) == 0 || slices.ContainsFunc(dirs, func(dir string) bool { return isWithin(absolute, dir) })
	}, nil
}

// onItsOwnDay keeps a kind from the inputs whose paths say that they are of another puzzle.
func (c *checker) onItsOwnDay(k *kind.Kind) *kind.Kind {
	own := *k
	own.Forms = slices.Clone(k.Forms)
	for i, form := range k.Forms {
		own.Forms[i].MayBe = func(path string, head []byte) bool {
			place := c.places[path]
			year, day := cmp.Or(numberIn(place.year), c.group.Year), numberIn(place.day)
			otherDay := k.Puzzle.Day != 0 && day != 0 && (day != k.Puzzle.Day || year != 0 && year != k.Puzzle.Year)
			return !otherDay && form.MayBe(path, head)
		}
	}
	return &own
}

// anyPuzzle takes every text, and knows no answer.
var anyPuzzle = &kind.Kind{Name: "any day", Puzzle: new(kind.Puzzle), Forms: []kind.Form{{
	MayBe: func(string, []byte) bool { return true },
	Open: func(_ context.Context, in kind.Input) (kind.Work, error) {
		text := bytes.TrimRight(in.Text, "\n")
		return &kind.Job{Digest: record.HashOf(text), Text: text, Solve: func(_ context.Context, _ kind.Budget, r *record.Result) (sim.Model, error) {
			unknown := &record.Part{Outcome: "unknown"}
			r.Part1, r.Part2 = unknown, unknown
			return nil, nil
		}}, nil
	},
}}}

// A feeder is the pipeline's writer. It passes each record on as a message, and makes a case of each solved input.
type feeder struct {
	*checker
	ctx      context.Context
	messages chan<- message
	texts    sync.Map // from a worker to the writer, by result
	err      error
}

func (f *feeder) inspect(_ context.Context, r *pipeline.Result, p pipeline.Puzzle) *record.Check {
	t := texts{clean: f.scratch.store(p.Clean), smaller: p.Smaller}
	if f.opts.Raw {
		t.raw = f.scratch.store(p.Raw)
	}
	f.texts.Store(r, t)
	return nil
}

func (f *feeder) send(m message) {
	select {
	case f.messages <- m:
	case <-f.ctx.Done():
		f.err = context.Cause(f.ctx)
	}
}

func (f *feeder) Start(s record.Start)     { f.messages <- message{start: &s} } // there is room: it is the first
func (f *feeder) Summary(record.Summary)   {}
func (f *feeder) Check(*record.Check)      {}
func (f *feeder) Progress(record.Progress) {}
func (f *feeder) Err() error               { return f.err }
func (f *feeder) Flush() error             { return f.err }

func (f *feeder) Result(r *record.Result) {
	if r.Kind == anyPuzzle.Name {
		r.Kind = ""
	}
	if _, byPattern := inputs.OwnerBy(f.cfg.Owner, r.Path); !byPattern {
		r.Owner = cmp.Or(f.places[r.Path].owner, f.places[r.Path].name, r.Owner)
	}
	held, _ := f.texts.LoadAndDelete(r)
	if t, solved := held.(texts); solved {
		f.send(message{testCase: f.newCase(r, t)})
	} else {
		f.send(message{result: r})
	}
}

func (f *feeder) newCase(r *record.Result, t texts) *testCase {
	c := &testCase{source: r.Source, captures: f.places[r.Path], texts: t}
	if f.group.Year != 0 {
		c.year = cmp.Or(c.year, strconv.Itoa(f.group.Year))
	}
	expected, err := f.expectedAnswers(r)
	if err != nil {
		c.warning = fmt.Sprintf("The expected answers of %s cannot be read: %v.", r.Path, err)
	}
	if !c.ours() {
		for i, text := range expected {
			if text != "" {
				c.right[i] = reference{text, record.ByExpected}
			}
		}
		return c
	}
	c.takeOurAnswers(r)
	c.builtin = r.Elapsed
	p := f.cfg.Kinds[slices.IndexFunc(f.cfg.Kinds, func(k *kind.Kind) bool { return k.Name == r.Kind })].Puzzle
	if p.Day != 0 {
		c.year, c.day = strconv.Itoa(p.Year), cmp.Or(c.day, strconv.Itoa(p.Day))
	}
	for i, text := range expected {
		if ours := c.right[i].text; text != "" && ours != "" && digitsOf(text) != digitsOf(ours) {
			c.warning = fmt.Sprintf("For part %d of %s, %s is expected, but our answer %s was used.", i+1, r.Path, text, ours)
		}
	}
	return c
}

// digitsOf passes over how a spreadsheet groups them.
func digitsOf(number string) string {
	return string(slices.DeleteFunc([]byte(number), func(c byte) bool { return c < '0' || c > '9' }))
}

func (c *testCase) takeOurAnswers(r *record.Result) {
	for i, p := range r.Parts() {
		if p.Answer == nil {
			c.unsolved[i] = p.Outcome
		} else {
			c.right[i] = reference{p.String(), record.ByBuiltin}
		}
	}
}

func (f *feeder) expectedAnswers(r *record.Result) (inputs.TextAnswers, error) {
	if f.group.Expect != nil {
		if answers, ok := f.group.Expect.LookupText(inputs.File{Path: r.Path, Job: r.Job}); ok {
			return answers, nil
		}
	}
	// The pipeline has looked beside an input of our own kinds already.
	if r.Path == inputs.Stdin || r.Kind != "" && !r.Wrong() {
		return inputs.TextAnswers{}, nil
	}
	return inputs.TextAnswersBeside(f.ctx, r.Path)
}
