package life

import "github.com/puzzlebatch/batch/sim/life/internal/census"

// PatternOfCode returns the object that an apgcode such as xq4_153 describes, under Conway's rule.
func PatternOfCode(apgcode string) (*Pattern, error) {
	cells, err := census.Decode(apgcode)
	if err != nil {
		return nil, err
	}
	return PatternOf(cells), nil
}

// NameOfCode returns the name of a common object of Conway's rule, such as "glider" for xq4_153. It is empty for others.
func NameOfCode(apgcode string) string { return census.CommonName(apgcode) }
