package record

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/buger/jsonparser"
	"github.com/zeebo/xxh3"
)

// A Hash is a 128-bit XXH3 digest. The zero value means none.
type Hash [16]byte

// HashOf hashes data.
func HashOf(data []byte) Hash { return xxh3.Hash128(data).Bytes() }

func (h Hash) String() string {
	if h == (Hash{}) {
		return ""
	}
	return hex.EncodeToString(h[:])
}

// MarshalText writes h in hexadecimal.
func (h Hash) MarshalText() ([]byte, error) { return []byte(h.String()), nil }

// UnmarshalText reads 32 hexadecimal digits. Any other text is hashed, which
// keeps equal digests equal whatever their form.
func (h *Hash) UnmarshalText(text []byte) error {
	if decoded, err := hex.AppendDecode(h[:0], text); err != nil || len(decoded) != len(h) && len(text) > 0 {
		*h = HashOf(text)
	}
	return nil
}

// A Shard is share Index, from 0, of Count. The zero value is the whole.
type Shard struct{ Index, Count int }

// Has reports whether a job belongs to this share. The hash is part of the
// format: machines that run different releases must agree on it.
func (s Shard) Has(job string) bool {
	return s.Count <= 1 || xxh3.HashString(job)%uint64(s.Count) == uint64(s.Index)
}

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, max(s.Count, 1)) }

// MarshalText writes I/N.
func (s Shard) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads I/N.
func (s *Shard) UnmarshalText(text []byte) error {
	index, count, _ := strings.Cut(string(text), "/")
	var indexErr, countErr error
	s.Index, indexErr = strconv.Atoi(index)
	s.Count, countErr = strconv.Atoi(count)
	if indexErr != nil || countErr != nil || s.Index < 0 || s.Index >= s.Count {
		return errors.New("a shard is I/N, with I from 0 to N-1")
	}
	return nil
}

// A Param is one setting of a simulation, or one of its [Figures].
type Param struct {
	Name, Value string
	Number      bool // Value is a JSON number, not text
}

// Params are a simulation's settings, in a fixed order.
type Params []Param

// String joins the settings as name=value, parted by commas.
func (ps Params) String() string {
	pairs := make([]string, len(ps))
	for i, p := range ps {
		pairs[i] = p.Name + "=" + p.Value
	}
	return strings.Join(pairs, ",")
}

// MarshalJSON writes an object, in order.
func (ps Params) MarshalJSON() ([]byte, error) { return ps.appendJSON(make([]byte, 0, 128)), nil }

func (ps Params) appendJSON(b []byte) []byte {
	b = append(b, '{')
	for i, p := range ps {
		if i > 0 {
			b = append(b, ',')
		}
		b = append(appendString(b, p.Name), ':')
		b = p.appendValue(b)
	}
	return append(b, '}')
}

func (p Param) appendValue(b []byte) []byte {
	if p.Number {
		return append(b, p.Value...)
	}
	return appendString(b, p.Value)
}

func appendString(b []byte, s string) []byte {
	for i := range len(s) {
		// Nearly all is words, which need no escape and so no copy.
		if c := s[i]; c < '\'' || c == '<' || c == '>' || c == '\\' || c > 'z' {
			quoted, _ := json.Marshal(s) //nolint:errchkjson // a string always marshals
			return append(b, quoted...)
		}
	}
	return append(append(append(b, '"'), s...), '"')
}

// UnmarshalJSON reads an object, keeping its order. A value that is neither a number nor text is kept as its JSON.
func (ps *Params) UnmarshalJSON(data []byte) error {
	if !bytes.HasPrefix(data, []byte("{")) {
		return nil
	}
	// All the names and values share one allocation.
	var texts strings.Builder
	texts.Grow(len(data))
	keep := func(text []byte) string {
		texts.Write(text)
		return texts.String()[texts.Len()-len(text):]
	}
	*ps = slices.Grow(*ps, bytes.Count(data, []byte{':'}))
	return jsonparser.ObjectEach(data, func(name, value []byte, sort jsonparser.ValueType, _ int) (err error) {
		switch {
		case sort == jsonparser.String:
			value, err = jsonparser.Unescape(value, nil)
		case len(value) > 1 && !json.Valid(value): // a number's text is written out again as it is
			err = fmt.Errorf("%q is not valid JSON", value)
		}
		*ps = append(*ps, Param{Name: keep(name), Value: keep(value), Number: sort == jsonparser.Number})
		return err
	})
}
