package play

import (
	"slices"
	"time"

	"github.com/puzzlebatch/batch/sim"
)

// A moment is a board with its generation.
type moment struct {
	board
	generation int64
}

// A timeline moves through a scene's generations. It keeps some copies of the past, to go back to.
type timeline struct {
	now      moment   // without a board if it must be found again
	kept     []moment // by generation, about interval apart
	interval int64
	// beforeEdit is the generation before the latest edit, since another often follows.
	beforeEdit moment
	editedAt   int64

	trailEvery int64 // if not 0, so many generations lie between the samples that a jump leaves for the plot
	trail      []sample
}

type sample struct {
	Generation int64    `json:"generation"`
	Figures    []figure `json:"figures"`
}

const (
	firstInterval = 32
	mostKept      = 64
)

// forget drops every generation from the given one on.
func (t *timeline) forget(from int64) {
	if t.now.generation >= from {
		t.now = moment{}
	}
	if t.beforeEdit.generation >= from {
		t.beforeEdit = moment{}
	}
	t.kept = slices.DeleteFunc(t.kept, func(m moment) bool { return m.generation >= from })
	t.editedAt = from
}

// nearest is the latest copy that is not past a generation. It has no board if there is none.
func (t *timeline) nearest(generation int64) (best moment) {
	for _, m := range append(slices.Clip(t.kept), t.beforeEdit) {
		if m.board != nil && m.generation <= generation && m.generation >= best.generation {
			best = m
		}
	}
	return best
}

// stepTowards stops short at the deadline, or at a board's end. The copies take at most room bytes.
func (t *timeline) stepTowards(engine *sim.Engine, generation int64, deadline time.Time, copyOf forker, room int64) error {
	for first := true; ; first = false {
		if _, ended := endOf(t.now.board); ended || t.now.generation >= generation || !first && time.Now().After(deadline) {
			return nil
		}
		t.keep(copyOf, room)
		if t.trailEvery > 0 && t.now.generation%t.trailEvery == 0 {
			found, _ := t.now.measure(engine) // the step meets the error again
			t.trail = append(t.trail, sample{t.now.generation, found.Figures})
		}
		if err := t.now.Step(engine); err != nil {
			t.now = moment{} // it is half done
			return err
		}
		t.now.generation++
	}
}

func (t *timeline) keep(copyOf forker, room int64) {
	most := int(min(room/max(t.now.bytes(), 1)-1, mostKept))
	if most < 1 {
		t.kept, t.beforeEdit = nil, moment{}
		return
	}
	generation := t.now.generation
	if generation == t.editedAt-1 && t.beforeEdit.generation != generation {
		t.beforeEdit = moment{copyOf(t.now.board), generation}
	}
	if len(t.kept) == 0 {
		t.interval = firstInterval
	}
	if generation%t.interval != 0 || len(t.kept) > 0 && t.kept[len(t.kept)-1].generation >= generation {
		return
	}
	if copied := copyOf(t.now.board); copied != nil {
		t.kept = append(t.kept, moment{copied, generation})
	}
	for len(t.kept) > most {
		t.interval *= 2
		t.kept = slices.DeleteFunc(t.kept, func(m moment) bool { return m.generation%t.interval != 0 })
	}
}

// bytes are those of all its boards.
func (t *timeline) bytes() (n int64) {
	for _, m := range append(slices.Clip(t.kept), t.beforeEdit, t.now) {
		if m.board != nil {
			n += m.bytes()
		}
	}
	return n
}
