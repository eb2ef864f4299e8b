package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

type bench struct {
	ctx       context.Context
	dir, real string
	lifePeer  string
	soupsPeer string
	released  string
	rounds    int
	peers     map[string][]string
}

// The programs that build makes.
const batch, batchPureGo, self, selfPureGo, reader = "batch", "batch-purego", "bench", "bench-purego", "reader"

func (b *bench) path(name string) string { return filepath.Join(b.dir, name) }

func (b *bench) read(name string) string { return string(must(os.ReadFile(b.path(name)))) }

func (b *bench) write(name string, data []byte) { check(os.WriteFile(b.path(name), data, 0o666)) }

func (b *bench) build() {
	for _, p := range [][3]string{{batch, "batch", ""}, {batchPureGo, "batch", "purego"}, {self, "bench", ""}, {selfPureGo, "bench", "purego"}, {reader, "bench/reader", ""}} {
		build := exec.CommandContext(b.ctx, "go", "build", "-tags", p[2], "-o", b.path(p[0]), "github.com/puzzlebatch/batch/cmd/"+p[1])
		build.Env = append(os.Environ(), "CGO_ENABLED=0")
		if out, err := build.CombinedOutput(); err != nil {
			check(fmt.Errorf("building %s: %w\n%s", p[0], err, out))
		}
	}
}

// A contender does its work once and gives a figure: seconds, as a rule.
type contender func() float64

// timed runs a program in the bench's directory, with its output to the named file there.
func (b *bench) timed(output, program string, args ...string) contender {
	if !filepath.IsAbs(program) {
		program = b.path(program)
	}
	return func() float64 {
		out := must(os.Create(b.path(output)))
		defer out.Close()
		cmd := exec.CommandContext(b.ctx, program, args...)
		cmd.Dir, cmd.Stdout, cmd.Stderr = b.dir, out, os.Stderr
		start := time.Now()
		if err := cmd.Run(); err != nil {
			check(fmt.Errorf("%s: %w", filepath.Base(program), err))
		}
		return time.Since(start).Seconds()
	}
}

// reported runs a role that prints its own figure on its last line.
func (b *bench) reported(output, program string, args ...string) contender {
	run := b.timed(output, program, args...)
	return func() float64 {
		run()
		text := strings.TrimSpace(b.read(output))
		return must(strconv.ParseFloat(text[strings.LastIndexByte(text, '\n')+1:], 64))
	}
}

// twice runs two contenders at once and gives half the time: what perfect use
// of two processors would take, if they are the same work.
func twice(first, second contender) contender {
	return func() float64 {
		var group sync.WaitGroup
		start := time.Now()
		group.Go(func() { first() })
		second()
		group.Wait()
		return time.Since(start).Seconds() / 2
	}
}

func inProcess(work func()) contender {
	return func() float64 {
		start := time.Now()
		work()
		return time.Since(start).Seconds()
	}
}

// samples are one contender's figures, round by round.
type samples []float64

// alternate gives every contender a turn in each round, so that a slow spell
// of the machine hits them alike. Each round starts one further along. A first
// round, which warms the caches, is not counted.
func alternate(rounds int, contenders ...contender) []samples {
	all := make([]samples, len(contenders))
	for round := range 1 + rounds {
		for turn := range contenders {
			i := (round + turn) % len(contenders)
			figure := contenders[i]()
			if round > 0 {
				all[i] = append(all[i], figure)
			}
		}
	}
	return all
}

func (s samples) with(other samples, combine func(a, b float64) float64) samples {
	result := make(samples, len(s))
	for i := range s {
		result[i] = combine(s[i], other[i])
	}
	return result
}

func (s samples) plus(t samples) samples {
	return s.with(t, func(a, b float64) float64 { return a + b })
}
func (s samples) minus(t samples) samples {
	return s.with(t, func(a, b float64) float64 { return a - b })
}
func (s samples) over(t samples) samples {
	return s.with(t, func(a, b float64) float64 { return a / b })
}
func (s samples) per(n int) samples {
	return s.with(s, func(a, _ float64) float64 { return a / float64(n) })
}

func (s samples) median() float64 { return slices.Sorted(slices.Values(s))[len(s)/2] }

func duration(seconds float64) string {
	switch {
	case seconds < 1e-3:
		return fmt.Sprintf("%.1f µs", seconds*1e6)
	case seconds < 1:
		return fmt.Sprintf("%.1f ms", seconds*1e3)
	}
	return fmt.Sprintf("%.2f s", seconds)
}

func megabytes(n float64) string { return fmt.Sprintf("%.1f MB", n/1e6) }

// faster prints how many times faster ours is than theirs.
func faster(work string, ours, theirs samples, target float64) {
	ratios := theirs.over(ours)
	printRow(work, duration(ours.median()), duration(theirs.median()), ratios, "≥", target, ratios.median() >= target)
}

// costs prints how many times theirs ours costs. A target of 0 is none.
func costs(work string, ours, theirs samples, unit func(float64) string, target float64) {
	ratios := ours.over(theirs)
	printRow(work, unit(ours.median()), unit(theirs.median()), ratios, "≤", target, ratios.median() <= target)
}

func printRow(work, ours, theirs string, ratios samples, relation string, target float64, met bool) {
	verdict := fmt.Sprintf("%s %g×", relation, target)
	if target == 0 {
		verdict = ""
	} else if !met {
		verdict += ", **missed**"
	}
	fmt.Printf("| %s | %s | %s | %.2f× (%.2f–%.2f) | %s |\n", work, ours, theirs, ratios.median(), slices.Min(ratios), slices.Max(ratios), verdict)
}
