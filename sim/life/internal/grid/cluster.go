package grid

import (
	"image"
	"slices"
)

// Cluster numbers the groups of cells, in row order, that are within two of each other.
// Further apart they share no neighbour. The labels reuse the buffer.
func Cluster(cells []image.Point, buffer []int) (labels []int, count int) {
	labels = slices.Grow(buffer[:0], len(cells))[:len(cells)]
	find := func(i int) int {
		for labels[i] != i {
			labels[i] = labels[labels[i]]
			i = labels[i]
		}
		return i
	}
	var above [2]int // for each of the two rows above a cell, where to look
	for i, cell := range cells {
		root, left := i, cell.X-2
		if i > 0 && cells[i-1].Y == cell.Y && cells[i-1].X >= left {
			root = find(i - 1)
		}
		labels[i] = root
		for up, k := range above {
			y := cell.Y - 1 - up
			for cells[k].Y < y || cells[k].Y == y && cells[k].X < left {
				k++
			}
			above[up] = k
			for ; cells[k].Y == y && cells[k].X <= cell.X+2; k++ {
				other := find(k)
				labels[max(root, other)] = min(root, other)
				root = min(root, other)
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

// BoundsOf is the smallest rectangle that holds the cells.
func BoundsOf(cells []image.Point) image.Rectangle {
	if len(cells) == 0 {
		return image.Rectangle{}
	}
	low, high := cells[0], cells[0]
	for _, cell := range cells[1:] {
		low = image.Pt(min(low.X, cell.X), min(low.Y, cell.Y))
		high = image.Pt(max(high.X, cell.X), max(high.Y, cell.Y))
	}
	return image.Rectangle{Min: low, Max: high.Add(image.Pt(1, 1))}
}
