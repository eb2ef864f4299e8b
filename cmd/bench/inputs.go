package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/match"
	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/command"
	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim/seating"
)

var puzzles = []string{"aunts", "seating"}

func kindNamed(name string) *kind.Kind {
	kinds := pipeline.DefaultKinds()
	return kinds[slices.IndexFunc(kinds, func(k *kind.Kind) bool { return k.Name == name })]
}

// generated returns count different real-size files of a kind in a directory of
// the bench's, making them unless an earlier run did.
func (b *bench) generated(dir, kind string, count int) []string {
	list := func() []string {
		paths, _ := filepath.Glob(filepath.Join(b.path(dir), kind+"-*")) // the pattern is valid
		for i, path := range paths {
			paths[i] = filepath.Join(dir, filepath.Base(path))
		}
		return paths
	}
	if paths := list(); len(paths) == count {
		return paths
	}
	check(command.Generator{Kind: kindNamed(kind), Seed: 1}.WriteFiles(b.ctx, count, b.path(dir)))
	return list()
}

// realInputs copies the real inputs of a kind in the clean form that peers need, and repeats them to make up count.
func (b *bench) realInputs(kind string, count int) (paths []string) {
	var texts [][]byte
	cfg := pipeline.Config{Selection: inputs.Selection{Paths: []string{b.real}}, Only: kind, Ordered: true}
	must(pipeline.Run(b.ctx, cfg, func(r *pipeline.Result) error {
		if r.Status == record.OK {
			texts = append(texts, slices.Concat(b.cleanText(r), []byte{'\n'}))
		}
		return nil
	}))
	if len(texts) == 0 {
		check(fmt.Errorf("no %s input in %s", kind, b.real))
	}
	for i := range count {
		paths = append(paths, fmt.Sprintf("real-%s-%d.txt", kind, i%len(texts)))
	}
	for i, text := range texts[:min(count, len(texts))] {
		b.write(paths[i], text)
	}
	return paths
}

func (b *bench) cleanText(r *pipeline.Result) []byte {
	data := must(inputs.ReadFile(b.ctx, r.Path))
	if r.Kind == "aunts" {
		return must(match.Solve(b.ctx, data, match.Options{})).Text
	}
	var grid seating.Grid
	check(grid.Parse(b.ctx, data))
	return grid.Text
}

// randomGrid has 15 % floor, spread evenly.
func randomGrid(side int) []byte {
	random := rand.New(rand.NewPCG(1, 1))
	grid := bytes.Repeat(append(bytes.Repeat([]byte{'L'}, side), '\n'), side)
	for i, cell := range grid {
		if cell == 'L' && random.IntN(100) < 15 {
			grid[i] = '.'
		}
	}
	return grid
}

// soup is a square of density 0.35 as RLE.
func soup(side int, rule string) []byte {
	random := rand.New(rand.NewPCG(1, 1))
	out := fmt.Appendf(nil, "x = %d, y = %d, rule = %s\n", side, side, rule)
	lineStart, row := len(out), make([]byte, side)
	for range side {
		for x := range row {
			if row[x] = 'b'; random.IntN(100) < 35 {
				row[x] = 'o'
			}
		}
		for rest := row; len(rest) > 0; {
			run := len(rest) - len(bytes.TrimLeft(rest, string(rest[:1])))
			if run > 1 {
				out = fmt.Append(out, run)
			}
			if out, rest = append(out, rest[0]), rest[run:]; len(out)-lineStart >= 68 {
				out = append(out, '\n')
				lineStart = len(out)
			}
		}
		out = append(out, '$')
	}
	return append(out[:len(out)-1], "!\n"...)
}
