package compare

import (
	"slices"
	"strconv"

	"github.com/puzzlebatch/batch/pipeline/record"
)

var sampleNames = []string{"population", "activity", "roughness", "red", "green", "blue", "symmetric"}

// sampleCells go with sampleNames.
func sampleCells(s record.Sample) []string {
	mean := make([]string, 3)
	for i, value := range s.Mean[:min(len(s.Mean), len(mean))] {
		mean[i] = number(value)
	}
	return slices.Concat([]string{optional(s.Population), optional(s.Activity), optional(s.Roughness)}, mean, []string{optional(s.Symmetric)})
}

// historyTable has a row for each sample, with the given parameters.
func (r *Report) historyTable(params []string) table {
	columns := slices.Concat([]column{{name: "job", role: place}}, columnsOf(params...), []column{{name: "generation", role: label}}, columnsOf(sampleNames...))
	rows := func(yield func(row) bool) {
		for result := range r.results(r.forTables()) {
			for _, s := range result.History {
				cells := slices.Concat([]string{result.Job}, paramCells(result.Params, params), []string{strconv.FormatInt(s.Generation, 10)}, sampleCells(s))
				if !yield(rowOf(cells...)) {
					return
				}
			}
		}
	}
	return table{section: "history", title: "Histories", columns: columns, length: r.samples, rows: rows}
}
