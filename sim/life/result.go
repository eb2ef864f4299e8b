package life

import (
	"image"

	"github.com/puzzlebatch/batch/sim/life/internal/object"
)

// An Outcome is what has become of a board.
type Outcome string

// The outcomes. A board with chance is only ever extinct or running.
const (
	Extinct    Outcome = "extinct"
	Still      Outcome = "still"
	Oscillates Outcome = "oscillates"
	Running    Outcome = "running"
)

// A Result describes the generation that was asked for.
type Result struct {
	Population int64
	Activity   int64 // cells that differ from two generations before
	Outcome    Outcome
	Period     int64    // if the board oscillates
	SettledAt  int64    // unless the board is running: the first generation of the final state or cycle
	State      [16]byte // a digest of the live cells; zero after HashLife if tiles could not hold them
	Last       Final
	Bounds     image.Rectangle // of the live cells
	QuietAt    int64           // the first generation that equals the one two before; 0 if there was none
	Object     *Object
	History    []Sample
	Averages   *Averages
	// AshPeriod is a multiple of all periods in an Object that stabilises, if that was proven piece by piece.
	AshPeriod int64
	// Census counts, by apgcode, the objects that a classified pattern is or leaves. It is nil if the Object grows or
	// is unknown, if a piece is too large to name, and for a board with cells that HashLife could not run: see [Config.Hashable].
	Census map[string]int64
	// FinalPopulation is the population at the Object's lifespan. It is 0 if the Object grows or is unknown.
	FinalPopulation int64

	board *Board // Last, unless HashLife has computed it
}

// setCycle sets the outcome of a board that repeats from a generation on.
func (r *Result) setCycle(settledAt, period int64) {
	r.SettledAt = settledAt
	switch {
	case period > 1:
		r.Outcome, r.Period = Oscillates, period
	case r.Population == 0:
		r.Outcome = Extinct
	default:
		r.Outcome = Still
	}
}

// A Sample is one generation of a history.
type Sample struct{ Generation, Population, Activity int64 }

// A Class is what a pattern is.
type Class string

// The classes. All are proven, but Grows, which is only observed.
const (
	StillLife  Class = "still-life"
	Oscillator Class = "oscillator"
	Spaceship  Class = "spaceship"
	Stabilises Class = "stabilises" // into still lifes, oscillators and spaceships that never meet, or into nothing
	Grows      Class = "grows"      // by the same number of cells in each period
	Unknown    Class = "unknown"
)

// An Object is a class with its figures.
type Object struct {
	Class      Class
	Period     int64
	Shift      image.Point // of a spaceship, in each period
	Lifespan   int64       // the first generation that is stable
	Spaceships int         // that have escaped by then
	Growth     int64
}

// objectOf goes by the finding, or without one, by the cycle of the whole board.
func objectOf(f *object.Finding, r *Result) *Object {
	switch {
	case f.Class != "":
		return &Object{Class(f.Class), f.Period, f.Shift, f.Lifespan, f.Spaceships, f.Growth}
	case r.Outcome == Running:
		return &Object{Class: Unknown}
	case r.SettledAt > 0 || r.Outcome == Extinct:
		return &Object{Class: Stabilises, Lifespan: r.SettledAt}
	case r.Outcome == Still:
		return &Object{Class: StillLife, Period: 1}
	}
	return &Object{Class: Oscillator, Period: r.Period}
}
