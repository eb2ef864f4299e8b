package record

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/goccy/go-json/jsontext"
)

// A Param is one setting of a simulation, or one of its [Figures].
type Param struct {
	Name, Value string
	Number      bool // Value is a JSON number, not text
}

// Params are a simulation's settings, in a fixed order.
type Params []Param

// String joins the settings as name=value, separated by commas.
func (ps Params) String() string {
	pairs := make([]string, len(ps))
	for i, p := range ps {
		pairs[i] = p.Name + "=" + p.Value
	}
	return strings.Join(pairs, ",")
}

// MarshalJSON writes an object, in order.
func (ps Params) MarshalJSON() ([]byte, error) {
	members := make([][]byte, len(ps))
	for i, p := range ps {
		members[i] = fmt.Appendf(nil, "%s:%s", marshal(p.Name), p.json())
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(members, []byte{','})), nil
}

func (p Param) json() []byte {
	if p.Number {
		return []byte(p.Value)
	}
	return marshal(p.Value)
}

// Nearly every record of a sweep has params, so their decoders are reused.
var decoders = sync.Pool{New: func() any { return new(jsontext.Decoder) }}

// UnmarshalJSON reads an object, keeping its order. A value that is neither a number nor text is kept as its JSON.
func (ps *Params) UnmarshalJSON(data []byte) error {
	in := decoders.Get().(*jsontext.Decoder)
	defer decoders.Put(in)
	in.Reset(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	if open, err := in.ReadToken(); open.Kind() != '{' {
		return err
	}
	*ps = slices.Grow(*ps, bytes.Count(data, []byte{':'}))
	source := string(data) // the names and values share this one allocation
	for in.PeekKind() != '}' {
		name, _, err := readValue(in, source)
		if err != nil {
			return err
		}
		value, kind, err := readValue(in, source)
		if err != nil {
			return err
		}
		*ps = append(*ps, Param{Name: name, Value: value, Number: kind == '0'})
	}
	return nil
}

// readValue returns a string's text, or any other value's JSON. source is the whole input of the decoder.
func readValue(in *jsontext.Decoder, source string) (string, jsontext.Kind, error) {
	value, err := in.ReadValue()
	end := int(in.InputOffset())
	start := end - len(value)
	switch kind := value.Kind(); {
	case kind != '"':
		return source[start:end], kind, err
	case bytes.IndexByte(value, '\\') < 0:
		return source[start+1 : end-1], kind, nil
	default:
		text, _ := jsontext.AppendUnquote(nil, value) // it replaces invalid UTF-8, and the decoder has checked the rest
		return string(text), kind, nil
	}
}
