package play

import (
	"reflect"
	"slices"
	"strconv"

	"github.com/pelletier/go-toml/v2"

	"github.com/puzzlebatch/batch/sim/life"
)

// A scene is all that a person has set up and done. page/scene.js has the same type.
type scene struct {
	Model       string `json:"model"`
	Generations int64  `json:"generations"` // that its file asked for
	Width       int    `json:"width"`
	Height      int    `json:"height"`
	Seed        int64  `json:"seed,string"` // JavaScript's numbers are too small

	Edge    string  `json:"edge"`
	Density float64 `json:"density"`
	Cells   string  `json:"cells"` // RLE in place of a random start; or a seating grid
	Scale   int     `json:"scale"`
	Part    int     `json:"part"`

	Rule    rule     `json:"rule"`
	Clicks  []click  `json:"clicks"`
	Changes []change `json:"changes"`
}

// A rule is the settings that can change in mid-run.
type rule struct {
	Birth     [9]float64 `json:"birth"`
	Survival  [9]float64 `json:"survival"`
	Variation int        `json:"variation"`
	Method    string     `json:"method"`
	Threshold int        `json:"threshold"`
}

type click struct {
	X          int       `json:"x"               toml:"x"`
	Y          int       `json:"y"               toml:"y"`
	Generation int64     `json:"generation"      toml:"generation"`
	Cell       string    `json:"cell,omitzero"   toml:"cell,omitempty"`
	Color      *[3]uint8 `json:"color,omitempty" toml:"color,omitempty"`
}

type change struct {
	Generation int64 `json:"generation"`
	Rule       rule  `json:"rule"`
}

// agreesUntil is the first generation in which two scenes may differ.
func (s *scene) agreesUntil(other *scene) int64 {
	a, b := *s, *other
	a.Clicks, a.Changes, b.Clicks, b.Changes = nil, nil, nil, nil
	if !reflect.DeepEqual(a, b) {
		return 0
	}
	return min(
		firstDifference(s.Clicks, other.Clicks, func(c click) int64 { return c.Generation }),
		firstDifference(s.Changes, other.Changes, func(c change) int64 { return c.Generation }))
}

const never = 1<<63 - 1

func firstDifference[T any](a, b []T, generationOf func(T) int64) int64 {
	same := 0
	for same < min(len(a), len(b)) && reflect.DeepEqual(a[same], b[same]) {
		same++
	}
	first := int64(never)
	for _, event := range slices.Concat(a[same:], b[same:]) {
		first = min(first, generationOf(event))
	}
	return first
}

// scenarioFile has the keys of all models.
type scenarioFile struct {
	Model       string   `toml:"model"`
	Generations int64    `toml:"generations"`
	Width       int      `toml:"width"`
	Height      int      `toml:"height"`
	Edge        string   `toml:"edge,omitempty"`
	Seed        *int64   `toml:"seed"`
	Density     *float64 `toml:"density"`
	Scale       *int     `toml:"scale"`
	ruleKeys
	Cells   string       `toml:"cells,multiline,omitempty"`
	Clicks  *[]click     `toml:"clicks,inline,multiline"`
	Changes []changeKeys `toml:"changes,omitempty"`
}

type ruleKeys struct {
	Rule      string             `toml:"rule,omitempty"`
	Birth     map[string]float64 `toml:"birth,inline,omitempty"`
	Survival  map[string]float64 `toml:"survival,inline,omitempty"`
	Variation *int               `toml:"variation"`
	Method    string             `toml:"method,omitempty"`
	Threshold *int               `toml:"threshold"`
}

type changeKeys struct {
	Generation int64 `toml:"generation"`
	ruleKeys
}

// file is the input that runs the scene for 0 generations. The page puts in its own number when it saves.
func (s *scene) file() ([]byte, error) {
	f := scenarioFile{Model: s.Model, Width: s.Width, Height: s.Height, ruleKeys: s.keysOf(s.Rule)}
	clicks := append([]click{}, s.Clicks...)
	switch s.Model {
	case "life":
		f.Edge, f.Seed, f.Cells = s.Edge, &s.Seed, s.Cells
		if s.Cells == "" {
			f.Density = &s.Density
		}
		if len(clicks) > 0 {
			f.Clicks = &clicks
		}
	case "unicolor":
		f.Seed = &s.Seed
	case "mandala":
		f.Scale, f.Clicks = &s.Scale, &clicks
	default:
		return []byte(s.Cells), nil
	}
	for _, c := range s.Changes {
		f.Changes = append(f.Changes, changeKeys{c.Generation, s.keysOf(c.Rule)})
	}
	return toml.Marshal(f)
}

func (s *scene) keysOf(r rule) ruleKeys {
	switch s.Model {
	case "unicolor":
		return ruleKeys{Variation: &r.Variation}
	case "mandala":
		return ruleKeys{Method: r.Method, Threshold: &r.Threshold}
	}
	var certain life.Rule
	var keys ruleKeys
	certain.Birth, keys.Birth = splitChances(r.Birth)
	certain.Survival, keys.Survival = splitChances(r.Survival)
	keys.Rule = certain.String()
	return keys
}

// splitChances parts what B/S notation can say from what needs a key.
func splitChances(chances [9]float64) (certain [9]float64, others map[string]float64) {
	others = map[string]float64{}
	for n, percent := range chances {
		if percent == 100 {
			certain[n] = percent
		} else if percent != 0 {
			others[strconv.Itoa(n)] = percent
		}
	}
	return certain, others
}
