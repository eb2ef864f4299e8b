package format

import (
	"errors"
	"fmt"
	"image"
	"math/bits"
	"strconv"

	"github.com/zeebo/xxh3"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life/internal/grid"
	"github.com/puzzlebatch/batch/sim/life/internal/hashlife"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
)

// A Pattern is the content of a file. The fields that life.Pattern also has are explained there.
type Pattern struct {
	Universe     rule.Universe
	Generation   int64
	IgnoredLines int
	Warnings     []string

	Tiles    grid.Map
	Tree     *hashlife.Tree  // takes the place of Tiles in a large macrocell pattern
	Bounds   image.Rectangle // of the live cells
	Placed   bool            // the coordinates count from the middle of a bounded board
	MaxCells int64

	frame image.Rectangle // what to centre: the bounds, or more if the file says so
	golly *placement      // set where Golly may put the pattern somewhere else on a bounded board

	// While the pattern is read:
	history   bool // the states are those of LifeHistory
	stopped   func() error
	reserve   func(bytes int64) error
	lastPlace image.Point // of the tile that the reader touched last
	lastCells *grid.Block
}

// TileBytes is what a pattern's tile costs, with its entry in the map.
const TileBytes = grid.Area/8 + 96

// DefaultUniverse is the universe of a file that names none.
var DefaultUniverse = rule.Universe{Rule: rule.Conway(), Edge: rule.Open}

// A placement is where Golly puts a pattern on a bounded board.
type placement struct {
	shift   image.Point // from the pattern's own coordinates
	centred bool        // the shifted coordinates count from the board's middle, and otherwise from its corner
}

// Offset is where the file puts the pattern on a board.
func (p *Pattern) Offset(edge rule.Edge, size image.Point) image.Point {
	if edge == rule.Open {
		return image.Point{}
	}
	offset := p.Centring(size)
	if p.Placed {
		offset = size.Div(2)
	}
	// On a torus the place changes only the state, which result logs rely on.
	fits := p.Bounds.Add(offset).In(image.Rectangle{Max: size})
	switch {
	case p.golly == nil || edge == rule.Torus && fits:
		return offset
	case p.golly.centred:
		return p.golly.shift.Add(size.Div(2))
	}
	return p.golly.shift
}

// ForgetPlace makes [Pattern.Offset] centre the pattern.
func (p *Pattern) ForgetPlace() { p.golly, p.Placed = nil, false }

// clip drops the cells right of and below a corner, and counts them.
func (p *Pattern) clip(corner image.Point) (dropped int) {
	for place, cells := range p.Tiles {
		kept := ^uint64(0) >> min(max((place.X+1)*grid.Side-corner.X, 0), grid.Side)
		for row := range grid.Side {
			word := &cells[grid.WordOf(row)]
			was := *word
			*word &= kept
			if place.Y*grid.Side+row >= corner.Y {
				*word = 0
			}
			dropped += bits.OnesCount64(was ^ *word)
		}
		if cells.Empty() {
			delete(p.Tiles, place)
		}
	}
	return dropped
}

// Centring is the offset that centres the pattern on a board of the given size.
func (p *Pattern) Centring(size image.Point) image.Point {
	frame := p.frame
	if frame.Dx() > size.X || frame.Dy() > size.Y {
		frame = p.Bounds
	}
	return size.Div(2).Sub(frame.Size().Div(2)).Sub(frame.Min)
}

// Digest hashes the cells with a universe. It is part of the format of result logs, so its bytes must never change.
func (p *Pattern) Digest(u rule.Universe) [16]byte {
	digest := xxh3.New()
	fmt.Fprintf(digest, "%s %s (%d,%d)\n", u.Rule, u.Edge, u.Size.X, u.Size.Y)
	if p.Tree != nil {
		shape := p.Tree.Shape()
		_, _ = digest.Write(shape[:]) // never fails
	}
	for place, cells := range p.Tiles.InOrder {
		grid.Hash(digest, place, cells)
	}
	return digest.Sum128().Bytes()
}

// setGeneration takes text that is no number for a comment.
func (p *Pattern) setGeneration(line text.Line, number []byte) error {
	n, err := strconv.ParseInt(string(number), 10, 64)
	if errors.Is(err, strconv.ErrRange) {
		return line.Errorf(0, "the generation is past the limit of 2^63 - 1")
	}
	if err == nil {
		p.Generation = max(n, 0)
	}
	return nil
}

func (p *Pattern) tooLarge() error {
	return fmt.Errorf("the pattern is %w of %d cells", sim.ErrTooLarge, p.MaxCells)
}

// addWord makes alive the cells of word in row y of the tile that holds column x.
func (p *Pattern) addWord(x, y int, word uint64) error {
	if word == 0 {
		return nil
	}
	place := grid.PlaceOf(image.Pt(x, y))
	cells := p.lastCells
	if cells == nil || place != p.lastPlace {
		if err := p.stopped(); err != nil {
			return err
		}
		cells = p.Tiles[place]
	}
	if cells == nil {
		if max(x, y) > grid.MaxCoordinate || min(x, y) < -grid.MaxCoordinate {
			return fmt.Errorf("a cell lies past the limit of %d from the origin", grid.MaxCoordinate)
		}
		if int64(len(p.Tiles))*grid.Area >= p.MaxCells {
			return p.tooLarge()
		}
		if p.reserve != nil {
			if err := p.reserve(TileBytes); err != nil {
				return err
			}
		}
		cells = new(grid.Block)
		p.Tiles[place] = cells
	}
	cells[grid.WordOf(y)] |= word
	p.lastPlace, p.lastCells = place, cells
	return nil
}

// addRun makes n cells alive from (x, y) on. A run past the limit is refused before it takes any memory.
func (p *Pattern) addRun(x, y, n int) error {
	if int64(n/grid.Side) > p.MaxCells/grid.Area {
		return p.tooLarge()
	}
	for end := x + n; x < end; {
		column := x & (grid.Side - 1)
		length := min(end-x, grid.Side-column)
		if err := p.addWord(x, y, ^uint64(0)>>(grid.Side-length)<<column); err != nil {
			return err
		}
		x += length
	}
	return nil
}

// finish sets the bounds, and keeps the frame only if it holds them.
func (p *Pattern) finish() {
	p.stopped, p.reserve = nil, nil
	for place, cells := range p.Tiles {
		p.Bounds = p.Bounds.Union(grid.Extent(place, cells))
	}
	if !p.Bounds.In(p.frame) {
		p.frame = p.Bounds
	}
}

// PatternOf is the pattern that a file with these cells would give. They must be within [grid.MaxCoordinate].
func PatternOf(cells []image.Point) *Pattern {
	p := &Pattern{Universe: DefaultUniverse, Tiles: grid.Map{}}
	for _, cell := range cells {
		p.Tiles.Add(cell)
	}
	p.finish()
	return p
}
