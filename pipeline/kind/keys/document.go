package keys

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/puzzlebatch/batch/inputs/text"
)

// maxSize is far above any scenario.
const maxSize = 16 << 20

const (
	sweepTable  = "sweep"
	sweepPrefix = sweepTable + "."
)

// A Document is a TOML file, flattened to dotted names in lower case such as "sweep.birth.2".
type Document struct {
	Model        string // in lower case; empty if its top level names none
	IgnoredLines int

	family  Family
	data    []byte
	values  map[string]Value
	offsets map[string]int

	caseOffsets []caseOffsets
}

// Read parses a text. hold, if not nil, is first asked for the memory that this takes.
func (f Family) Read(data []byte, hold func(bytes int64) error) (*Document, error) {
	if len(data) > maxSize {
		return nil, fmt.Errorf("the scenario is past the limit of %d MiB", maxSize>>20)
	}
	if hold != nil {
		if err := hold(parsingMemory(data)); err != nil {
			return nil, err
		}
	}
	d, err := f.parse(text.Spaced(data))
	if err != nil && bytes.ContainsAny(data, "“”‘’") {
		return f.parse(straightQuotes(text.Spaced(data)))
	}
	return d, err
}

// parsingMemory goes by the marks that start a value or a line, each of which costs the parser a node. A table also costs a map.
func parsingMemory(data []byte) int64 {
	const copies, perMark, perTable = 4, 160, 800
	var marks int64
	for _, mark := range []byte(",[{=.\n") {
		marks += int64(bytes.Count(data, []byte{mark}))
	}
	tables := int64(bytes.Count(data, []byte("{")) + bytes.Count(data, []byte("[[")))
	return copies*int64(len(data)) + perMark*marks + perTable*tables
}

// forgetValues keeps only which names the file gives, and says about how many
// bytes that frees. The settings that were made from the values take far less.
func (d *Document) forgetValues() (bytes int64) {
	for name := range d.values {
		d.values[name] = true
	}
	if d.caseOffsets != nil {
		return 0 // each case has settings of its own
	}
	return parsingMemory(d.data) / 8 * 7
}

// straightQuotes undoes what chat windows and word processors do.
func straightQuotes(data []byte) []byte {
	return []byte(strings.NewReplacer("“", `"`, "”", `"`, "‘", "'", "’", "'").Replace(string(data)))
}

func (f Family) parse(data []byte) (*Document, error) {
	d := &Document{family: f, data: data, values: map[string]Value{}, offsets: map[string]int{}}
	d.blankMargins()
	if err := d.survey(); err != nil {
		return nil, err
	}
	var tree map[string]Value
	if err := toml.Unmarshal(d.data, &tree); err != nil {
		return nil, syntaxError(err)
	}
	if err := d.flatten("", tree); err != nil {
		return nil, err
	}
	model, _ := d.values["model"].(string)
	d.Model = strings.ToLower(model)
	return d, nil
}

func syntaxError(err error) error {
	cause := errors.New(strings.TrimPrefix(err.Error(), "toml: "))
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := syntax.Position()
		return &text.Error{Line: line, Column: column, Cause: cause}
	}
	return cause
}

// blankMargins overwrites a title or a fence above and below with spaces, so that positions stay right.
func (d *Document) blankMargins() {
	lines := slices.Collect(text.Lines(d.data))
	d.blankMargin(lines)
	slices.Reverse(lines)
	d.blankMargin(lines)
}

func (d *Document) blankMargin(lines []text.Line) {
	var margin text.Margin
	for _, line := range lines {
		if line.Blank() || line.Text[0] == '#' {
			continue
		}
		margin.Add(line)
		if d.family.startsLikeKey(line) || bytes.ContainsAny(line.Text, "=[]{}") || margin.Err() != nil {
			return
		}
		copy(line.Raw, bytes.Repeat([]byte{' '}, len(line.Raw)))
		d.IgnoredLines++
	}
}

// flatten keeps as values the tables that are ranges, and all lists.
func (d *Document) flatten(prefix string, table map[string]Value) error {
	for _, key := range slices.Sorted(maps.Keys(table)) {
		name := prefix + strings.ToLower(key)
		if inner, isTable := table[key].(map[string]Value); isTable && d.holdsKeys(prefix, name, inner) {
			if err := d.flatten(name+".", inner); err != nil {
				return err
			}
			continue
		}
		if _, twice := d.values[name]; twice {
			return d.fault(name, fmt.Errorf("%s is given twice", text.Quote(name)))
		}
		d.values[name] = table[key]
	}
	return nil
}

// holdsKeys tells a table of keys from one that is a value. An empty table that
// nobody knows stays a value, so that it is reported.
func (d *Document) holdsKeys(prefix, name string, table map[string]Value) bool {
	switch prefix {
	case "":
		return len(table) > 0 || name == sweepTable || d.family.isTable(name)
	case sweepPrefix:
		return len(table) > 0 && d.family.isTable(strings.TrimPrefix(name, sweepPrefix))
	}
	return false
}

// offset is that of the key, or of the nearest table around it.
func (d *Document) offset(name string) (int, bool) {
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
func (d *Document) names() []string {
	return slices.SortedFunc(maps.Keys(d.values), func(a, b string) int {
		offsetA, _ := d.offset(a)
		offsetB, _ := d.offset(b)
		return cmp.Or(cmp.Compare(offsetA, offsetB), cmp.Compare(a, b))
	})
}

func (d *Document) gives(key string) bool {
	return d.values[key] != nil || d.values[sweepPrefix+key] != nil
}

// Place puts an error from [Blame] at its key, wherever the file gives that. Other errors stay as they are.
func (d *Document) Place(err error) error {
	b, ok := errors.AsType[blamed](err)
	switch {
	case !ok:
		return err
	case d.values[sweepPrefix+b.key] != nil:
		return d.fault(sweepPrefix+b.key, b.error)
	}
	return d.fault(b.key, b.error)
}

// fault places an error at a name, if the file has it.
func (d *Document) fault(name string, err error) error {
	if offset, ok := d.offset(name); ok {
		return d.faultAt(offset, err)
	}
	return err
}

func (d *Document) faultAt(offset int, err error) error {
	before := d.data[:offset]
	line := text.LineAt(d.data, bytes.LastIndexByte(before, '\n')+1, bytes.Count(before, []byte{'\n'})+1)
	return line.Errorf(offset-line.Start-line.Indent, "%w", err)
}
