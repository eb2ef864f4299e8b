package main

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/puzzlebatch/batch/match"
	"github.com/puzzlebatch/batch/pipeline/command"
	"github.com/puzzlebatch/batch/pipeline/kind"
)

const manyFiles = 20_000

// control shows how much the machine itself gains from its second processor.
const control = "Control: two such `-j 1` processes at once"

// fastestPeer is a contender that runs all of a kind's peers and gives the least time.
func (b *bench) fastestPeer(kind string, paths []string) (fastest contender, outputs []string) {
	var runs []contender
	for i, peer := range b.peers[kind] {
		outputs = append(outputs, fmt.Sprintf("%s-peer-%d.out", kind, i))
		runs = append(runs, b.timed(outputs[i], peer, paths...))
	}
	return func() float64 {
		least := math.Inf(1)
		for _, run := range runs {
			least = min(least, run())
		}
		return least
	}, outputs
}

func (b *bench) solving() {
	for _, row := range []struct {
		kind, work     string
		files          int
		target, pureGo float64
	}{{"seating", "One seating input", 2000, 18, 2.5}, {"aunts", "One aunt list", manyFiles / 2, 3, 1}} {
		paths := b.generated("mixed", row.kind, manyFiles/2)
		if b.real != "" {
			paths = b.realInputs(row.kind, row.files)
		}
		paths = paths[:row.files]
		args := slices.Concat([]string{"solve", row.kind}, paths)
		peer, outputs := b.fastestPeer(row.kind, paths)
		t := alternate(b.rounds, b.reported("tuned.out", self, args...), b.reported("purego.out", selfPureGo, args...),
			peer, b.timed("floor.out", self, append([]string{"floor"}, paths...)...))
		b.agree(paths, append(outputs, "tuned.out", "purego.out")...)
		tuned, pureGo, theirs := t[0].per(row.files), t[1].per(row.files), t[2].minus(t[3]).per(row.files)
		if len(outputs) == 0 {
			faster(row.work+", against pure Go", tuned, pureGo, 0)
			continue
		}
		faster(row.work+", against the peer", tuned, theirs, row.target)
		faster(row.work+", pure Go, against the peer", pureGo, theirs, row.pureGo)
	}
}

// mixed makes half of count files of each kind.
func (b *bench) mixed(dir string, count int) (grids, lists []string) {
	return b.generated(dir, "seating", count/2), b.generated(dir, "aunts", count/2)
}

func (b *bench) manyFiles() {
	grids, lists := b.mixed("mixed", manyFiles)
	gridPeer, gridOutputs := b.fastestPeer("seating", grids)
	listPeer, listOutputs := b.fastestPeer("aunts", lists)
	t := alternate(b.rounds,
		b.timed("one.jsonl", batch, "-j", "1", "mixed"),
		b.timed("two.jsonl", batch, "-j", "2", "mixed"),
		b.timed("grids.jsonl", batch, "-j", "1", "--include", "seating-*", "mixed"),
		b.timed("floor.out", self, slices.Concat([]string{"floor"}, grids, lists)...),
		gridPeer, listPeer,
		twice(b.timed("one.jsonl", batch, "-j", "1", "mixed"), b.timed("other.jsonl", batch, "-j", "1", "mixed")))
	b.agree(grids, append(gridOutputs, "one.jsonl", "two.jsonl", "grids.jsonl")...)
	b.agree(lists, append(listOutputs, "one.jsonl", "two.jsonl")...)
	if len(gridOutputs) > 0 && len(listOutputs) > 0 {
		faster("20,000 files, `-j 1`, against the peers", t[0], t[4].plus(t[5]), 4)
	}
	if len(gridOutputs) > 0 {
		faster("Their 10,000 grids alone", t[2], t[4], 8)
	}
	faster("20,000 files, `-j 2` against `-j 1`", t[1], t[0], 1.7)
	faster(control, t[6], t[0], 0)
	costs("20,000 files, `-j 1`, cost over the floor", t[0], t[3], duration, 3)
	if b.released == "" {
		return
	}
	t = alternate(b.rounds, b.timed("one.jsonl", batch, "-j", "1", "mixed"), b.timed("released.jsonl", b.released, "-j", "1", "mixed"))
	faster("20,000 files, `-j 1`, against the released", t[0], t[1], 0)
	b.agree(slices.Concat(grids, lists), "one.jsonl", "released.jsonl")
}

func (b *bench) scaling() {
	b.mixed("mixed", manyFiles)
	b.mixed("huge", 10*manyFiles)
	t := alternate(b.rounds, b.timed("huge.jsonl", batch, "huge"), b.timed("two.jsonl", batch, "mixed"), b.peak("huge"), b.peak("mixed"))
	costs("200,000 files against 20,000, time", t[0], t[1], duration, 11)
	costs("200,000 files against 20,000, peak memory", t[2], t[3], megabytes, 1.5)
}

func (b *bench) peak(args ...string) contender { return b.peakOf(b.path(batch), args...) }

func (b *bench) peakOf(program string, args ...string) contender {
	return b.reported("peak.out", self, append([]string{"peak", program}, args...)...)
}

// twoBands times the whole process on one file with one processor and band, and with two.
func (b *bench) twoBands(work, file string, target float64) {
	with := func(n int) contender {
		return b.timed(fmt.Sprintf("bands-%d.jsonl", n), batch, "-j", strconv.Itoa(n), "--bands", strconv.Itoa(n), file)
	}
	t := alternate(b.rounds, with(2), with(1), twice(with(1), b.timed("other.jsonl", batch, "-j", "1", file)))
	faster(work, t[0], t[1], target)
	faster(control, t[2], t[1], 0)
	b.agree([]string{file}, "bands-1.jsonl", "bands-2.jsonl")
}

func (b *bench) largeGrid() {
	const side = 4000
	grid := randomGrid(side)
	b.write("grid.txt", grid)
	b.twoBands("4000×4000 grid, 2 bands against 1", "grid.txt", 1.6)
	constant := func(n int) contender { return func() float64 { return float64(n) } }
	t := alternate(b.rounds, b.peak("grid.txt"), constant(len(grid)), constant(side*side))
	costs("The same, peak memory beyond the file against a byte a cell", t[0].minus(t[1]), t[2], megabytes, 1)
}

func (b *bench) longList() {
	list := must(command.Generator{Kind: kindNamed("aunts"), Recipe: kind.Recipe{Length: 5_000_000}}.Input(b.ctx, 1))
	b.write("list.txt", list)
	with := func(shards int) contender {
		return inProcess(func() { must(match.Solve(b.ctx, list, match.Options{Shards: shards})) })
	}
	t := alternate(b.rounds, with(2), with(1))
	faster("Five million aunts, 2 shards against 1, in process", t[0], t[1], 1.6)
	b.twoBands("The same, whole process", "list.txt", 1.6)
}
