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
	var above [3]int // for each of the rows that can touch a cell, where to look
	for i, cell := range cells {
		labels[i] = i
		for up := range above {
			from, to := cell.Add(image.Pt(-2, -up)), cell.Add(image.Pt(2, -up))
			for CompareRowMajor(cells[above[up]], from) < 0 {
				above[up]++
			}
			for k := above[up]; k < i && CompareRowMajor(cells[k], to) <= 0; k++ {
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
