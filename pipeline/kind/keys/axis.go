package keys

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// An axis is the values that a sweep gives one key: a list, or a range that is never written out.
type axis[S any] struct {
	key    *Key[S]
	length int64

	list  []Value
	shown []string // as in the jobs' names

	from, step int64
	unit       float64 // those count in 1/unit, if the range has fractions
}

func (a *axis[S]) at(i int64) Value {
	if a.list != nil {
		return a.list[i]
	}
	if a.unit > 0 {
		return float64(a.from+i*a.step) / a.unit
	}
	return a.from + i*a.step
}

func (a *axis[S]) show(i int64) string {
	if a.list != nil {
		return a.shown[i]
	}
	if fraction, ok := a.at(i).(float64); ok {
		return record.Float("", fraction).Value
	}
	return strconv.FormatInt(a.from+i*a.step, 10)
}

// find is the inverse of show.
func (a *axis[S]) find(shown string) (i int64, found bool) {
	if a.list != nil {
		i = int64(slices.Index(a.shown, shown))
		return i, i >= 0
	}
	n, err := strconv.ParseInt(shown, 10, 64)
	if fraction, notNumber := strconv.ParseFloat(shown, 64); a.unit > 0 {
		n, err = int64(math.Round(fraction*a.unit)), notNumber
	}
	if err != nil || n < a.from {
		return 0, false
	}
	steps := uint64(n-a.from) / uint64(a.step)
	return int64(steps), steps < uint64(a.length) && a.show(int64(steps)) == shown
}

// newAxis tries the values on a copy of the settings.
func newAxis[S any](k *Key[S], v Value, trial S) (*axis[S], error) {
	if bounds, ok := v.(map[string]Value); ok {
		return newRange(k, bounds, trial)
	}
	list, ok := v.([]Value)
	if !ok {
		list = []Value{v}
	}
	if len(list) == 0 {
		return nil, fmt.Errorf("the sweep gives %s no value", k.Name)
	}
	a := &axis[S]{key: k, length: int64(len(list)), list: list}
	seen := map[string]bool{}
	for _, item := range list {
		if err := k.assign(&trial, item); err != nil {
			return nil, err
		}
		shown := k.Param(&trial).Value
		if seen[shown] {
			return nil, fmt.Errorf("the sweep gives %s the value %s twice", k.Name, shown)
		}
		seen[shown] = true
		a.shown = append(a.shown, shown)
	}
	return a, nil
}

// newRange takes a range to be good if its ends and its second value are.
func newRange[S any](k *Key[S], bounds map[string]Value, trial S) (*axis[S], error) {
	bounds, unit := inWholeUnits(bounds)
	from, errFrom := Whole(bounds["from"], math.MinInt64, math.MaxInt64)
	to, errTo := Whole(bounds["to"], from, math.MaxInt64)
	step, fields := int64(1), 2
	var errStep error
	if bounds["step"] != nil || unit > 0 {
		step, errStep = Whole(bounds["step"], 1, math.MaxInt64)
		fields++
	}
	if errFrom != nil || errTo != nil || errStep != nil || len(bounds) != fields {
		return nil, fmt.Errorf("%s must be a list, or a rising range such as { from = 1, to = 100 } or { from = 0, to = 1, step = 0.1 }", k.Name)
	}
	steps := int64(min(uint64(to-from)/uint64(step), math.MaxInt64-1))
	a := &axis[S]{key: k, length: steps + 1, from: from, step: step, unit: unit}
	for _, i := range []int64{0, min(1, steps), steps} {
		if err := k.assign(&trial, a.at(i)); err != nil {
			return nil, err
		}
	}
	return a, nil
}

// inWholeUnits counts a range with fractions in its last decimal place, so that its values are the decimals that one would write.
func inWholeUnits(bounds map[string]Value) (whole map[string]Value, unit float64) {
	const mostPlaces = 12
	places := 0
	for _, v := range bounds {
		if f, ok := v.(float64); ok {
			_, decimals, _ := strings.Cut(strconv.FormatFloat(f, 'f', -1, 64), ".")
			places = max(places, len(decimals))
		}
	}
	if places == 0 || places > mostPlaces {
		return bounds, 0
	}
	whole, unit = map[string]Value{}, math.Pow10(places)
	for name, v := range bounds {
		switch n := v.(type) {
		case float64:
			v = math.Round(n * unit)
		case int64:
			v = float64(n) * unit
		}
		whole[name] = v
	}
	return whole, unit
}
