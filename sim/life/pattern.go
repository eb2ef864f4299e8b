package life

import (
	"fmt"
	"image"
	"iter"
	"maps"
	"math/bits"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/puzzlebatch/batch/sim"
)

// maxCoordinate leaves room to run for longer than anyone will wait, and keeps a tile's place within 32 bits.
const maxCoordinate = 1 << 36

// A Pattern is a set of live cells with the universe that its file names.
type Pattern struct {
	Universe
	Generation   int64 // that the file was saved at; it does not change how far a pattern is run
	IgnoredLines int   // of other text above and below
	Warnings     []string
	// CutOff is set if an RLE file has no '!' and fewer rows than its header says.
	CutOff *CutOff

	tiles    map[image.Point]*block
	tree     *tree           // takes their place in a large macrocell pattern
	bounds   image.Rectangle // of the live cells
	frame    image.Rectangle // what to centre: the bounds, or more if the file says so
	placed   bool            // the coordinates count from the middle of a bounded board
	golly    *placement      // set where Golly may put it somewhere else on a bounded board
	maxCells int64
	digest   [16]byte

	// While it is read:
	marked    bool // its states are those of LifeHistory
	stopped   func() error
	reserve   func(bytes int64) error
	lastPlace image.Point // of the tile that the reader touched last
	lastCells *block
}

// A CutOff counts the rows that a file has, and those that it announced.
type CutOff struct{ Rows, Announced int }

// patternTileBytes is what a pattern's tile costs, with its entry in the map.
const patternTileBytes = tileCells/8 + 96

// Memory estimates the bytes that the pattern itself takes.
func (p *Pattern) Memory() int64 { return int64(len(p.tiles)) * patternTileBytes }

// Config runs the pattern as its file says.
func (p *Pattern) Config() Config {
	c := Config{Rule: p.Rule, Edge: p.Edge, Width: p.Size.X, Height: p.Size.Y, Pattern: p, MaxCells: p.maxCells}
	switch {
	case p.Edge == Open:
	case p.placed:
		c.Offset = p.Size.Div(2)
	default:
		c.Offset = p.Centring(p.Size)
	}
	// On a torus the place changes only the state, which result logs rely on.
	fits := p.bounds.Add(c.Offset).In(image.Rectangle{Max: p.Size})
	if p.golly != nil && (p.Edge == Dead || p.Edge == Torus && !fits) {
		c.Offset = p.golly.offset(p.Size)
	}
	return c
}

// A placement is where Golly puts a pattern on a bounded board.
type placement struct {
	shift   image.Point // from the pattern's own coordinates
	centred bool        // those then count from the board's middle, and otherwise from its corner
}

func (pl *placement) offset(board image.Point) image.Point {
	if pl.centred {
		return pl.shift.Add(board.Div(2))
	}
	return pl.shift
}

// clip drops the cells right of and below a corner, and counts them.
func (p *Pattern) clip(corner image.Point) (dropped int) {
	for place, cells := range p.tiles {
		kept := ^uint64(0) >> min(max((place.X+1)*tileSide-corner.X, 0), tileSide)
		for row := range tileSide {
			word := &cells[wordOf(row)]
			was := *word
			*word &= kept
			if place.Y*tileSide+row >= corner.Y {
				*word = 0
			}
			dropped += bits.OnesCount64(was ^ *word)
		}
		if *cells == (block{}) {
			delete(p.tiles, place)
		}
	}
	return dropped
}

// Under returns the pattern as if its file named another rule, and if that has a board, that board.
func (p *Pattern) Under(u Universe) *Pattern {
	other := *p
	other.Rule = u.Rule
	if u.Edge != Open {
		other.Universe, other.golly, other.placed = u, nil, false
	}
	other.digest = other.hash()
	return &other
}

// Placed reports whether the file says where its cells are.
func (p *Pattern) Placed() bool { return p.placed }

// Centring is the [Config.Offset] that centres the pattern on a board of the given size.
func (p *Pattern) Centring(size image.Point) image.Point {
	frame := p.frame
	if frame.Dx() > size.X || frame.Dy() > size.Y {
		frame = p.bounds
	}
	return size.Div(2).Sub(frame.Size().Div(2)).Sub(frame.Min)
}

// Digest is a hash of the cells and the universe, whatever the format that they came in.
func (p *Pattern) Digest() [16]byte { return p.digest }

// hash is part of the format of result logs, so its bytes must never change.
func (p *Pattern) hash() [16]byte {
	digest := xxh3.New()
	fmt.Fprintf(digest, "B%s/S%s %s (%d,%d)\n", string(appendCounts(nil, &p.Rule.Birth)), string(appendCounts(nil, &p.Rule.Survival)), string(p.Edge), p.Size.X, p.Size.Y)
	if p.tree != nil {
		shape := p.tree.shape()
		_, _ = digest.Write(shape[:]) // never fails
	}
	for _, place := range p.places() {
		hashTile(digest, place, p.tiles[place])
	}
	return digest.Sum128().Bytes()
}

func (p *Pattern) eachTile() iter.Seq2[image.Point, *block] {
	if p.tree != nil {
		return p.tree.tiles()
	}
	return func(yield func(image.Point, *block) bool) {
		for _, place := range p.places() {
			if !yield(place, p.tiles[place]) {
				return
			}
		}
	}
}

func (p *Pattern) places() []image.Point {
	return slices.SortedFunc(maps.Keys(p.tiles), compareRowMajor)
}

func (p *Pattern) tooLarge() error {
	return fmt.Errorf("the pattern is %w of %d cells", sim.ErrTooLarge, p.maxCells)
}

// addWord makes alive the cells of word in row y of the tile that holds column x.
func (p *Pattern) addWord(x, y int, word uint64) error {
	if word == 0 {
		return nil
	}
	place := tileOf(x, y)
	cells := p.lastCells
	if cells == nil || place != p.lastPlace {
		if err := p.stopped(); err != nil {
			return err
		}
		cells = p.tiles[place]
	}
	if cells == nil {
		if max(x, y) > maxCoordinate || min(x, y) < -maxCoordinate {
			return fmt.Errorf("a cell lies past the limit of %d from the origin", maxCoordinate)
		}
		if int64(len(p.tiles))*tileCells >= p.maxCells {
			return p.tooLarge()
		}
		if p.reserve != nil {
			if err := p.reserve(patternTileBytes); err != nil {
				return err
			}
		}
		cells = new(block)
		p.tiles[place] = cells
	}
	cells[wordOf(y)] |= word
	p.lastPlace, p.lastCells = place, cells
	return nil
}

// addRun makes n cells alive from (x, y) on. A run past the limit is refused before it takes any memory.
func (p *Pattern) addRun(x, y, n int) error {
	if int64(n/tileSide) > p.maxCells/tileCells {
		return p.tooLarge()
	}
	for end := x + n; x < end; {
		column := x & (tileSide - 1)
		length := min(end-x, tileSide-column)
		if err := p.addWord(x, y, ^uint64(0)>>(tileSide-length)<<column); err != nil {
			return err
		}
		x += length
	}
	return nil
}

// measure sets the digest and the bounds, and keeps the frame only if it holds them.
func (p *Pattern) measure() {
	p.digest = p.hash()
	p.stopped, p.reserve = nil, nil
	for place, cells := range p.tiles {
		p.bounds = p.bounds.Union(extent(place, cells))
	}
	if !p.bounds.In(p.frame) {
		p.frame = p.bounds
	}
}
