package pipeline

import (
	"image"
	"image/gif"
	"os"
	"path/filepath"
	"testing"

	"github.com/puzzlebatch/batch/pipeline/internal/budget"
	"github.com/puzzlebatch/batch/pipeline/internal/fixture"
	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/sim"
)

func TestFraming(t *testing.T) {
	const rPentomino, pentadecathlonsParent = "b2o$2ob$bo!", "10o!"
	for name, c := range map[string]struct {
		body   string
		film   Drawing
		frames int
		size   image.Point
	}{
		"without gliders": {rPentomino, Drawing{From: 2000, Generations: new(int64(2001))}, 2, image.Pt(113, 55)},
		"with them":       {rPentomino, Drawing{From: 1103, Generations: new(int64(1103)), Whole: true}, 1, image.Pt(505, 529)},
		"a viewport":      {rPentomino, Drawing{From: 990, Every: 5, View: image.Rect(-5, -5, 25, 15)}, 3, image.Pt(30, 20)},
		"one period":      {pentadecathlonsParent, Drawing{Loop: true}, 15, image.Pt(20, 13)},
	} {
		dir := fixture.Tree(t, map[string]string{"a.rle": c.body})
		c.film.Output, c.film.Zoom = filepath.Join(dir, "a.gif"), 1
		if _, err := Draw(t.Context(), on(filepath.Join(dir, "a.rle")), c.film); err != nil {
			t.Fatal(name, err)
		}
		file, err := os.Open(c.film.Output)
		if err != nil {
			t.Fatal(err)
		}
		film, err := gif.DecodeAll(file)
		file.Close()
		if err != nil {
			t.Fatal(err)
		}
		if size := film.Image[0].Rect.Size(); len(film.Image) != c.frames || size != c.size {
			t.Errorf("%s: %d frames of %v", name, len(film.Image), size)
		}
	}
}

// framedBoard is a board whose core is wider in generation 100.
type framedBoard struct {
	sim.Model
	generation, work *int
}

func (b framedBoard) Step(*sim.Engine) error {
	*b.generation++
	return nil
}

func (b framedBoard) Core() image.Rectangle {
	*b.work += *b.generation // as a gun's gliders cost
	if *b.generation == 100 {
		return image.Rect(0, 0, 2, 1)
	}
	return image.Rect(0, 0, 1, 1)
}

func TestFramingALongFilmTakesTimeInProportion(t *testing.T) {
	cost := func(generations int64) int {
		b := framedBoard{generation: new(0), work: new(0)}
		film := kind.Film{Generations: generations, Start: func(*sim.Engine, int) (sim.Model, error) { return b, nil }}
		c := newPainter(&kind.Job{Film: film}, Drawing{}, budget.New(budget.Limits{CPUs: 1}).NewAccount(nil))
		if bounds, err := c.frameAll(t.Context()); err != nil || bounds.Dx() != 2 {
			t.Fatalf("got %v, %v", bounds, err)
		}
		return *b.work
	}
	if short, long := cost(1000), cost(10_000); long > 15*short {
		t.Errorf("ten times the generations cost %d against %d", long, short)
	}
}
