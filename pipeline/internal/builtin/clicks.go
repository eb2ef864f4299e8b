package builtin

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/kind/keys"
)

// A clickForm is how one model's clicks are written: x, y, a generation, and one key of the model's own.
type clickForm[Click any] struct {
	key         string
	least, most int64 // of a coordinate
	usage       error
	// click takes the value of the key, which is nil if it is left out.
	click func(at image.Point, generation int64, value keys.Value) (c Click, valid bool)
}

func (f clickForm[Click]) parse(v keys.Value) ([]Click, error) {
	list, ok := v.([]keys.Value)
	if !ok {
		return nil, f.usage
	}
	clicks := make([]Click, len(list))
	for i, item := range list {
		table, _ := item.(map[string]keys.Value)
		fields := map[string]keys.Value{"x": nil, "y": nil, "generation": int64(0), f.key: nil}
		for _, name := range slices.Sorted(maps.Keys(table)) {
			if _, known := fields[strings.ToLower(name)]; !known {
				return nil, fmt.Errorf("has an unknown key %s; the keys are x, y, generation and %s", text.Quote(name), f.key)
			}
			fields[strings.ToLower(name)] = table[name]
		}
		x, errX := keys.Whole(fields["x"], f.least, f.most)
		y, errY := keys.Whole(fields["y"], f.least, f.most)
		generation, err := keys.Whole(fields["generation"], 0, math.MaxInt64)
		clicks[i], ok = f.click(image.Pt(int(x), int(y)), generation, fields[f.key])
		if !ok || errors.Join(errX, errY, err) != nil {
			return nil, f.usage
		}
	}
	return clicks, nil
}
