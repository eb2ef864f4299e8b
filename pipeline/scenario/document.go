package scenario

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/puzzlebatch/batch/inputs/text"
)

// These are far above any scenario, and bound the TOML parser's time.
const maxSize, maxKeys = 16 << 20, 10_000

const sweepPrefix = "sweep."

// A value is whatever TOML decodes to: a string, a number, a list or a table.
type value = any

// A document is a TOML file flattened to dotted, lower-case names, such as "sweep.birth.2".
type document struct {
	data    []byte
	values  map[string]value
	offsets map[string]int
	ignored int
}

var (
	modelLine = regexp.MustCompile(`(?im)^[ \t]*["']?model["']?[ \t]*=[ \t]*["'“‘]?(\w+)["'”’]?[ \t]*(#.*)?$`)
	firstWord = regexp.MustCompile(`^\w{1,20}`)
	tomlLine  = regexp.MustCompile(`^([#\[\]{}\d]|["']?[\w.-]+["']?\s*=)`)
)

// ModelOf returns the model that the head of a file names, if it names any.
func ModelOf(head []byte) string {
	if !bytes.Contains(head, []byte("odel")) && !bytes.Contains(head, []byte("ODEL")) {
		return ""
	}
	for line := range text.Lines(head) {
		if _, ok := text.CutPrefixFold(bytes.TrimLeft(line.Text, `"'`), "model"); !ok {
			continue
		}
		if found := modelLine.FindSubmatch(text.Spaced(line.Text)); found != nil {
			return strings.ToLower(string(found[1]))
		}
	}
	return ""
}

// Resembles reports whether data that [Parse] refused is a faulty scenario, and
// not a program or a page that quotes one.
func Resembles(data []byte) bool {
	if _, err := parseDocument(data); err == nil {
		return true
	}
	var own, others int
	for line := range text.Lines(data[:min(len(data), maxSize)]) {
		switch {
		case line.Blank():
		case text.IsFence(line.Text) || text.LooksLikeCode(line.Text) && !tomlLine.Match(line.Text) || line.Text[len(line.Text)-1] == ')':
			return false
		case tomlLine.Match(text.Spaced(line.Text)):
			own++
		default:
			others++
		}
	}
	return own >= others
}

func parseDocument(data []byte) (*document, error) {
	if len(data) > maxSize || bytes.Count(data, []byte{'='}) > maxKeys {
		return nil, fmt.Errorf("the scenario is past the limit of %d MiB or %d keys", maxSize>>20, maxKeys)
	}
	d, err := parseTOML(text.Spaced(data))
	if err != nil && bytes.ContainsAny(data, "“”‘’") {
		return parseTOML(straightQuotes(text.Spaced(data)))
	}
	return d, err
}

func parseTOML(data []byte) (*document, error) {
	d := &document{values: map[string]value{}, offsets: map[string]int{}}
	d.data, d.ignored = blankMargins(data)
	var tree map[string]value
	if err := toml.Unmarshal(d.data, &tree); err != nil {
		cause := errors.New(strings.TrimPrefix(err.Error(), "toml: "))
		if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, column := syntax.Position()
			return nil, &text.Error{Line: line, Column: column, Cause: cause}
		}
		return nil, cause
	}
	d.locateKeys()
	return d, d.flatten("", tree)
}

// straightQuotes undoes what chat windows and word processors do.
func straightQuotes(data []byte) []byte {
	return []byte(strings.NewReplacer("“", `"`, "”", `"`, "‘", "'", "’", "'").Replace(string(data)))
}

// blankMargins overwrites a title or a fence above and below with spaces, so that positions stay right.
func blankMargins(data []byte) (_ []byte, ignored int) {
	lines := slices.Collect(text.Lines(data))
	for range 2 {
		var margin text.Margin
		for _, line := range lines {
			if line.Blank() || line.Text[0] == '#' {
				continue
			}
			if margin.Add(line); startsLikeKey(line) || bytes.ContainsAny(line.Text, "=[]{}") || margin.Err() != nil {
				break
			}
			copy(line.Raw, bytes.Repeat([]byte{' '}, len(line.Raw)))
			ignored++
		}
		slices.Reverse(lines)
	}
	return data, ignored
}

// startsLikeKey keeps a setting that lacks its '=' from being passed over as a note.
func startsLikeKey(line text.Line) bool {
	word := strings.ToLower(string(firstWord.Find(line.Text)))
	return word != "" && word[0] <= '9' || len(word) >= 4 && slices.ContainsFunc(keys, func(k *key) bool {
		name, _, _ := strings.Cut(k.name, ".")
		return levenshtein.ComputeDistance(word, name) <= len(name)/4
	})
}

// flatten keeps as values the tables that are ranges, and all lists.
func (d *document) flatten(prefix string, table map[string]value) error {
	for _, key := range slices.Sorted(maps.Keys(table)) {
		name, v := prefix+strings.ToLower(key), table[key]
		inner, isTable := v.(map[string]value)
		holdsKeys := prefix == "" || name == sweepPrefix+"birth" || name == sweepPrefix+"survival"
		switch _, twice := d.values[name]; {
		case isTable && holdsKeys && (len(inner) > 0 || name == "sweep" || name == "birth" || name == "survival"):
			if err := d.flatten(name+".", inner); err != nil {
				return err
			}
		case twice:
			return d.fault(name, fmt.Errorf("%s is given twice", text.Quote(name)))
		default:
			d.values[name] = v
		}
	}
	return nil
}

// locateKeys notes where each key and table first stands. The decoder keeps no positions.
func (d *document) locateKeys() {
	var parser unstable.Parser
	table := ""
	for parser.Reset(d.data); parser.NextExpression(); {
		expression := parser.Expression()
		name := table
		if expression.Kind != unstable.KeyValue {
			name = ""
		}
		for parts := expression.Key(); parts.Next(); {
			name += strings.ToLower(string(parts.Node().Data))
			if _, seen := d.offsets[name]; !seen {
				d.offsets[name] = int(parts.Node().Raw.Offset)
			}
			name += "."
		}
		if expression.Kind != unstable.KeyValue {
			table = name
		}
	}
}

// offset is that of the key, or of the nearest table around it.
func (d *document) offset(name string) (int, bool) {
	for {
		offset, ok := d.offsets[name]
		dot := strings.LastIndexByte(name, '.')
		if ok || dot < 0 {
			return offset, ok
		}
		name = name[:dot]
	}
}

// names lists the keys in the file's order.
func (d *document) names() []string {
	return slices.SortedFunc(maps.Keys(d.values), func(a, b string) int {
		offsetA, _ := d.offset(a)
		offsetB, _ := d.offset(b)
		return cmp.Or(cmp.Compare(offsetA, offsetB), cmp.Compare(a, b))
	})
}

// fault places an error at a key, if the file has it.
func (d *document) fault(name string, err error) error {
	offset, ok := d.offset(name)
	if !ok {
		return err
	}
	before := d.data[:offset]
	line := text.LineAt(d.data, bytes.LastIndexByte(before, '\n')+1, bytes.Count(before, []byte{'\n'})+1)
	return line.Errorf(offset-line.Start-line.Indent, "%w", err)
}
