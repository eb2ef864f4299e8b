package object

import (
	"image"
	"slices"

	"github.com/puzzlebatch/batch/sim/life/internal/grid"
	"github.com/puzzlebatch/batch/sim/life/internal/hashlife"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
)

// cluster numbers the groups of cells, in row order, that are within two of each other. Further apart they share no neighbour.
func cluster(cells []image.Point) (labels []int, count int) {
	labels = make([]int, len(cells))
	find := func(i int) int {
		for labels[i] != i {
			labels[i] = labels[labels[i]]
			i = labels[i]
		}
		return i
	}
	var above [3]int // for each of the rows that can touch a cell, where to look
	for i, cell := range cells {
		labels[i] = i
		for up := range above {
			from, to := cell.Add(image.Pt(-2, -up)), cell.Add(image.Pt(2, -up))
			for grid.CompareRowMajor(cells[above[up]], from) < 0 {
				above[up]++
			}
			for k := above[up]; k < i && grid.CompareRowMajor(cells[k], to) <= 0; k++ {
				a, b := find(i), find(k)
				labels[max(a, b)] = min(a, b)
			}
		}
	}
	for i, parent := range labels {
		if parent == i {
			labels[i] = count
			count++
		} else {
			labels[i] = labels[parent] // the parent comes earlier, so it is numbered already
		}
	}
	return labels, count
}

// Core bounds the cells, given in row order, but for the small spaceships that have left the rest behind.
func Core(cells []image.Point, r rule.Rule) image.Rectangle {
	labels, count := cluster(cells)
	groups := make([][]image.Point, count)
	for i, cell := range cells {
		groups[labels[i]] = append(groups[labels[i]], cell)
	}
	var core, all image.Rectangle
	p := hashlife.Compile(r)
	for _, g := range groups {
		var bounds image.Rectangle
		for _, cell := range g {
			bounds = bounds.Union(grid.CellBounds(cell))
		}
		all = all.Union(bounds)
		if !isSpaceship(g, bounds, p) {
			core = core.Union(bounds)
		}
	}
	if core.Empty() {
		return all
	}
	return core
}

// isSpaceship reports whether a small group is a glider or another spaceship of period 4.
func isSpaceship(cells []image.Point, bounds image.Rectangle, p *hashlife.Program) bool {
	const room = 4
	if bounds.Dx() > hashlife.LeafSide-2*room || bounds.Dy() > hashlife.LeafSide-2*room {
		return false
	}
	var quarters [4]hashlife.Leaf
	var start, later hashlife.Leaf
	for _, cell := range cells {
		at := cell.Sub(bounds.Min).Add(image.Pt(room, room))
		start.AddRow(at.Y, 1<<at.X)
		at = at.Add(image.Pt(hashlife.LeafSide/2, hashlife.LeafSide/2))
		quarters[at.Y/hashlife.LeafSide*2+at.X/hashlife.LeafSide].AddRow(at.Y%hashlife.LeafSide, 1<<(at.X%hashlife.LeafSide))
	}
	hashlife.StepLeaves(&later, &quarters[0], &quarters[1], &quarters[2], &quarters[3], room, p)
	if later == start || later.Count() != start.Count() {
		return false
	}
	for k := range 25 {
		shift := image.Pt(k%5-2, k/5-2)
		if !slices.ContainsFunc(cells, func(cell image.Point) bool {
			at := cell.Sub(bounds.Min).Add(image.Pt(room, room)).Add(shift)
			return later.Row(at.Y)>>at.X&1 == 0
		}) {
			return true
		}
	}
	return false
}
