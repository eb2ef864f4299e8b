package life

import (
	"cmp"
	"context"
	"image"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life/internal/format"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
)

// A Rule gives the chance, in per cent, that a dead cell is born and that a
// live one survives, for each number of live neighbours.
type Rule struct{ Birth, Survival [9]float64 }

// Conway is B3/S23.
func Conway() Rule { return Rule(rule.Conway()) }

// String is the B/S notation of the conditions that can hold at all.
func (r Rule) String() string { return rule.Rule(r).String() }

// HasChance reports whether some condition holds only now and then.
func (r Rule) HasChance() bool { return rule.Rule(r).HasChance() }

// A Universe is a rule with the board that its notation may name, as in B3/S23:T30,20.
type Universe struct {
	Rule Rule
	Edge Edge
	Size image.Point // unless the edge is open
}

// ParseUniverse reads a rule by any usual spelling or name. The error for another family's rule names the family.
func ParseUniverse(notation string) (Universe, error) {
	u, err := format.ParseUniverse(notation)
	return Universe{Rule(u.Rule), Edge(u.Edge), u.Size}, err
}

// A Pattern is a set of live cells with the universe that its file names.
type Pattern struct {
	Universe
	Generation   int64 // that the file was saved at; it does not change how far a pattern is run
	IgnoredLines int   // of other text above and below
	Warnings     []string

	file   format.Pattern
	digest [16]byte
}

// MayBe reports whether a file has a pattern's header line or extension.
func MayBe(path string, head []byte) bool { return format.MayBe(path, head) }

// Parse reads a pattern as a [Parser] of maxCells does.
func Parse(ctx context.Context, path string, data []byte, maxCells int64) (*Pattern, error) {
	return Parser{MaxCells: maxCells}.Parse(ctx, path, data)
}

// A Parser reads patterns within limits.
type Parser struct {
	MaxCells int64 // counted in whole tiles; 0 means [sim.DefaultMaxCells]
	// Reserve, if set, is asked before the pattern takes so many more bytes. An error from it ends the reading.
	Reserve func(bytes int64) error
}

// Parse reads a pattern in the format that its header, or else its path's extension, names. A fault in the text is a *text.Error.
func (limits Parser) Parse(ctx context.Context, path string, data []byte) (*Pattern, error) {
	file, err := format.Parse(ctx, path, data, cmp.Or(limits.MaxCells, sim.DefaultMaxCells), limits.Reserve)
	if err != nil {
		return nil, err
	}
	return newPattern(file), nil
}

func newPattern(file *format.Pattern) *Pattern {
	u := file.Universe
	return &Pattern{
		Universe:   Universe{Rule(u.Rule), Edge(u.Edge), u.Size},
		Generation: file.Generation, IgnoredLines: file.IgnoredLines, Warnings: file.Warnings,
		file: *file, digest: file.Digest(u),
	}
}

// Memory estimates the bytes that the pattern itself takes.
func (p *Pattern) Memory() int64 { return int64(len(p.file.Tiles)) * format.TileBytes }

// Config runs the pattern as its file says.
func (p *Pattern) Config() Config {
	offset := p.file.Offset(rule.Edge(p.Edge), p.Size)
	return Config{Rule: p.Rule, Edge: p.Edge, Width: p.Size.X, Height: p.Size.Y, Pattern: p, Offset: offset, MaxCells: p.file.MaxCells}
}

// Under returns the pattern as if its file named the rule of u, and the board of u if u has one.
func (p *Pattern) Under(u Universe) *Pattern {
	other := *p
	other.Rule = u.Rule
	if u.Edge != Open {
		other.Universe = u
		other.file.ForgetPlace()
	}
	other.digest = other.file.Digest(rule.Universe{Rule: rule.Rule(other.Rule), Edge: rule.Edge(other.Edge), Size: other.Size})
	return &other
}

// Placed reports whether the file says where its cells are.
func (p *Pattern) Placed() bool { return p.file.Placed }

// Centring is the [Config.Offset] that centres the pattern on a board of the given size.
func (p *Pattern) Centring(size image.Point) image.Point { return p.file.Centring(size) }

// Digest is a hash of the cells and the universe, whatever the format that they came in.
func (p *Pattern) Digest() [16]byte { return p.digest }
