package play

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life"
	"github.com/puzzlebatch/batch/sim/mandala"
	"github.com/puzzlebatch/batch/sim/seating"
	"github.com/puzzlebatch/batch/sim/unicolor"
)

// A board is a board of any of the models.
type board interface {
	sim.Model
	// scene describes a board at generation 0.
	scene() (scene, error)
	measure(*sim.Engine) (reading, error)
	// forker is for a board at generation 0.
	forker() forker
	bytes() int64
}

// A forker copies a board of any generation, to go on from there as the planned one would. It gives nil if it cannot.
type forker func(board) board

// A reading is what the page says of a generation.
type reading struct {
	State    record.Hash `json:"state"`
	Figures  []figure    `json:"figures"`
	Remark   string      `json:"remark"`
	Finished bool        `json:"finished"`
}

type figure struct {
	Name  string  `json:"name"`
	Value float64 `json:"value"`
}

// boardOf starts a job's model, and for a room another.
func boardOf(engine *sim.Engine, start func() (sim.Model, error), memory int64) (board, error) {
	m, err := start()
	if err != nil {
		return nil, err
	}
	switch b := m.(type) {
	case *life.Board:
		return lifeBoard{b}, nil
	case *unicolor.Board:
		return unicolorBoard{b}, nil
	case mandala.Board:
		return mandalaBoard{b}, nil
	case *seating.Board:
		scout, err := start()
		if err != nil {
			return nil, err
		}
		return &seatingBoard{Board: b, scout: scout.(*seating.Board), memory: 2 * memory}, scout.Step(engine)
	}
	return nil, errNotPlayable
}

type lifeBoard struct{ *life.Board }

func (p lifeBoard) bytes() int64 { return p.Footprint() }

func (p lifeBoard) forker() forker {
	c := p.Config
	return func(other board) board { return lifeBoard{other.(lifeBoard).Fork(c)} }
}

func (p lifeBoard) measure(*sim.Engine) (reading, error) {
	r := p.Result()
	found := reading{State: r.State, Figures: []figure{{"population", float64(r.Population)}, {"activity", float64(r.Activity)}}}
	if r.Activity == 0 {
		found.Remark = "quiet"
	}
	return found, nil
}

func (p lifeBoard) scene() (scene, error) {
	const side = 128
	ruleOf := func(r life.Rule) rule { return rule{Birth: r.Birth, Survival: r.Survival} }
	s := scene{Model: "life", Width: cmp.Or(p.Width, side), Height: cmp.Or(p.Height, side), Edge: string(p.Edge), Seed: p.Seed, Density: max(p.Density, 0), Rule: ruleOf(p.Rule)}
	if p.Pattern != nil {
		var cells strings.Builder
		const mostCells = 12 << 20 // bytes: a scenario has 16 MiB
		if p.WriteCells(&cells) != nil || cells.Len() > mostCells {
			return s, errors.New("the pattern is too large to play, since it would not fit in a scenario")
		}
		s.Cells = cells.String()
		if size := p.Bounds().Size(); p.Width == 0 {
			s.Width, s.Height = min(max(side, size.X), 1<<14), min(max(side, size.Y), 1<<14)
		}
	}
	for _, cell := range p.Immortal {
		s.Clicks = append(s.Clicks, click{X: cell.X, Y: cell.Y, Cell: string(life.Immortal)})
	}
	for _, c := range p.Clicks {
		s.Clicks = append(s.Clicks, click{X: c.At.X, Y: c.At.Y, Generation: c.Generation, Cell: string(c.Cell)})
	}
	for _, c := range p.Changes {
		s.Changes = append(s.Changes, change{c.Generation, ruleOf(c.Rule)})
	}
	return s, nil
}

type unicolorBoard struct{ *unicolor.Board }

func (p unicolorBoard) bytes() int64 { return p.Memory() }

func (p unicolorBoard) forker() forker {
	c, changes := p.Config, p.Changes
	return func(other board) board { return unicolorBoard{other.(unicolorBoard).Fork(c, changes)} }
}

func (p unicolorBoard) measure(engine *sim.Engine) (reading, error) {
	r, err := p.Result(engine)
	return reading{State: r.State, Figures: []figure{{"roughness", r.Roughness}}}, err
}

func (p unicolorBoard) scene() (scene, error) {
	s := scene{Model: "unicolor", Width: p.Width, Height: p.Height, Seed: p.Seed, Rule: rule{Variation: int(p.Variation)}}
	for _, c := range p.Changes {
		s.Changes = append(s.Changes, change{c.Generation, rule{Variation: int(c.Variation)}})
	}
	return s, nil
}

type mandalaBoard struct{ mandala.Board }

func (p mandalaBoard) bytes() int64 { return p.Settings().Memory() }

func (p mandalaBoard) forker() forker {
	c := p.Settings()
	return func(other board) board { return mandalaBoard{other.(mandalaBoard).Fork(c)} }
}

func (p mandalaBoard) measure(engine *sim.Engine) (reading, error) {
	r, err := p.Result(engine)
	found := reading{State: r.State, Figures: []figure{{"red", r.Mean[0]}, {"green", r.Mean[1]}, {"blue", r.Mean[2]}}, Remark: "not symmetric"}
	if r.Symmetric {
		found.Remark = "symmetric"
	}
	return found, err
}

func (p mandalaBoard) scene() (scene, error) {
	ruleOf := func(m mandala.Method, threshold uint8) rule {
		return rule{Method: string(m), Threshold: int(threshold)}
	}
	c := p.Settings()
	s := scene{Model: "mandala", Width: c.Width, Height: c.Height, Scale: c.Scale, Rule: ruleOf(c.Method, c.Threshold)}
	for _, c := range c.Clicks {
		s.Clicks = append(s.Clicks, click{X: c.At.X, Y: c.At.Y, Generation: c.Generation, Color: &c.Color})
	}
	for _, c := range c.Changes {
		s.Changes = append(s.Changes, change{c.Generation, ruleOf(c.Method, c.Threshold)})
	}
	return s, nil
}

type seatingBoard struct {
	*seating.Board
	scout  *seating.Board // a round ahead, since a room is seen to have settled only by a round that changes nothing
	rounds int
	memory int64
}

func (p *seatingBoard) Step(engine *sim.Engine) error {
	p.rounds++
	err := p.Board.Step(engine)
	if err == nil && !p.scout.Finished() {
		err = p.scout.Step(engine)
	}
	return err
}

func (*seatingBoard) forker() forker        { return func(board) board { return nil } }
func (*seatingBoard) scene() (scene, error) { return scene{Model: "seating", Part: 1}, nil }
func (p *seatingBoard) bytes() int64        { return p.memory }

func (p *seatingBoard) measure(*sim.Engine) (reading, error) {
	found := reading{Figures: []figure{{"occupied", float64(p.Occupied())}}}
	end, ended := endOf(p)
	switch {
	case !ended:
	case end.Outcome == seating.Settled:
		found.Remark = fmt.Sprintf("settled in round %d", end.Iterations)
	default:
		found.Remark = fmt.Sprintf("never settles: %d and %d by turns", end.Occupied[0], end.Occupied[1])
	}
	found.Finished = ended
	return found, nil
}

// endOf says whether a board has no later generation, and how it has ended. Only a room ends.
func endOf(p board) (end seating.Result, ended bool) {
	room, isRoom := p.(*seatingBoard)
	if !isRoom || !room.scout.Finished() {
		return end, false
	}
	end = room.scout.Result()
	return end, room.rounds >= end.Iterations
}

// paintable is the cells that a board can paint.
func paintable(p board) image.Rectangle {
	if board, isLife := p.(lifeBoard); isLife && board.Edge == life.Open {
		const far = 1 << 40
		return image.Rect(-far, -far, far, far)
	}
	return p.Bounds()
}

// core is the cells worth showing, which leaves out spaceships that have escaped.
func core(p board) image.Rectangle {
	if board, isLife := p.(lifeBoard); isLife {
		return board.Core()
	}
	return p.Bounds()
}
