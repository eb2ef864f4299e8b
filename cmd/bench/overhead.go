package main

import (
	"fmt"
	"maps"
	"slices"
)

// oneFile is nearly all starting and ending.
func (b *bench) oneFile() {
	grids := b.generated("one", "seating", 1)
	const starts = 40 // in a round, since a single time says little
	ours := b.timed("one.jsonl", batch, grids[0])
	t := alternate(starts*b.rounds, ours, b.timed("reader.out", reader, grids[0]))
	costs("One seating file, cost over a Go program that only reads it", t[0], t[1], duration, 0)
	if b.released != "" {
		t = alternate(starts*b.rounds, ours, b.timed("released.jsonl", b.released, grids[0]))
		faster("The same, against the released", t[0], t[1], 0)
		b.agree(grids, "one.jsonl", "released.jsonl")
	}
}

const millionJobs = `model = "life"
width = 8
height = 8
generations = 4
[sweep]
density = [0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5]
seed = { from = 1, to = 100_000 }
`

// sweep measures what is done for each job besides solving it.
func (b *bench) sweep() {
	b.write("sweep.toml", []byte(millionJobs))
	for _, step := range []struct {
		work string
		args []string // the log follows
	}{
		{"A sweep of a million 8×8 boards, 4 generations", []string{"--force", "sweep.toml", "-o"}},
		{"Resuming its finished log", []string{"--resume", "sweep.toml", "-o"}},
		{"`compare --section sweeps` on it", []string{"compare", "--format", "csv", "--section", "sweeps"}},
		{"Every section of `compare` on it", []string{"compare", "--format", "json"}},
	} {
		var ourPeaks, theirPeaks samples
		contenders := []contender{timedWithFigures(b.peak(append(step.args, "sweep.jsonl")...), &ourPeaks)}
		if b.released != "" {
			contenders = append(contenders, timedWithFigures(b.peakOf(b.released, append(step.args, "released.jsonl")...), &theirPeaks))
		}
		t := alternate(min(b.rounds, slowRounds), contenders...)
		if b.released == "" {
			fmt.Printf("| %s | %s, %s | | | |\n", step.work, duration(t[0].median()), megabytes(ourPeaks.median()))
			continue
		}
		faster(step.work+", against the released", t[0], t[1], 0)
		costs("The same, peak memory", ourPeaks[1:], theirPeaks[1:], megabytes, 0) // without the warming up
	}
	if b.released != "" {
		b.agree(slices.Collect(maps.Keys(b.answers("released.jsonl"))), "sweep.jsonl", "released.jsonl")
	}
}

// timedWithFigures gives the seconds that a contender takes, and adds the contender's own figure to figures.
func timedWithFigures(run contender, figures *samples) contender {
	return inProcess(func() { *figures = append(*figures, run()) })
}
