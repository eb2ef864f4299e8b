// Package render draws a [sim.Model] as a PNG, or as an animated GIF that is
// written frame by frame.
package render

import (
	"fmt"
	"image"
	"image/png"
	"io"

	"github.com/puzzlebatch/batch/sim"
)

const (
	// niceSide is the size up to which a small board is enlarged by default.
	niceSide = 512
	// maxAutoSide is the size past which a board is shrunk by default.
	maxAutoSide = 4096
	// maxSide bounds a picture with a chosen zoom.
	maxSide = 8192
)

// A View maps a rectangle of cells to a picture.
type View struct {
	canvas sim.Canvas
	zoom   int
}

// NewView frames the given cells with zoom pixels to a cell, each way. A zoom of
// 0 enlarges a small board and shrinks a huge one.
func NewView(cells image.Rectangle, zoom int) (*View, error) {
	if cells.Empty() {
		cells = image.Rect(0, 0, 1, 1)
	}
	side, shrink := max(cells.Dx(), cells.Dy()), 1
	switch {
	case zoom <= 0:
		zoom, shrink = max(1, min(niceSide/side, 16)), ceilDiv(side, maxAutoSide)
	case side > maxSide/zoom:
		return nil, fmt.Errorf("%d cells at zoom %d are past the limit of %d pixels a side", side, zoom, maxSide)
	}
	pixels := image.Rect(0, 0, ceilDiv(cells.Dx(), shrink), ceilDiv(cells.Dy(), shrink))
	return &View{sim.Canvas{RGBA: image.NewRGBA(pixels), Origin: cells.Min, Shrink: shrink}, zoom}, nil
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

func (v *View) size() image.Point { return v.canvas.Rect.Size().Mul(v.zoom) }

// PNG draws the model's present generation.
func (v *View) PNG(w io.Writer, m sim.Model) error {
	m.Paint(v.canvas)
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	colors := countColors(v.canvas.RGBA)
	if len(colors) > paletteSize {
		picture := image.NewRGBA(image.Rectangle{Max: v.size()})
		enlarge(picture.Pix, v.canvas.Pix, v.canvas.Rect.Dx(), 4, v.zoom)
		return encoder.Encode(w, picture)
	}
	encoder.CompressionLevel = png.DefaultCompression
	return encoder.Encode(w, v.paletted(colors))
}

// paletted is the canvas at full size, in at most 256 colours.
func (v *View) paletted(colors []swatch) *image.Paletted {
	palette, indices := quantize(v.canvas.RGBA, colors)
	picture := image.NewPaletted(image.Rectangle{Max: v.size()}, palette)
	enlarge(picture.Pix, indices, v.canvas.Rect.Dx(), 1, v.zoom)
	return picture
}

// enlarge repeats each pixel of depth bytes zoom times, each way.
func enlarge(to, from []byte, width, depth, zoom int) {
	to = to[:0]
	for ; len(from) > 0; from = from[width*depth:] {
		start := len(to)
		for x := range width {
			for range zoom {
				to = append(to, from[x*depth:][:depth]...)
			}
		}
		for row := to[start:]; len(to) < start+zoom*len(row); {
			to = append(to, row...)
		}
	}
}
