package view

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/compare/internal/section"
	"github.com/puzzlebatch/batch/pipeline/internal/escape"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A histogram has bins of one width from Min on. The last ends at Max.
type histogram struct {
	Kind   string  `json:"kind"`
	Figure string  `json:"figure"`
	Min    float64 `json:"min"`
	Max    float64 `json:"max"`
	Step   float64 `json:"step"`
	Whole  bool    `json:"whole"` // the values are whole numbers
	Bins   []int   `json:"bins"`
}

func newHistogram(kind string, s section.Spread) histogram {
	bins := min(30, 2+2*int(math.Sqrt(float64(s.Count))))
	h := histogram{Kind: kind, Figure: escape.Terminal(s.Name), Min: s.Min, Max: s.Max, Step: (s.Max - s.Min) / float64(bins)}
	frequencies := section.Frequencies(s)
	h.Whole = !slices.ContainsFunc(slices.Collect(maps.Keys(frequencies)), func(value float64) bool { return value != math.Trunc(value) })
	if h.Whole { // or some bins would hold more whole numbers than others
		h.Step = math.Ceil((s.Max - s.Min + 1) / float64(bins))
		bins = int((s.Max-s.Min)/h.Step) + 1
	}
	h.Bins = make([]int, bins)
	for value, n := range frequencies {
		h.Bins[min(int((value-s.Min)/h.Step), bins-1)] += n
	}
	return h
}

// A history is one figure of the jobs of one file, over time.
type history struct {
	File   string `json:"file"`
	Figure string `json:"figure"`
	Lines  []line `json:"lines"`
}

type line struct {
	Name   string       `json:"name"`
	Points [][2]float64 `json:"points"`
}

// histories has a few seeds of each combination, and a note if there are more.
func histories(r *section.Report) (list []history, note string) {
	const mostLines, mostCombinations, mostSeeds = 1000, 48, 4
	list = []history{}
	if r.Survey().Samples == 0 {
		return list, ""
	}
	combinations, seeds := map[string]int{}, map[[2]string]int{}
	lines, leftOut := 0, 0
	for result := range r.AllResults(record.Decoder{}) {
		if len(result.History) < 2 {
			continue
		}
		file := strings.TrimSuffix(result.Job, result.Swept())
		combination := [2]string{file, section.SweptParams(result).String()}
		isNew := seeds[combination] == 0
		if lines == mostLines || seeds[combination] == mostSeeds || isNew && combinations[file] == mostCombinations {
			leftOut++
			continue
		}
		if isNew {
			combinations[file]++
		}
		lines++
		seeds[combination]++
		list = addHistory(list, escape.Terminal(file), escape.Terminal(combination[1]), result.History)
	}
	if leftOut > 0 {
		note = fmt.Sprintf("%s of the %s histories are drawn: at most %d seeds each of %d combinations of a sweep. --section history has all.",
			comma(lines), comma(lines+leftOut), mostSeeds, mostCombinations)
	}
	return list, note
}

// addHistory thins the samples.
func addHistory(list []history, file, name string, samples []record.Sample) []history {
	const mostPoints = 400
	every := (len(samples) + mostPoints - 1) / mostPoints
	points := make([][][2]float64, len(sampleNames))
	for i := 0; i < len(samples); i += every {
		for k, cell := range sampleCells(samples[i]) {
			if value, err := strconv.ParseFloat(cell, 64); err == nil {
				points[k] = append(points[k], [2]float64{float64(samples[i].Generation), value})
			}
		}
	}
	for k, figure := range sampleNames {
		if points[k] == nil {
			continue
		}
		at := slices.IndexFunc(list, func(h history) bool { return h.File == file && h.Figure == figure })
		if at < 0 {
			at = len(list)
			list = append(list, history{File: file, Figure: figure})
		}
		list[at].Lines = append(list[at].Lines, line{strings.ReplaceAll(name, ",", ", "), points[k]})
	}
	return list
}
