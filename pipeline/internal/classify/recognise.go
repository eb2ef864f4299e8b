package classify

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/internal/budget"
	"github.com/puzzlebatch/batch/pipeline/kind"
)

// Rules say what a run takes.
type Rules struct {
	Kinds       []*kind.Kind
	Forced      string // the name of the kind that every file is taken for, if any
	Only        string // the name of the only kind that is solved, if any
	PuzzlesOnly bool
	// DayOf, if set, gives the year and the day that a path names. Every text is then a puzzle.
	DayOf  func(path string) (year, day int)
	Finder *inputs.Finder
	Guard  *inputs.Guard
	// NoLoading, if set, is the answer to a scenario that names another file.
	NoLoading error

	MaxFileSize, MaxCells, MaxSweep int64
}

// A Classifier applies [Rules]. It is safe for concurrent use.
type Classifier struct {
	rules   Rules
	forms   []form // in the order in which they are offered a file
	forced  bool
	unknown error
}

type form struct {
	kind.Form
	kind *kind.Kind
}

const (
	errUnwanted kind.Other = "not of a kind that this run takes"
	errAnswers  kind.Other = "a file of expected answers, not an input"
)

// New returns a classifier. A forced kind must be among the kinds.
func New(rules Rules) *Classifier {
	c := &Classifier{rules: rules, forced: rules.Forced != "", unknown: noneOf(rules.Kinds)}
	for _, k := range rules.Kinds {
		if c.forced && k.Name != rules.Forced {
			continue
		}
		for _, f := range k.Forms {
			c.forms = append(c.forms, form{c.forItsDay(f, k.Puzzle), k})
		}
	}
	if c.forced {
		c.forms[len(c.forms)-1].MayBe = func(string, []byte) bool { return true }
	}
	return c
}

// forItsDay keeps a form from the files whose paths say that they are of another puzzle.
func (c *Classifier) forItsDay(f kind.Form, own *kind.Puzzle) kind.Form {
	if c.rules.DayOf == nil || own == nil || own.Day == 0 {
		return f
	}
	mayBe := f.MayBe
	f.MayBe = func(path string, head []byte) bool {
		year, day := c.rules.DayOf(path)
		sameDay := day == own.Day && (year == 0 || year == own.Year)
		return (day == 0 || sameDay) && mayBe(path, head)
	}
	return f
}

func (c *Classifier) wants(k *kind.Kind) bool {
	return (c.rules.Only == "" || c.rules.Only == k.Name) && (!c.rules.PuzzlesOnly || k.Puzzle != nil)
}

// noneOf lists the forms: the latest puzzle first, and those that several kinds share last.
func noneOf(kinds []*kind.Kind) kind.Other {
	year := func(k *kind.Kind) int { return cmp.Or(k.Puzzle, new(kind.Puzzle)).Year }
	var names []string
	for _, k := range slices.SortedStableFunc(slices.Values(kinds), func(a, b *kind.Kind) int { return year(b) - year(a) }) {
		for _, f := range k.Forms {
			what := cmp.Or(f.What, "an input of "+k.Name)
			names = append(slices.DeleteFunc(names, func(name string) bool { return name == what }), what)
		}
	}
	list := names[len(names)-1]
	if len(names) > 1 {
		list = strings.Join(names[:len(names)-1], ", ") + " or " + list
	}
	return kind.Other("not " + list + "; if it should be, name its kind with --kind to see the fault")
}

// other is the finding for a file that no form takes.
func (c *Classifier) other(path string) Finding {
	if inputs.IsAnswerFile(filepath.Base(path)) {
		return Finding{Nature: Other, Err: errAnswers}
	}
	return Finding{Nature: Other, Err: c.unknown}
}

// headOf is how much of a text is used to rule a form out.
func headOf(text []byte) []byte { return text[:min(len(text), 64<<10)] }

// Glance says by its head alone whether a file may be an input, and whether it may be a sweep.
func (c *Classifier) Glance(path string, source *inputs.Source) (input, sweep bool) {
	if source.Err != nil {
		return false, false
	}
	input = c.rules.DayOf != nil
	for _, f := range c.forms {
		if (f.Sweeps || !input) && f.MayBe(path, headOf(source.Head)) {
			input, sweep = true, sweep || f.Sweeps
		}
	}
	return input, sweep
}

// Recognise offers a file to each form in turn. It reads on only if one of them may take it.
func (c *Classifier) Recognise(ctx context.Context, path string, source *inputs.Source, account kind.Budget) Finding {
	if source.Err != nil {
		return unreadable(source.Err)
	}
	first := slices.IndexFunc(c.forms, func(f form) bool { return f.MayBe(path, headOf(source.Head)) })
	if first < 0 && c.rules.DayOf == nil {
		if cause := source.Diagnose(); cause != nil {
			return unreadable(cause)
		}
		return c.other(path)
	}
	content, err := source.Read(ctx, account)
	if err == nil {
		err = inputs.Diagnose(content.Text)
	}
	if err != nil {
		return unreadable(err)
	}
	in := kind.Input{
		Path: path, Text: content.Text, Forced: c.forced,
		MaxCells: c.rules.MaxCells, MaxSweep: c.rules.MaxSweep, Budget: account,
		Load: func(ctx context.Context, name string) ([]byte, error) { return c.load(ctx, path, name, account) },
	}
	finding := c.other(path)
	if first >= 0 {
		finding = c.offer(ctx, in, c.forms[first:])
	}
	if c.rules.DayOf != nil && finding.Nature != Input && finding.Nature != Damaged {
		finding = c.ofAnyDay(finding, content.Text)
	}
	finding.Raw, finding.Size = content.Raw, int64(len(content.Text))
	return finding
}

// ofAnyDay is for a text that no kind has taken.
func (c *Classifier) ofAnyDay(refusal Finding, text []byte) Finding {
	switch {
	case c.rules.Only == "" && !c.forced:
		return Finding{Nature: AnyDay, Text: text}
	case refusal.Nature == Quoted:
		return refusal
	}
	return Finding{Nature: Unwanted, Err: errUnwanted}
}

func unreadable(err error) Finding {
	if _, named := errors.AsType[inputs.NotInput](err); named {
		return Finding{Nature: StandIn, Err: err}
	}
	return Finding{Nature: Damaged, Err: err}
}

// offer stops at the form that takes the text, whole or damaged. The first is known not to be ruled out.
func (c *Classifier) offer(ctx context.Context, in kind.Input, forms []form) Finding {
	best := c.other(in.Path)
	for i, f := range forms {
		if i > 0 && !f.MayBe(in.Path, headOf(in.Text)) {
			continue
		}
		finding := c.open(ctx, in, f)
		if finding.Nature == Input || finding.Nature == Damaged {
			return finding
		}
		if best.Nature != Quoted && finding.Err != nil {
			best = finding
		}
	}
	return best
}

// open returns the zero Finding for a text that is nothing like the form after all.
func (c *Classifier) open(ctx context.Context, in kind.Input, f form) Finding {
	if !c.wants(f.kind) {
		return Finding{Nature: Unwanted, Err: errUnwanted}
	}
	work, err := f.Open(ctx, in)
	if err == nil {
		return Finding{Nature: Input, Kind: f.kind, Work: work}
	}
	_, other := errors.AsType[kind.Other](err)
	switch {
	case c.forced, ctx.Err() != nil, budget.IsLimit(err):
	case other:
		return Finding{Nature: Other, Err: err}
	case f.Resembles != nil && !f.Resembles(in.Path, in.Text):
		return Finding{}
	case errors.Is(err, text.ErrQuoted):
		return Finding{Nature: Quoted, Kind: f.kind, Err: err}
	}
	return Finding{Nature: Damaged, Kind: f.kind, Err: err}
}

// load reads a file that the one at path names.
func (c *Classifier) load(ctx context.Context, path, name string, account kind.Budget) ([]byte, error) {
	if c.rules.NoLoading != nil {
		return nil, c.rules.NoLoading
	}
	reader := inputs.Reader{MaxSize: c.rules.MaxFileSize}
	named := filepath.Join(filepath.Dir(path), filepath.FromSlash(name))
	c.rules.Guard.Protect(named)
	source := reader.Open(ctx, inputs.File{Path: named})
	defer source.Close()
	content, err := source.Read(ctx, account)
	if err != nil {
		return nil, err
	}
	return content.Text, inputs.Diagnose(content.Text)
}
