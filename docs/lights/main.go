// Command lights is batch with one more puzzle: Advent of Code 2015, day 18.
// It is Life on a square of '#' and '.', and in part 2 the corners never go out.
package main

import (
	"bytes"
	"context"
	"image"

	"github.com/puzzlebatch/batch/cmd/batch/cli"
	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life"
)

const steps, realSide = 100, 100

func main() {
	cli.Main(&kind.Kind{
		Name:    "lights",
		Forms:   []kind.Form{{What: "a grid of lights", MayBe: mayBe, Open: open}},
		Figures: []string{"lit_at_start"},
		Puzzle:  &kind.Puzzle{Year: 2015, Day: 18},
	})
}

// mayBe wants two of the first three lines to be nearly all cells, so that a damaged grid still gets its error.
func mayBe(_ string, head []byte) bool {
	rows := 0
	for line := range text.Lines(text.TrimLeft(head)) {
		cells := bytes.Count(line.Text, []byte("#")) + bytes.Count(line.Text, []byte("."))
		if cells > 1 && cells*10 >= len(line.Text)*9 {
			rows++
		}
		if line.Number == 3 {
			break
		}
	}
	return rows >= 2
}

func open(ctx context.Context, in kind.Input) (kind.Work, error) {
	var rows []text.Line
	for line := range text.Lines(in.Text) {
		if !line.Blank() {
			rows = append(rows, line)
		}
	}
	side := len(rows)
	// Many days have such grids, so only one of about the real size counts, unless the user says so.
	if side == 0 || !in.Forced && (len(rows[0].Text) < realSide-2 || max(len(rows[0].Text), side) > realSide+2) {
		return nil, kind.Other("a grid that is not 100×100 may be another day's; if it is lights, say --kind lights")
	}
	var grid []byte
	for _, row := range rows {
		if rest := bytes.TrimLeft(row.Text, "#."); len(rest) > 0 {
			return nil, row.Errorf(len(row.Text)-len(rest), "expected '#' or '.', found %s", text.Found(rest))
		}
		if len(row.Text) != side {
			return nil, row.Errorf(0, "this row has %d lights, but there are %d rows", len(row.Text), side)
		}
		grid = append(append(grid, row.Text...), '\n')
	}
	parser := life.Parser{MaxCells: in.MaxCells, Reserve: in.Budget.Hold}
	pattern, err := parser.Parse(ctx, "grid.cells", bytes.ReplaceAll(grid, []byte("#"), []byte("O")))
	if err != nil {
		return nil, err
	}
	board := life.Config{Rule: life.Conway(), Edge: life.Dead, Width: side, Height: side, Pattern: pattern, MaxCells: in.MaxCells}
	lit := bytes.Count(grid, []byte("#"))
	return &kind.Job{
		Digest: record.HashOf(grid),
		Text:   bytes.TrimSpace(grid),
		Memory: board.Memory(),
		Solve: func(ctx context.Context, budget kind.Budget, r *record.Result) (sim.Model, error) {
			r.Width, r.Height = side, side
			r.Figures = record.Figures{record.Int("lit_at_start", lit)}
			return nil, solve(ctx, board, budget.Sim(), r)
		},
	}, nil
}

func solve(ctx context.Context, board life.Config, opts sim.Options, r *record.Result) error {
	plain, err := life.Run(ctx, board, steps, opts)
	if err != nil {
		return err
	}
	last := board.Width - 1
	board.Immortal = []image.Point{{0, 0}, {last, 0}, {0, last}, {last, last}}
	stuck, err := life.Run(ctx, board, steps, opts)
	r.Part1, r.Part2 = record.Answer(plain.Population), record.Answer(stuck.Population)
	return err
}
