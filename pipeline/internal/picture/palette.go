package picture

import (
	"cmp"
	"image"
	"image/color"
	"iter"
	"slices"
)

const paletteSize = 256

type rgb [3]uint8

// A swatch is a colour and how many pixels have it.
type swatch struct {
	rgb
	pixels int
}

// runs yields runs of equal pixels. Most boards are mostly runs, which spares most map lookups.
func runs(picture *image.RGBA) iter.Seq2[rgb, int] {
	return func(yield func(c rgb, length int) bool) {
		for pix := picture.Pix; len(pix) > 0; {
			c, length := rgb(pix), 1
			for 4*length < len(pix) && rgb(pix[4*length:]) == c {
				length++
			}
			if !yield(c, length) {
				return
			}
			pix = pix[4*length:]
		}
	}
}

// countColors lists a picture's colours as they first appear, and reports whether there are no more than most.
func countColors(picture *image.RGBA, most int) (colors []swatch, all bool) {
	at := map[rgb]int{}
	for c, length := range runs(picture) {
		i, seen := at[c]
		if !seen {
			if len(colors) == most {
				return colors, false
			}
			i = len(colors)
			at[c] = i
			colors = append(colors, swatch{rgb: c})
		}
		colors[i].pixels += length
	}
	return colors, true
}

// quantize picks a palette for one frame by median cut, and gives each pixel its
// index. A picture with few enough colours keeps them exactly.
func quantize(picture *image.RGBA, colors []swatch) (color.Palette, []uint8) {
	boxes := []box{newBox(colors)}
	for len(boxes) < paletteSize {
		worst := 0
		for i := range boxes {
			if boxes[i].spread > boxes[worst].spread {
				worst = i
			}
		}
		if boxes[worst].spread == 0 {
			break
		}
		low, high := boxes[worst].split()
		boxes[worst] = low
		boxes = append(boxes, high)
	}

	palette, index := make(color.Palette, len(boxes)), make(map[rgb]uint8, len(colors))
	for i, b := range boxes {
		palette[i] = color.RGBA{R: b.mean[0], G: b.mean[1], B: b.mean[2], A: 255}
		for _, s := range b.colors {
			index[s.rgb] = uint8(i)
		}
	}
	indices := make([]uint8, 0, len(picture.Pix)/4)
	for c, length := range runs(picture) {
		for i := index[c]; length > 0; length-- {
			indices = append(indices, i)
		}
	}
	return palette, indices
}

// A box is the colours that will share one entry of the palette.
type box struct {
	colors []swatch
	mean   rgb
	widest int // the channel that strays most from the mean
	spread int // its squared error
}

func newBox(colors []swatch) box {
	b := box{colors: colors}
	for channel := range b.mean {
		var pixels, sum, squares int
		for _, s := range colors {
			pixels, sum = pixels+s.pixels, sum+s.pixels*int(s.rgb[channel])
		}
		b.mean[channel] = uint8((sum + pixels/2) / pixels)
		for _, s := range colors {
			off := int(s.rgb[channel]) - int(b.mean[channel])
			squares += s.pixels * off * off
		}
		if squares > b.spread {
			b.widest, b.spread = channel, squares
		}
	}
	return b
}

// split cuts at the mean of the widest channel, leaving a colour on each side.
func (b box) split() (low, high box) {
	slices.SortStableFunc(b.colors, func(x, y swatch) int { return cmp.Compare(x.rgb[b.widest], y.rgb[b.widest]) })
	cut := slices.IndexFunc(b.colors, func(s swatch) bool { return s.rgb[b.widest] > b.mean[b.widest] })
	if cut < 0 {
		cut = slices.IndexFunc(b.colors, func(s swatch) bool { return s.rgb[b.widest] == b.mean[b.widest] })
	}
	return newBox(b.colors[:cut]), newBox(b.colors[cut:])
}
