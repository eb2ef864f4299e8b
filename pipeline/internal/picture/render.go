// Package picture draws a [sim.Model] as a PNG, or as an animated GIF that is
// written frame by frame.
package picture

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
	// Budget, if set, is asked before a picture's colours take so many more bytes. An error from it ends the drawing.
	Budget interface{ Hold(bytes int64) error }

	canvas   sim.Canvas
	zoom     int
	reserved int // colours
}

// NewView frames the given cells with zoom pixels to a cell, each way. A zoom of
// 0 enlarges a small board and shrinks a huge one.
func NewView(cells image.Rectangle, zoom int) (*View, error) {
	f, err := newFraming(cells, zoom)
	if err != nil {
		return nil, err
	}
	canvas := sim.Canvas{RGBA: image.NewRGBA(image.Rectangle{Max: f.pixels}), Origin: f.origin, Shrink: f.shrink}
	return &View{canvas: canvas, zoom: f.zoom}, nil
}

// Memory estimates the bytes that such a [View] and the picture made from it
// take. Many colours take more, for which see [View.Budget].
func Memory(cells image.Rectangle, zoom int) (int64, error) {
	f, err := newFraming(cells, zoom)
	pixels := int64(f.pixels.X) * int64(f.pixels.Y)
	const canvas, indices = 4, 1
	const picture = 4 // its colour; or in a GIF, its index and its code
	return pixels * (canvas + indices + picture*int64(f.zoom*f.zoom)), err
}

// A framing is how cells become pixels, before the zoom.
type framing struct {
	origin, pixels image.Point
	zoom, shrink   int
}

func newFraming(cells image.Rectangle, zoom int) (framing, error) {
	if cells.Empty() {
		cells = image.Rect(0, 0, 1, 1)
	}
	side := max(cells.Dx(), cells.Dy())
	f := framing{origin: cells.Min, zoom: zoom, shrink: 1}
	switch {
	case zoom <= 0:
		f.zoom = max(1, min(niceSide/side, 16))
		f.shrink = ceilDiv(side, maxAutoSide)
	case side > maxSide/zoom:
		return framing{}, fmt.Errorf("%d cells at zoom %d are past the limit of %d pixels a side", side, zoom, maxSide)
	}
	f.pixels = image.Pt(ceilDiv(cells.Dx(), f.shrink), ceilDiv(cells.Dy(), f.shrink))
	return f, nil
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

func (v *View) size() image.Point { return v.canvas.Rect.Size().Mul(v.zoom) }

// PNG draws the model's present generation.
func (v *View) PNG(w io.Writer, m sim.Model) error {
	m.Paint(v.canvas)
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	colors, few := countColors(v.canvas.RGBA, paletteSize)
	if !few {
		picture := image.NewRGBA(image.Rectangle{Max: v.size()})
		enlarge(picture.Pix, v.canvas.Pix, v.canvas.Rect.Dx(), 4, v.zoom)
		return encoder.Encode(w, picture)
	}
	encoder.CompressionLevel = png.DefaultCompression
	return encoder.Encode(w, v.paletted(colors))
}

// allColors counts the canvas's colours, asking for memory as they turn out to be many.
func (v *View) allColors() ([]swatch, error) {
	const first, bytesPerColor = 1 << 14, 128
	for {
		most := max(v.reserved, first)
		if colors, all := countColors(v.canvas.RGBA, most); all {
			return colors, nil
		}
		if v.Budget != nil {
			if err := v.Budget.Hold(int64(2*most-v.reserved) * bytesPerColor); err != nil {
				return nil, err
			}
		}
		v.reserved = 2 * most
	}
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
