package picture

import (
	"bytes"
	"image"
	"image/gif"
	"io"

	"github.com/puzzlebatch/batch/sim"
)

// frameDelay is 40 ms, in the format's hundredths of a second.
const frameDelay = 4

// The fixed parts of a GIF file that has no global palette.
const (
	gifHeaderSize = len("GIF89a") + 7
	gifLoop       = "\x21\xFF\x0BNETSCAPE2.0\x03\x01\x00\x00\x00"
	gifTrailer    = "\x3B"
)

// A GIF is an animation being written. It holds one frame at a time, and gives
// each its own palette.
//
// image/gif encodes only whole animations. But a GIF's frames stand alone, so
// each is encoded as a file of its own and spliced in without header and trailer.
type GIF struct {
	view    *View
	out     io.Writer
	started bool
	frame   bytes.Buffer
}

// GIF starts an animation that loops for ever. It needs at least one frame, and must be closed.
func (v *View) GIF(w io.Writer) *GIF { return &GIF{view: v, out: w} }

// Add appends the model's present generation.
func (g *GIF) Add(m sim.Model) error {
	m.Paint(g.view.canvas)
	colors, err := g.view.allColors()
	if err != nil {
		return err
	}
	picture := g.view.paletted(colors)
	g.frame.Reset()
	if err := gif.EncodeAll(&g.frame, &gif.GIF{Image: []*image.Paletted{picture}, Delay: []int{frameDelay}}); err != nil {
		return err
	}
	header := g.frame.Next(gifHeaderSize)
	if !g.started {
		g.started = true
		if _, err := io.WriteString(g.out, string(header)+gifLoop); err != nil {
			return err
		}
	}
	_, err = g.out.Write(g.frame.Next(g.frame.Len() - len(gifTrailer)))
	return err
}

// Close ends the animation. It does not close the writer.
func (g *GIF) Close() error {
	_, err := io.WriteString(g.out, gifTrailer)
	return err
}
