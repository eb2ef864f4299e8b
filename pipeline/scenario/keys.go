package scenario

import (
	"errors"
	"fmt"
	"image"
	"math"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim/life"
	"github.com/puzzlebatch/batch/sim/mandala"
)

// A key is one setting that a file may give.
type key struct {
	name   string
	models []string // nil for all
	list   bool     // its value is a list, so it cannot be swept
	set    func(*Settings, value) error
	param  func(*Settings) record.Param // without a name; no value if it does not apply
}

func (k *key) assign(s *Settings, v value) error {
	if err := k.set(s, v); err != nil {
		return fmt.Errorf("%s %w", k.name, err)
	}
	return nil
}

var (
	forLife     = []string{Life}
	forUnicolor = []string{Unicolor}
	forMandala  = []string{Mandala}
)

// keys is in the order of a record's params.
var keys = slices.Concat([]*key{
	{name: "rule", models: forLife, set: setRule, param: func(s *Settings) record.Param { return record.Param{Value: s.baseRule().String()} }},
	choiceKey("edge", forLife, func(s *Settings) *string { return &s.edge }, string(life.Torus), string(life.Open), string(life.Dead)),
	integerKey("width", nil, func(s *Settings) *int64 { return &s.width }, 1, math.MaxInt64),
	integerKey("height", nil, func(s *Settings) *int64 { return &s.height }, 1, math.MaxInt64),
	integerKey("generations", nil, func(s *Settings) *int64 { return &s.Generations }, 0, math.MaxInt64),
	integerKey("seed", []string{Life, Unicolor}, func(s *Settings) *int64 { return &s.seed }, math.MinInt64, math.MaxInt64),
	fractionKey("density", func(s *Settings) *float64 { return &s.density }, 1),
	{name: "pattern", models: forLife, set: setPattern, param: func(s *Settings) record.Param { return record.Param{Value: s.patternName} }},
	{name: "immortal", models: forLife, list: true, set: setImmortal, param: func(s *Settings) record.Param { return countParam(len(s.immortal)) }},
	integerKey("variation", forUnicolor, func(s *Settings) *int64 { return &s.variation }, 0, 3),
	choiceKey("method", forMandala, func(s *Settings) *string { return &s.method }, "A", "B", "C"),
	integerKey("threshold", forMandala, func(s *Settings) *int64 { return &s.threshold }, 0, 255),
	integerKey("scale", forMandala, func(s *Settings) *int64 { return &s.scale }, 1, mandala.MaxScale),
	{name: "clicks", models: forMandala, list: true, set: setClicks, param: func(s *Settings) record.Param { return countParam(len(s.allClicks())) }},
}, chanceKeys())

func chanceKeys() (list []*key) {
	for n := range 9 {
		list = append(list,
			fractionKey("birth."+strconv.Itoa(n), func(s *Settings) *float64 { return &s.chances.Birth[n] }, 100),
			fractionKey("survival."+strconv.Itoa(n), func(s *Settings) *float64 { return &s.chances.Survival[n] }, 100))
	}
	return list
}

func integerKey(name string, models []string, field func(*Settings) *int64, lo, hi int64) *key {
	return &key{
		name: name, models: models,
		set: func(s *Settings, v value) (err error) {
			*field(s), err = integer(v, lo, hi)
			return err
		},
		param: func(s *Settings) record.Param {
			return record.Param{Value: strconv.FormatInt(*field(s), 10), Number: true}
		},
	}
}

func integer(v value, lo, hi int64) (int64, error) {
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

func fractionKey(name string, field func(*Settings) *float64, hi float64) *key {
	return &key{
		name: name, models: forLife,
		set: func(s *Settings, v value) error {
			f, ok := v.(float64)
			if n, whole := v.(int64); whole {
				f, ok = float64(n), true
			}
			if *field(s) = math.Abs(f); !ok || math.IsNaN(f) || f < 0 || f > hi {
				return fmt.Errorf("must be a number from 0 to %g", hi)
			}
			return nil
		},
		param: func(s *Settings) record.Param {
			if *field(s) == unset {
				return record.Param{}
			}
			return record.Param{Value: strconv.FormatFloat(*field(s), 'f', -1, 64), Number: true}
		},
	}
}

func choiceKey(name string, models []string, field func(*Settings) *string, choices ...string) *key {
	return &key{
		name: name, models: models,
		set: func(s *Settings, v value) error {
			given, _ := v.(string)
			i := slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(choice, given) })
			if i < 0 {
				return fmt.Errorf("must be one of %q", choices)
			}
			*field(s) = choices[i]
			return nil
		},
		param: func(s *Settings) record.Param { return record.Param{Value: *field(s)} },
	}
}

func countParam(n int) record.Param {
	if n == 0 {
		return record.Param{}
	}
	return record.Param{Value: strconv.Itoa(n), Number: true}
}

func setRule(s *Settings, v value) error {
	notation, ok := v.(string)
	if !ok {
		return errors.New(`must be text, such as "B3/S23"`)
	}
	u, err := life.ParseUniverse(notation)
	if err != nil {
		return fmt.Errorf("is wrong: %w", err)
	}
	if u.Edge != life.Open {
		return errors.New("cannot name a board here; give edge, width and height")
	}
	s.rule = &u.Rule
	return nil
}

func setPattern(s *Settings, v value) error {
	name, _ := v.(string)
	if name = strings.ReplaceAll(name, `\`, "/"); !filepath.IsLocal(filepath.FromSlash(name)) {
		return errors.New("must name a file in or below the scenario's folder")
	}
	name = path.Clean(name)
	loaded := s.scenario.patterns
	if loaded[name] == nil {
		pattern, err := s.scenario.opts.LoadPattern(name)
		if err != nil {
			return fmt.Errorf("%s: %w", text.Quote(name), err)
		}
		loaded[name] = pattern
	}
	s.patternName, s.pattern, s.density = name, loaded[name], unset
	return nil
}

// integers reads a list of exactly len(into) whole numbers from 0 to hi.
func integers(v value, hi int64, into []int64) bool {
	list, _ := v.([]value)
	if len(list) != len(into) {
		return false
	}
	for i, item := range list {
		var err error
		if into[i], err = integer(item, 0, hi); err != nil {
			return false
		}
	}
	return true
}

func setImmortal(s *Settings, v value) error {
	cells, ok := v.([]value)
	for _, cell := range cells {
		var xy [2]int64
		ok = ok && integers(cell, math.MaxInt32, xy[:])
		s.immortal = append(s.immortal, image.Pt(int(xy[0]), int(xy[1])))
	}
	if !ok {
		return errors.New("must be a list of [x, y], counted from 0")
	}
	return nil
}

func setClicks(s *Settings, v value) error {
	errForm := errors.New("must be a list such as [{ x = 47, y = 47, generation = 0, color = [255, 64, 0] }]; x and y are needed")
	list, ok := v.([]value)
	if !ok {
		return errForm
	}
	s.clicks = []mandala.Click{}
	for _, item := range list {
		fields, _ := item.(map[string]value)
		x, y, generation, color := int64(-1), int64(-1), int64(0), [3]int64{}
		for i, c := range defaultColor {
			color[i] = int64(c)
		}
		for name, field := range fields {
			var err error
			switch strings.ToLower(name) {
			case "x":
				x, err = integer(field, 0, math.MaxInt32)
			case "y":
				y, err = integer(field, 0, math.MaxInt32)
			case "generation":
				generation, err = integer(field, 0, math.MaxInt64)
			case "color":
				ok = ok && integers(field, 255, color[:])
			default:
				return fmt.Errorf("has an unknown key %s; the keys are x, y, generation and color", text.Quote(name))
			}
			ok = ok && err == nil
		}
		if !ok || x < 0 || y < 0 {
			return errForm
		}
		s.clicks = append(s.clicks, mandala.Click{At: image.Pt(int(x), int(y)), Generation: generation, Color: [3]uint8{uint8(color[0]), uint8(color[1]), uint8(color[2])}})
	}
	return nil
}
