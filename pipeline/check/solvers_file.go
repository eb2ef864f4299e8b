package check

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/inputs/text"
)

type solversFile struct {
	Year    int           `toml:"year"`
	Inputs  *string       `toml:"inputs"`
	Solvers []solverTable `toml:"solver"`
}

type solverTable struct {
	Name         string `toml:"name"`
	Files        string `toml:"files"`
	Except       string `toml:"except"`
	Dir          string `toml:"dir"`
	Build        string `toml:"build"`
	Run          string `toml:"run"`
	InputName    string `toml:"input_name"`
	FinalNewline *bool  `toml:"final_newline"`
	Answer       string `toml:"answer"`
	Time         string `toml:"time"`
	Year         int    `toml:"year"`
	Day          int    `toml:"day"`
	Part         int    `toml:"part"`
}

const knownKeys = "above the first table stand year and inputs; a [[solver]] has name, files, except, dir, build, run, input_name, final_newline, answer, time, year, day and part"

// A keyError is a mistake in the value of a key.
type keyError struct {
	key string
	error
}

func readSolversFile(ctx context.Context, path string, defaults recipe) (*roster, error) {
	if path == inputs.Stdin {
		return nil, errors.New("the solvers must be in a file, since their paths start from it")
	}
	data, err := inputs.ReadFile(ctx, path)
	if err != nil {
		return nil, err
	}
	defaults.home = resolve(defaults.home, filepath.Dir(path))
	return parseSolversFile(text.Spaced(data), filepath.Dir(path), defaults)
}

// parseSolversFile takes the file's folder both as it was given, for the inputs' paths, and as the default home.
func parseSolversFile(data []byte, dir string, defaults recipe) (*roster, error) {
	const maxSize = 64 << 10 // the decoder's time grows with the square of it
	if len(data) > maxSize {
		return nil, fmt.Errorf("a solvers file may have at most %d KiB; find many solvers with a pattern of files", maxSize>>10)
	}
	var file solversFile
	if err := toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(&file); err != nil {
		return nil, placeSyntax(err)
	}
	if file.Year < 0 {
		return nil, placeKey(data, -1, keyError{"year", errors.New("there is no such year")})
	}
	r := &roster{year: file.Year}
	if file.Inputs != nil {
		var err error
		r.inputs, err = newPattern(dir, *file.Inputs)
		if err != nil {
			return nil, placeKey(data, -1, keyError{"inputs", err})
		}
	}
	for i, table := range file.Solvers {
		solvers, err := table.solvers(defaults)
		if err != nil {
			return nil, placeKey(data, i, err)
		}
		r.solvers = append(r.solvers, solvers...)
	}
	return r, nil
}

func placeSyntax(err error) error {
	place := func(at *toml.DecodeError, cause error) error {
		line, column := at.Position()
		return &text.Error{Line: line, Column: column, Cause: cause}
	}
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		first := &unknown.Errors[0]
		return place(first, fmt.Errorf("unknown key %s; %s", text.Quote(strings.Join(first.Key(), ".")), knownKeys))
	}
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		cause, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), "toml: "), " into struct field")
		return place(syntax, errors.New(strings.Replace(cause, "cannot decode TOML", "this key cannot be a TOML", 1)))
	}
	return err
}

// placeKey puts an error at its key in the given [[solver]], or at that table's heading. Table -1 is the top level.
func placeKey(data []byte, table int, err error) error {
	mistake, _ := errors.AsType[keyError](err)
	var parser unstable.Parser
	parser.Reset(data)
	at, offset := -1, 0
	for parser.NextExpression() {
		expression := parser.Expression()
		parts := expression.Key()
		parts.Next()
		heading := expression.Kind == unstable.ArrayTable
		if heading {
			at++
		}
		if at == table && (heading || strings.EqualFold(string(parts.Node().Data), mistake.key)) {
			offset = int(parts.Node().Raw.Offset)
		}
	}
	lineStart := bytes.LastIndexByte(data[:offset], '\n') + 1
	return &text.Error{Line: bytes.Count(data[:offset], []byte{'\n'}) + 1, Column: offset - lineStart + 1, Cause: err}
}

// recipe is the table's own, before any pattern has been matched.
func (t *solverTable) recipe(r recipe) (_ recipe, err error) {
	r.runLine, r.buildLine = t.Run, t.Build
	r.inputName = cmp.Or(t.InputName, r.inputName)
	if t.FinalNewline != nil {
		r.finalNewline = *t.FinalNewline
	}
	switch {
	case strings.TrimSpace(t.Run) == "":
		return r, keyError{"run", errors.New("a solver needs a command to run")}
	case t.InputName != "" && !filepath.IsLocal(t.InputName):
		return r, keyError{"input_name", errInputName}
	case t.Part < 0 || t.Part > 2:
		return r, keyError{"part", errors.New("the part must be 1 or 2")}
	case t.Day < 0 || t.Day > 99:
		return r, keyError{"day", errors.New("there is no such day")}
	case !doublestar.ValidatePattern(t.Except):
		return r, keyError{"except", errors.New("this is not a valid glob")}
	}
	if t.Answer != "" {
		r.answer, err = regexp.Compile(t.Answer)
		if err != nil {
			return r, keyError{"answer", err}
		}
	}
	if t.Time != "" {
		r.clock, err = regexp.Compile(t.Time)
		if err == nil && r.clock.NumSubexp() == 0 {
			err = errTimeGroup
		}
		if err != nil {
			return r, keyError{"time", err}
		}
	}
	return r, nil
}

// matches are the table's files, or else the folders that its dir finds, or else one that says nothing.
func (t *solverTable) matches(home string) ([]found, error) {
	key, given := "files", t.Files
	if given == "" {
		key, given = "dir", t.Dir
	}
	if given == "" || key == "dir" && !strings.ContainsAny(given, "{*?") {
		return []found{{}}, nil
	}
	p, err := newPattern(home, given)
	if err != nil {
		return nil, keyError{key, err}
	}
	list, err := p.find(key == "dir")
	list = slices.DeleteFunc(list, func(f found) bool {
		below, _ := filepath.Rel(home, f.path) // if there is none, the name is still tried
		return doublestar.MatchUnvalidated(t.Except, filepath.Base(f.path)) || doublestar.MatchUnvalidated(t.Except, filepath.ToSlash(below))
	})
	if len(list) == 0 {
		return nil, keyError{key, cmp.Or(err, fmt.Errorf("nothing matches %s", text.Quote(given)))}
	}
	return list, nil
}

func (t *solverTable) solvers(defaults recipe) (solvers []*solver, err error) {
	shared, err := t.recipe(defaults)
	if err != nil {
		return nil, err
	}
	matches, err := t.matches(shared.home)
	if err != nil {
		return nil, err
	}
	for _, match := range matches {
		r, err := t.fillIn(shared, match)
		if err != nil {
			return nil, err
		}
		b, err := newBuild(r)
		if err != nil {
			return nil, keyError{"build", err}
		}
		for _, each := range forParts(r) {
			s, err := newSolver(each)
			if err != nil {
				if _, placed := errors.AsType[keyError](err); placed {
					return nil, err
				}
				return nil, keyError{"run", err}
			}
			s.fromFile, s.build = true, b
			solvers = append(solvers, s)
		}
	}
	return solvers, nil
}

// fillIn makes the recipe of one match.
func (t *solverTable) fillIn(r recipe, match found) (_ recipe, err error) {
	given := func(n int) string { return strings.TrimPrefix(strconv.Itoa(n), "0") }
	r.year = cmp.Or(match.year, given(t.Year))
	r.day = cmp.Or(match.day, given(t.Day))
	r.part = cmp.Or(match.part, given(t.Part))
	r.name = cmp.Or(match.name, match.owner)
	known := r.captures
	known.owner = match.owner
	dir, err := known.fill(t.Dir)
	switch {
	case t.Files == "" && match.path != "":
		r.dir = match.path // dir is the pattern
	case err != nil:
		return r, keyError{"dir", err}
	case dir != "":
		r.dir = resolve(r.home, dir)
	}
	if t.Files != "" {
		r.file = match.path
	}
	name, err := known.fill(t.Name)
	if err != nil {
		return r, keyError{"name", err}
	}
	r.name = cmp.Or(name, r.name, r.below(match.path))
	return r, nil
}

func (c *captures) fill(template string) (string, error) {
	for _, name := range namesIn(template) {
		if field := c.field(name); field == nil || *field == "" {
			return "", fmt.Errorf("{%s} is not captured by the solver's pattern", name)
		}
	}
	return expand(template, func(name string) string { return *c.field(name) }), nil
}
