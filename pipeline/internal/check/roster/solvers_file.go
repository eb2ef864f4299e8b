package roster

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/internal/check/solver"
	"github.com/puzzlebatch/batch/pipeline/internal/paths"
)

type solversFile struct {
	Year     int           `toml:"year"`
	Inputs   any           `toml:"inputs"` // a string or a list
	Answers  *string       `toml:"answers"`
	Examples *string       `toml:"examples"`
	Solvers  []solverTable `toml:"solver"`
	commonKeys
}

const knownKeys = "the top of the file takes inputs, answers and examples; a [[solver]] takes name and files; " +
	"both take except, dir, leave_out, also_copy, build, run, depends, env, needs, language, timeout, memory, input_name, final_newline, raw, own_input, answer, time, year, day and part"

func (r *Roster) addFile(ctx context.Context, path string, defaults solver.Recipe) error {
	if path == inputs.Stdin {
		return errors.New("-: a solvers file cannot come from standard input, because its paths are relative to its directory")
	}
	data, err := inputs.ReadFile(ctx, path)
	if err == nil {
		err = r.add(text.Spaced(data), &Tree{Dir: filepath.Dir(path), File: path}, defaults)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// add reads a solvers file into its tree, and takes its solvers.
func (r *Roster) add(data []byte, tree *Tree, defaults solver.Recipe) error {
	defaults.Home = paths.Resolve(defaults.Home, tree.Dir)
	const maxSize = 64 << 10 // the decoder's time grows with the square of it
	if len(data) > maxSize {
		return fmt.Errorf("a solvers file may have at most %d KiB; find many solvers with a pattern of files", maxSize>>10)
	}
	file, err := decode(data)
	if err != nil && bytes.ContainsAny(data, "“”‘’") { // from a chat window or a word processor
		data = []byte(strings.NewReplacer("“", `"`, "”", `"`, "‘", "'", "’", "'").Replace(string(data)))
		file, err = decode(data)
	}
	if err != nil {
		return err
	}
	if file.Year < 0 {
		return placeKey(data, -1, keyError("year", errors.New("there is no such year")))
	}
	tree.Year, r.Trees = file.Year, append(r.Trees, tree)
	var patterns []string
	if err = parseList("inputs", file.Inputs, &patterns); err == nil && file.Inputs != nil {
		tree.Inputs, err = newInputs(tree.Dir, patterns)
	}
	if err != nil {
		return placeKey(data, -1, keyError("inputs", err))
	}
	for _, p := range []struct {
		key     string
		given   *string
		pattern **paths.Pattern
	}{{"answers", file.Answers, &tree.Answers}, {"examples", file.Examples, &tree.Examples}} {
		if p.given == nil {
			continue
		}
		*p.pattern, err = paths.NewPattern(tree.Dir, *p.given)
		if err != nil {
			return placeKey(data, -1, keyError(p.key, err))
		}
	}
	if _, err := file.recipe(defaults); err != nil { // even if every table overrides the mistake
		return placeKey(data, -1, err)
	}
	if file.Dir == nil && isPattern(defaults) {
		file.Dir = new(relative(defaults.Home, defaults.Dir))
	}
	var all, general []*solver.Solver // the latter are from tables that name no day
	for i, table := range file.Solvers {
		table.inherit(&file.commonKeys)
		solvers, err := table.solvers(defaults)
		if err != nil {
			return placeKey(data, i, err)
		}
		if table.Day == nil {
			general = append(general, solvers...)
		} else {
			all = makeWay(all, general, solvers)
		}
		all = append(all, solvers...)
		r.excepted = append(r.excepted, valueOr(table.Except, ""))
	}
	r.Solvers = append(r.Solvers, all...)
	return nil
}

// makeWay takes the day of some special solvers away from the general ones of their names.
func makeWay(all, general, special []*solver.Solver) []*solver.Solver {
	for _, s := range special {
		for _, g := range general {
			switch {
			case g.Label != s.Label || !g.Overlaps(s) && (s.Part != "" || !g.Takes(s.Captures)):
			case g.Day == "" || g.Year == "" && s.Year != "":
				g.NotFor = append(g.NotFor, s.Captures)
			default:
				all = slices.DeleteFunc(all, func(other *solver.Solver) bool { return other == g })
			}
		}
	}
	return all
}

// decode takes keys in any letter case, but each only once.
func decode(data []byte) (file solversFile, err error) {
	if err := toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(&file); err != nil {
		return file, placeSyntax(err)
	}
	var top map[string]any
	if err := toml.Unmarshal(data, &top); err != nil {
		return file, placeSyntax(err)
	}
	if err := findTwice(top); err != nil {
		return file, placeKey(data, -1, err)
	}
	for _, value := range top {
		tables, _ := value.([]any) // the solvers are the only list of tables
		for i, table := range tables {
			keys, _ := table.(map[string]any)
			if err := findTwice(keys); err != nil {
				return file, placeKey(data, i, err)
			}
		}
	}
	return file, nil
}

func findTwice(table map[string]any) error {
	seen := map[string]bool{}
	for _, key := range slices.Sorted(maps.Keys(table)) {
		key = strings.ToLower(key)
		if seen[key] {
			return keyError(key, fmt.Errorf("%s is given twice", text.Quote(key)))
		}
		seen[key] = true
	}
	return nil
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

// placeKey puts an error at its key in the given [[solver]], or else at that key's default, or at the table's heading.
// Table -1 is the top level.
func placeKey(data []byte, table int, err error) error {
	mistake, _ := errors.AsType[solver.KeyError](err)
	var parser unstable.Parser
	parser.Reset(data)
	at, offset, hasKey := -1, 0, false
	for parser.NextExpression() {
		expression := parser.Expression()
		parts := expression.Key()
		parts.Next()
		heading := expression.Kind == unstable.ArrayTable
		if heading {
			at++
		}
		isKey := (at == table || at == -1) && strings.EqualFold(string(parts.Node().Data), mistake.Key)
		if isKey || at == table && heading && !hasKey {
			offset, hasKey = int(parts.Node().Raw.Offset), isKey
		}
	}
	lineStart := bytes.LastIndexByte(data[:offset], '\n') + 1
	return &text.Error{Line: bytes.Count(data[:offset], []byte{'\n'}) + 1, Column: offset - lineStart + 1, Cause: err}
}
