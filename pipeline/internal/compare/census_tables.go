package compare

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/puzzlebatch/batch/pipeline/internal/output"
)

// title is such as "B3/S23 C1 16×16 at 0.5, 2,000 soups".
func (c *Census) title() string {
	p := paramCells(c.Params, censusParams)
	return fmt.Sprintf("%s %s %s×%s at %s, %s soups", p[0], p[1], p[2], p[3], p[4], output.Comma(int(c.Soups)))
}

// A censusLabel is the columns that say which census a row is of.
type censusLabel struct {
	columns []output.Column
	cells   func(*Census) []string
}

var (
	byTitle = censusLabel{
		columns: []output.Column{{Name: "search", Role: output.Heading}},
		cells:   func(c *Census) []string { return []string{c.title()} },
	}
	byParams = censusLabel{
		columns: slices.Concat(output.ColumnsOf(censusParams...), output.ColumnsOf("soups")),
		cells:   func(c *Census) []string { return append(paramCells(c.Params, censusParams), unlessZero(c.Soups)) },
	}
	soupColumns = []output.Column{{Name: "job", Role: output.Place}, {Name: "soup"}}
)

func (s Soup) cells() []string { return []string{s.Job, strconv.FormatInt(s.Number, 10)} }

// censusTable has a row for each object, with one soup that left it. The apgcode is last, as it can be very long.
func (r *Report) censusTable(label censusLabel) output.Table {
	var rows []output.Row
	for _, c := range r.Censuses {
		search := label.cells(&c)
		for _, find := range c.Objects {
			sample := make([]string, len(soupColumns))
			if len(find.Samples) > 0 {
				sample = find.Samples[0].cells()
			}
			rows = append(rows, output.RowOf(slices.Concat(search, []string{unlessZero(find.Count), find.Name}, sample, []string{find.Apgcode})...))
		}
	}
	// A terminal shortens a label, where it would move any other column away from its count.
	columns := slices.Concat(label.columns, []output.Column{{Name: "count"}, {Name: "name", Role: output.Label}}, soupColumns, []output.Column{{Name: "apgcode", Role: output.Label}})
	return output.TableOf("census", "Census", columns, rows, copyOfRow)
}

// longestTable has a row for each long-lived soup, and then for those that were given up on.
func (r *Report) longestTable(label censusLabel) output.Table {
	var rows []output.Row
	for _, c := range r.Censuses {
		for _, soup := range slices.Concat(c.Longest, c.UnsettledSamples) {
			outcome := "settled"
			if soup.Lifespan == nil {
				outcome = "unsettled"
			}
			rows = append(rows, output.RowOf(slices.Concat(label.cells(&c), []string{outcome, output.Optional(soup.Lifespan)}, soup.cells())...))
		}
	}
	columns := slices.Concat(label.columns, output.ColumnsOf("outcome", "lifespan"), soupColumns)
	return output.TableOf("longest", "The longest lives", columns, rows, copyOfRow)
}

// copyOfRow is needed because a format escapes the cells in place.
func copyOfRow(row output.Row) output.Row { return output.RowOf(slices.Clone(row.Cells)...) }
