package output

import (
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/internal/escape"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A Histogram has bins of one width from Min on. The last ends at Max.
type Histogram struct {
	Kind   string  `json:"kind"`
	Figure string  `json:"figure"`
	Min    float64 `json:"min"`
	Max    float64 `json:"max"`
	Step   float64 `json:"step"`
	Whole  bool    `json:"whole"` // the values are whole numbers
	Bins   []int   `json:"bins"`
}

// NewHistogram takes how often each value of a figure came.
func NewHistogram(kind, figure string, frequencies map[float64]int) Histogram {
	h := Histogram{Kind: escape.Terminal(kind), Figure: escape.Terminal(figure), Min: math.Inf(1), Max: math.Inf(-1), Whole: true}
	count := 0
	for value, n := range frequencies {
		h.Min, h.Max = min(h.Min, value), max(h.Max, value)
		h.Whole = h.Whole && value == math.Trunc(value)
		count += n
	}
	bins := min(30, 2+2*int(math.Sqrt(float64(count))))
	h.Step = (h.Max - h.Min) / float64(bins)
	if h.Whole { // or some bins would hold more whole numbers than others
		h.Step = math.Ceil((h.Max - h.Min + 1) / float64(bins))
		bins = int((h.Max-h.Min)/h.Step) + 1
	}
	h.Bins = make([]int, bins)
	for value, n := range frequencies {
		h.Bins[min(int((value-h.Min)/h.Step), bins-1)] += n
	}
	return h
}

// A History is one figure of the jobs of one file, over time.
type History struct {
	File   string `json:"file"`
	Figure string `json:"figure"`
	Lines  []line `json:"lines"`
}

type line struct {
	Name   string       `json:"name"`
	Points [][2]float64 `json:"points"`
}

// Histories has a few seeds of each combination of a sweep.
func (p *Page) Histories(results iter.Seq2[Origin, *record.Result], combinationOf func(*record.Result) record.Params) []History {
	const mostLines, mostCombinations, mostSeeds = 1000, 48, 4
	list := []History{}
	combinations, seeds := map[string]int{}, map[[2]string]int{}
	lines, leftOut := 0, 0
	for origin, result := range results {
		if len(result.History) < 2 {
			continue
		}
		file := origin.File
		combination := [2]string{file, combinationOf(result).String()}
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
		p.LeaveOut("%s of the %s histories are drawn: at most %d seeds each of %d combinations of a sweep. --section history has all.",
			Comma(lines), Comma(lines+leftOut), mostSeeds, mostCombinations)
	}
	return list
}

// addHistory thins the samples.
func addHistory(list []History, file, name string, samples []record.Sample) []History {
	const mostPoints = 400
	every := (len(samples) + mostPoints - 1) / mostPoints
	points := make([][][2]float64, len(SampleNames))
	for i := 0; i < len(samples); i += every {
		for k, cell := range SampleCells(samples[i]) {
			if value, err := strconv.ParseFloat(cell, 64); err == nil {
				points[k] = append(points[k], [2]float64{float64(samples[i].Generation), value})
			}
		}
	}
	for k, figure := range SampleNames {
		if points[k] == nil {
			continue
		}
		at := slices.IndexFunc(list, func(h History) bool { return h.File == file && h.Figure == figure })
		if at < 0 {
			at = len(list)
			list = append(list, History{File: file, Figure: figure})
		}
		list[at].Lines = append(list[at].Lines, line{strings.ReplaceAll(name, ",", ", "), points[k]})
	}
	return list
}
