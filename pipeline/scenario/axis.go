package scenario

import (
	"fmt"
	"math"
)

// An axis is the values that a sweep gives one key: a list, or a range that is never written out.
type axis struct {
	key        *key
	length     int64
	list       []value
	from, step int64
}

func (a axis) at(i int64) value {
	if a.list != nil {
		return a.list[i]
	}
	return a.from + i*a.step
}

// newAxis tries the values on a copy of the settings. A range is good if both its ends are.
func newAxis(k *key, v value, trial Settings) (axis, error) {
	if bounds, ok := v.(map[string]value); ok {
		a, err := newRange(k, bounds)
		if err == nil {
			err = k.assign(&trial, a.at(0))
		}
		if err == nil {
			err = k.assign(&trial, bounds["to"])
		}
		return a, err
	}
	list, ok := v.([]value)
	if !ok {
		list = []value{v}
	}
	a := axis{key: k, length: int64(len(list)), list: list}
	if len(list) == 0 {
		return a, fmt.Errorf("the sweep gives %s no value", k.name)
	}
	seen := map[string]bool{}
	for _, item := range list {
		if err := k.assign(&trial, item); err != nil {
			return a, err
		}
		shown := k.param(&trial).Value
		if seen[shown] {
			return a, fmt.Errorf("the sweep gives %s the value %s twice", k.name, shown)
		}
		seen[shown] = true
	}
	return a, nil
}

func newRange(k *key, bounds map[string]value) (axis, error) {
	from, errFrom := integer(bounds["from"], math.MinInt64, math.MaxInt64)
	to, errTo := integer(bounds["to"], from, math.MaxInt64)
	step, fields, errStep := int64(1), 2, error(nil)
	if bounds["step"] != nil {
		step, errStep = integer(bounds["step"], 1, math.MaxInt64)
		fields++
	}
	if errFrom != nil || errTo != nil || errStep != nil || len(bounds) != fields {
		return axis{key: k}, fmt.Errorf("%s must be a list, or a rising range of whole numbers such as { from = 1, to = 100, step = 1 }", k.name)
	}
	steps := min(uint64(to-from)/uint64(step), math.MaxInt64-1)
	return axis{key: k, length: int64(steps) + 1, from: from, step: step}, nil
}
