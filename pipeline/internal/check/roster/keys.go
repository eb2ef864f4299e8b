package roster

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/internal/check/solver"
	"github.com/puzzlebatch/batch/pipeline/internal/paths"
)

// commonKeys may stand in a [[solver]], or at the top of the file as the default for all. One that is not given is nil.
type commonKeys struct {
	Except       *string  `toml:"except"`
	Dir          *string  `toml:"dir"`
	LeaveOut     any      `toml:"leave_out"` // a string or a list
	AlsoCopy     any      `toml:"also_copy"` // a string or a list
	Build        *string  `toml:"build"`
	Run          *string  `toml:"run"`
	Depends      []string `toml:"depends"`
	Needs        any      `toml:"needs"` // a string or a list
	Env          any      `toml:"env"`   // a string or a list
	Language     *string  `toml:"language"`
	Timeout      *string  `toml:"timeout"`
	Memory       *string  `toml:"memory"`
	InputName    *string  `toml:"input_name"`
	FinalNewline *bool    `toml:"final_newline"`
	Raw          *bool    `toml:"raw"`
	OwnInput     *bool    `toml:"own_input"`
	Answer       *string  `toml:"answer"`
	Time         *string  `toml:"time"`
	Day          *int     `toml:"day"`
	Part         *int     `toml:"part"`
}

// inherit fills in the keys that are not given.
func (k *commonKeys) inherit(defaults *commonKeys) {
	from := reflect.ValueOf(defaults).Elem()
	for key, value := range reflect.ValueOf(k).Elem().Fields() {
		if value.IsNil() {
			value.Set(from.FieldByIndex(key.Index))
		}
	}
}

// valueOr is a key's value, if it is given.
func valueOr[T any](key *T, otherwise T) T {
	if key == nil {
		return otherwise
	}
	return *key
}

// recipe lays the keys over the flags' settings. No pattern has been matched yet.
func (k *commonKeys) recipe(r solver.Recipe) (solver.Recipe, error) {
	r.RunLine = valueOr(k.Run, "")
	r.BuildLine = valueOr(k.Build, r.BuildLine)
	r.InputName = valueOr(k.InputName, r.InputName)
	r.FinalNewline = valueOr(k.FinalNewline, r.FinalNewline)
	r.Raw = cmp.Or(k.Raw, r.Raw)
	r.OwnInputOnly = valueOr(k.OwnInput, false)
	r.Language = valueOr(k.Language, r.Language)
	if part := valueOr(k.Part, 0); part < 0 || part > 2 {
		return r, keyError("part", errors.New("the part must be 1 or 2"))
	}
	if day := valueOr(k.Day, 0); day < 0 || day > 99 {
		return r, keyError("day", errors.New("the day must be from 0 to 99"))
	}
	if err := validateGlob(valueOr(k.Except, "")); err != nil {
		return r, keyError("except", err)
	}
	err := cmp.Or(
		parseKey("answer", k.Answer, &r.Answer, parsePattern),
		parseKey("time", k.Time, &r.Clock, parsePattern),
		parseKey("timeout", k.Timeout, &r.Timeout, parseTimeout),
		parseKey("memory", k.Memory, &r.Memory, text.ParseSize),
		parseList("needs", k.Needs, &r.Needs),
		parseList("env", k.Env, &r.Env),
		parseList("also_copy", k.AlsoCopy, &r.AlsoCopy),
		parseList("leave_out", k.LeaveOut, &r.LeaveOut),
	)
	return r, cmp.Or(err, validate(r))
}

func parseKey[T any](key string, given *string, to *T, parse func(string) (T, error)) (err error) {
	if given == nil {
		return nil
	}
	*to, err = parse(*given)
	if err != nil {
		return keyError(key, err)
	}
	return nil
}

// parsePattern takes an empty text for no pattern.
func parsePattern(given string) (p *regexp.Regexp, err error) {
	if given != "" {
		p, err = regexp.Compile(given)
	}
	return p, err
}

func parseTimeout(given string) (time.Duration, error) {
	timeout, err := time.ParseDuration(given)
	if err != nil || timeout <= 0 {
		return 0, errors.New("expected a duration, such as 10s or 1m30s")
	}
	return timeout, nil
}

// parseList takes a lone string for a list of one.
func parseList(key string, given any, to *[]string) error {
	if given == nil {
		return nil
	}
	items, isList := given.([]any)
	if !isList {
		items = []any{given}
	}
	*to = nil
	for _, item := range items {
		name, _ := item.(string)
		if name == "" {
			return keyError(key, fmt.Errorf("%s takes a name in quotes, or a list of names", key))
		}
		*to = append(*to, name)
	}
	return nil
}

func validateGlob(glob string) error {
	if !doublestar.ValidatePattern(glob) {
		return errors.New("this is not a valid glob")
	}
	return paths.ValidateStars(glob)
}
