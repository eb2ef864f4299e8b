// Package keys reads scenarios: TOML files that give values to the keys of a
// model, and may sweep them and list cases. A kind describes its keys as a [Model], and gets
// the form that reads such files.
package keys

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// A Value is whatever TOML decodes to: a string, an int64, a float64, a bool, a []Value or a map[string]Value.
type Value = any

// A Key is one setting that a file may give, to settings of type S.
type Key[S any] struct {
	Name     string   // in lower case; a dot makes it a key of a table
	List     bool     // it cannot be swept, as a list cannot
	Excludes []string // keys that cannot be given with it
	// Set takes a value. Its error goes on from the key's name: "must be …".
	Set func(*S, Value) error
	// Param shows the setting, and needs no name. It has no value if it does not apply.
	// It names a sweep's jobs, so different values must show differently. Nil is for a List that never shows.
	Param func(*S) record.Param

	fraction func(*S) *float64 // most are unset, and a sweep learns that sooner from this
}

func (k *Key[S]) assign(s *S, v Value) error {
	if err := k.Set(s, v); err != nil {
		return fmt.Errorf("%s %w", k.Name, err)
	}
	return nil
}

// Integer is a key for a whole number from lo to hi.
func Integer[S any](name string, lo, hi int64, field func(*S) *int64) Key[S] {
	return Key[S]{
		Name: name,
		Set: func(s *S, v Value) (err error) {
			*field(s), err = Whole(v, lo, hi)
			return err
		},
		Param: func(s *S) record.Param { return record.Int("", *field(s)) },
	}
}

// Whole reads a whole number from lo to hi.
func Whole(v Value, lo, hi int64) (int64, error) {
	n, ok := v.(int64)
	if f, isFloat := v.(float64); isFloat && f == math.Trunc(f) && math.Abs(f) <= 1<<53 {
		n, ok = int64(f), true // as in 1e6
	}
	switch {
	case ok && lo <= n && n <= hi:
		return n, nil
	case hi < math.MaxInt64:
		return 0, fmt.Errorf("must be a whole number from %d to %d", lo, hi)
	case lo > math.MinInt64:
		return 0, fmt.Errorf("must be a whole number, %d or more", lo)
	}
	return 0, errors.New("must be a whole number")
}

// Unset marks a [Fraction] that has no value.
const Unset = -1

// Fraction is a key for a number from 0 to hi.
func Fraction[S any](name string, hi float64, field func(*S) *float64) Key[S] {
	return Key[S]{
		Name: name,
		Set: func(s *S, v Value) error {
			f, ok := v.(float64)
			if n, whole := v.(int64); whole {
				f, ok = float64(n), true
			}
			if !ok || math.IsNaN(f) || f < 0 || f > hi {
				return fmt.Errorf("must be a number from 0 to %g", hi)
			}
			*field(s) = math.Abs(f) // -0 is 0
			return nil
		},
		Param: func(s *S) record.Param {
			if *field(s) == Unset {
				return record.Param{}
			}
			return record.Float("", *field(s))
		},
		fraction: field,
	}
}

// Choice is a key for one of a few words, in any letter case.
func Choice[S any](name string, choices []string, field func(*S) *string) Key[S] {
	return Key[S]{
		Name: name,
		Set: func(s *S, v Value) error {
			given, _ := v.(string)
			i := slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(choice, given) })
			if i < 0 {
				return fmt.Errorf("must be one of %q", choices)
			}
			*field(s) = choices[i]
			return nil
		},
		Param: func(s *S) record.Param { return record.Text("", *field(s)) },
	}
}

// Blame returns err, to be reported at the place where the file gives the key.
func Blame(key string, err error) error { return blamed{key, err} }

type blamed struct {
	key string
	error
}

func (b blamed) Unwrap() error { return b.error }
