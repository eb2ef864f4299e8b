package main

import (
	"fmt"
	"maps"
	"os"
	"slices"
)

// sweepJobs is the usual size of the sweep, and of the log that it leaves.
const sweepJobs = 1_000_000

// starts is how often a short process runs in a round, since a single time says little.
const starts = 40

func (s samples) byRound() (medians samples) {
	for round := range slices.Chunk(s, starts) {
		medians = append(medians, round.median())
	}
	return medians
}

// oneFile is nearly all starting and ending.
func (b *bench) oneFile() error {
	grids, err := b.generated("one", "seating", 1)
	if err != nil {
		return err
	}
	contenders := []contender{b.timed("one.jsonl", batch, grids[0]), b.timed("reader.out", reader, grids[0])}
	if b.released != "" {
		contenders = append(contenders, b.timed("released.jsonl", b.released, grids[0]))
	}
	t, err := alternate(starts*b.rounds, contenders...)
	if err != nil {
		return err
	}
	costs("One seating file, cost over only reading it", t[0].byRound(), t[1].byRound(), duration, 1.5)
	if b.released == "" {
		return nil
	}
	faster("The same, against the released", t[0].byRound(), t[2].byRound(), 0)
	return b.agree(grids, "one.jsonl", "released.jsonl")
}

// A sweepStep is one thing that is done to a sweep's scenario or its log.
type sweepStep struct {
	work   string
	args   func(scenario, log string) []string
	target float64 // against the released
}

var sweepSteps = []sweepStep{
	{"A sweep of 8×8 boards, 4 generations", func(scenario, log string) []string { return []string{"-o", log, "--force", scenario} }, 3},
	{"Resuming its finished log", func(scenario, log string) []string { return []string{"-o", log, "--resume", scenario} }, 5},
	{"`compare --section sweeps` on it", func(_, log string) []string {
		return []string{"compare", "--format", "csv", "--section", "sweeps", log}
	}, 6},
	{"Every section of `compare` on it", func(_, log string) []string { return []string{"compare", "--format", "json", log} }, 4},
}

// A sweeper is a program with a sweep and a log of its own.
type sweeper struct{ program, scenario, log string }

func (b *bench) newSweeper(program, log string, jobs int) (sweeper, error) {
	const densities = 10
	const scenario = "model = 'life'\nwidth = 8\nheight = 8\ngenerations = 4\n[sweep]\n" +
		"density = [0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5]\nseed = { from = 1, to = %d }\n"
	s := sweeper{program, fmt.Sprintf("sweep-%d.toml", jobs), log}
	return s, b.write(s.scenario, fmt.Appendf(nil, scenario, jobs/densities))
}

// takeStep has two sweepers take turns at a step, and gives each one's seconds and peak bytes.
func (b *bench) takeStep(step sweepStep, rounds int, sweepers [2]sweeper) (seconds, peaks []samples, err error) {
	peaks = make([]samples, len(sweepers))
	var contenders []contender
	for i, s := range sweepers {
		peak := b.peakOf(s.program, step.args(s.scenario, s.log)...)
		contenders = append(contenders, inProcess(func() error {
			bytes, err := peak()
			peaks[i] = append(peaks[i], bytes)
			return err
		}))
	}
	seconds, err = alternate(rounds, contenders...)
	if err != nil {
		return nil, nil, err
	}
	return seconds, []samples{peaks[0][1:], peaks[1][1:]}, nil // without the warming up
}

func (b *bench) againstReleased() error {
	if b.released == "" {
		return nil
	}
	ours, err := b.newSweeper(b.path(batch), "sweep.jsonl", sweepJobs)
	if err != nil {
		return err
	}
	theirs := sweeper{b.released, ours.scenario, "released.jsonl"}
	for _, step := range sweepSteps {
		seconds, peaks, err := b.takeStep(step, min(b.rounds, slowRounds), [2]sweeper{ours, theirs})
		if err != nil {
			return err
		}
		faster(step.work+", a million jobs, against the released", seconds[0], seconds[1], step.target)
		costs("The same, peak memory", peaks[0], peaks[1], megabytes, 0)
	}
	answers, err := b.answers(theirs.log)
	if err != nil {
		return err
	}
	return b.agree(slices.Collect(maps.Keys(answers)), ours.log, theirs.log)
}

func (b *bench) tenfoldSweep() error {
	usual, err := b.newSweeper(b.path(batch), "sweep.jsonl", sweepJobs)
	if err != nil {
		return err
	}
	tenfold, err := b.newSweeper(b.path(batch), "tenfold.jsonl", 10*sweepJobs)
	if err != nil {
		return err
	}
	defer os.Remove(b.path(tenfold.log)) // it has 5 GB
	for _, step := range sweepSteps {
		seconds, peaks, err := b.takeStep(step, 1, [2]sweeper{tenfold, usual})
		if err != nil {
			return err
		}
		costs(step.work+", ten million jobs against one, time", seconds[0], seconds[1], duration, 11)
		costs("The same, peak memory", peaks[0], peaks[1], megabytes, 11)
	}
	return nil
}
