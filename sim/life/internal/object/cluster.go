package object

import (
	"cmp"
	"image"
	"slices"

	"github.com/puzzlebatch/batch/sim/life/internal/grid"
	"github.com/puzzlebatch/batch/sim/life/internal/hashlife"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
)

// Core bounds the cells, given in row order, but for the small spaceships that have left the rest behind.
func Core(cells []image.Point, r rule.Rule) image.Rectangle {
	all := grid.BoundsOf(cells)
	return cmp.Or(coreWithin(all, cells, hashlife.Compile(r)), all)
}

// CoreOfTree is like [Core] for a board of any size. It is empty if the board is all spaceships, or repeats itself too little.
func CoreOfTree(t hashlife.Tree, r rule.Rule) image.Rectangle {
	p := hashlife.Compile(r)
	// A small spaceship is narrower than a leaf, so the leaves around show all of it.
	leaf := image.Rect(0, 0, hashlife.LeafSide, hashlife.LeafSide)
	return t.BoundsBy(func(cells []image.Point) image.Rectangle { return coreWithin(leaf, cells, p) })
}

// coreWithin bounds the cells of an area that belong to no small spaceship.
func coreWithin(area image.Rectangle, cells []image.Point, p *hashlife.Program) (core image.Rectangle) {
	labels, count := grid.Cluster(cells, nil)
	groups := make([][]image.Point, count)
	for i, cell := range cells {
		groups[labels[i]] = append(groups[labels[i]], cell)
	}
	for _, g := range groups {
		if bounds := grid.BoundsOf(g); bounds.Overlaps(area) && !isSpaceship(g, bounds, p) {
			core = core.Union(bounds.Intersect(area))
		}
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
