package picture

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"testing"

	"github.com/puzzlebatch/batch/sim"
)

// A still is a model that only shows a function.
type still func(x, y int) color.RGBA

func (still) Step(*sim.Engine) error    { return nil }
func (still) Bounds() image.Rectangle   { return image.Rect(-8, 0, 56, 40) }
func (s still) Paint(canvas sim.Canvas) { canvas.Fill(s) }

var (
	few  = still(func(x, y int) color.RGBA { return color.RGBA{R: uint8(x & 7 * 31), B: uint8(y), G: 1, A: 255} })
	many = still(func(x, y int) color.RGBA {
		return color.RGBA{R: uint8(2*x + 50), G: uint8(3 * y), B: uint8(x + y + 8), A: 255}
	})
)

// worstError compares a picture, at zoom 3, with what the model shows.
func worstError(picture image.Image, s still) (worst int) {
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			r, g, b, _ := picture.At(x, y).RGBA()
			want := s(x/3+s.Bounds().Min.X, y/3)
			for _, off := range []int{int(r>>8) - int(want.R), int(g>>8) - int(want.G), int(b>>8) - int(want.B)} {
				worst = max(worst, off, -off)
			}
		}
	}
	return worst
}

func TestPictures(t *testing.T) {
	view, err := NewView(few.Bounds(), 3)
	if err != nil {
		t.Fatal(err)
	}
	stripes := still(func(x, y int) color.RGBA { return few(x, y%32) }) // 256 colours
	var film bytes.Buffer
	animation := view.GIF(&film)
	for _, s := range []still{stripes, many} {
		var file bytes.Buffer
		if err := errors.Join(view.PNG(&file, s), animation.Add(s)); err != nil {
			t.Fatal(err)
		}
		picture, err := png.Decode(&file)
		if err != nil || picture.Bounds().Size() != image.Pt(192, 120) || worstError(picture, s) > 0 {
			t.Errorf("the PNG is not exact: %v", err)
		}
	}
	if err := animation.Close(); err != nil {
		t.Fatal(err)
	}
	decoded, err := gif.DecodeAll(&film)
	if err != nil || len(decoded.Image) != 2 || decoded.Delay[1] != 4 || decoded.LoopCount != 0 {
		t.Fatalf("got %+v, %v", decoded, err)
	}
	if exact, near := worstError(decoded.Image[0], stripes), worstError(decoded.Image[1], many); exact > 0 || near > 8 {
		t.Errorf("frames are off by up to %d and %d", exact, near)
	}
}

func TestHugeBoards(t *testing.T) {
	huge := image.Rect(0, 0, 400_000, 1000)
	if view, err := NewView(huge, 0); err != nil || view.size().X > maxAutoSide {
		t.Errorf("not shrunk: %v", err)
	}
	if _, err := NewView(huge, 1); err == nil {
		t.Error("a zoom past the limit was taken")
	}
}
