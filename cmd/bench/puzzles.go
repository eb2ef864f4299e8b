package main

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/puzzlebatch/batch/match"
	"github.com/puzzlebatch/batch/pipeline"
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
	return func() (float64, error) {
		least := math.Inf(1)
		for _, run := range runs {
			seconds, err := run()
			if err != nil {
				return 0, err
			}
			least = min(least, seconds)
		}
		return least, nil
	}, outputs
}

func (b *bench) solving() error {
	for _, row := range []struct {
		kind, work     string
		files          int
		target, pureGo float64
	}{{"seating", "One seating input", 2000, 13, 2.5}, {"aunts", "One aunt list", manyFiles / 2, 3, 1}} {
		paths, err := b.generated("mixed", row.kind, manyFiles/2)
		if err == nil && b.real != "" {
			paths, err = b.realInputs(row.kind, row.files)
		}
		if err != nil {
			return err
		}
		paths = paths[:row.files]
		args := slices.Concat([]string{"solve", row.kind}, paths)
		peer, outputs := b.fastestPeer(row.kind, paths)
		t, err := alternate(b.rounds, b.reported("tuned.out", self, args...), b.reported("purego.out", selfPureGo, args...),
			peer, b.timed("floor.out", self, append([]string{"floor"}, paths...)...))
		if err == nil {
			err = b.agree(paths, append(outputs, "tuned.out", "purego.out")...)
		}
		if err != nil {
			return err
		}
		tuned, pureGo, theirs := t[0].per(row.files), t[1].per(row.files), t[2].minus(t[3]).per(row.files)
		if len(outputs) == 0 {
			faster(row.work+", against pure Go", tuned, pureGo, 0)
			continue
		}
		faster(row.work+", against the peer", tuned, theirs, row.target)
		faster(row.work+", pure Go, against the peer", pureGo, theirs, row.pureGo)
	}
	return nil
}

// mixed makes half of count files of each kind.
func (b *bench) mixed(dir string, count int) (grids, lists []string, err error) {
	if grids, err = b.generated(dir, "seating", count/2); err == nil {
		lists, err = b.generated(dir, "aunts", count/2)
	}
	return grids, lists, err
}

func (b *bench) manyFiles() error {
	grids, lists, err := b.mixed("mixed", manyFiles)
	if err != nil {
		return err
	}
	gridPeer, gridOutputs := b.fastestPeer("seating", grids)
	listPeer, listOutputs := b.fastestPeer("aunts", lists)
	t, err := alternate(b.rounds,
		b.timed("one.jsonl", batch, "-j", "1", "mixed"),
		b.timed("two.jsonl", batch, "-j", "2", "mixed"),
		b.timed("grids.jsonl", batch, "-j", "1", "--include", "seating-*", "mixed"),
		b.timed("floor.out", self, slices.Concat([]string{"floor"}, grids, lists)...),
		gridPeer, listPeer,
		twice(b.timed("one.jsonl", batch, "-j", "1", "mixed"), b.timed("other.jsonl", batch, "-j", "1", "mixed")))
	if err == nil {
		err = b.agree(grids, append(gridOutputs, "one.jsonl", "two.jsonl", "grids.jsonl")...)
	}
	if err == nil {
		err = b.agree(lists, append(listOutputs, "one.jsonl", "two.jsonl")...)
	}
	if err != nil {
		return err
	}
	if len(gridOutputs) > 0 && len(listOutputs) > 0 {
		faster("20,000 files, `-j 1`, against the peers", t[0], t[4].plus(t[5]), 4)
	}
	if len(gridOutputs) > 0 {
		faster("Their 10,000 grids alone", t[2], t[4], 5)
	}
	faster("20,000 files, `-j 2` against `-j 1`", t[1], t[0], 1.7)
	faster(control, t[6], t[0], 0)
	costs("20,000 files, `-j 1`, cost over the floor", t[0], t[3], duration, 3)
	if b.released == "" {
		return nil
	}
	t, err = alternate(b.rounds, b.timed("one.jsonl", batch, "-j", "1", "mixed"), b.timed("released.jsonl", b.released, "-j", "1", "mixed"))
	if err != nil {
		return err
	}
	faster("20,000 files, `-j 1`, against the released", t[0], t[1], 0)
	return b.agree(slices.Concat(grids, lists), "one.jsonl", "released.jsonl")
}

func (b *bench) scaling() error {
	for dir, count := range map[string]int{"mixed": manyFiles, "huge": 10 * manyFiles} {
		if _, _, err := b.mixed(dir, count); err != nil {
			return err
		}
	}
	t, err := alternate(b.rounds, b.timed("huge.jsonl", batch, "huge"), b.timed("two.jsonl", batch, "mixed"), b.peak("huge"), b.peak("mixed"))
	if err != nil {
		return err
	}
	costs("200,000 files against 20,000, time", t[0], t[1], duration, 11)
	costs("200,000 files against 20,000, peak memory", t[2], t[3], megabytes, 1.5)
	return nil
}

func (b *bench) peak(args ...string) contender { return b.peakOf(b.path(batch), args...) }

func (b *bench) peakOf(program string, args ...string) contender {
	return b.reported("peak.out", self, append([]string{"peak", program}, args...)...)
}

// twoBands times the whole process on one file with one processor and band, and with two.
func (b *bench) twoBands(work, file string, target float64) error {
	with := func(n int) contender {
		return b.timed(fmt.Sprintf("bands-%d.jsonl", n), batch, "-j", strconv.Itoa(n), "--bands", strconv.Itoa(n), file)
	}
	t, err := alternate(b.rounds, with(2), with(1), twice(with(1), b.timed("other.jsonl", batch, "-j", "1", file)))
	if err != nil {
		return err
	}
	faster(work, t[0], t[1], target)
	faster(control, t[2], t[1], 0)
	return b.agree([]string{file}, "bands-1.jsonl", "bands-2.jsonl")
}

func (b *bench) largeGrid() error {
	const side = 4000
	grid := randomGrid(side)
	if err := b.write("grid.txt", grid); err != nil {
		return err
	}
	if err := b.twoBands("4000×4000 grid, 2 bands against 1", "grid.txt", 1.6); err != nil {
		return err
	}
	constant := func(n int) contender { return func() (float64, error) { return float64(n), nil } }
	t, err := alternate(b.rounds, b.peak("grid.txt"), constant(len(grid)), constant(side*side))
	if err == nil {
		costs("The same, peak memory beyond the file against a byte a cell", t[0].minus(t[1]), t[2], megabytes, 1)
	}
	return err
}

func (b *bench) longList() error {
	list, err := pipeline.Generate(b.ctx, pipeline.Recipe{Kind: "aunts", Aunts: 5_000_000}, 1)
	if err == nil {
		err = b.write("list.txt", list)
	}
	if err != nil {
		return err
	}
	with := func(shards int) contender {
		return inProcess(func() error {
			_, err := match.Solve(b.ctx, list, match.Options{Shards: shards})
			return err
		})
	}
	t, err := alternate(b.rounds, with(2), with(1))
	if err != nil {
		return err
	}
	faster("Five million aunts, 2 shards against 1, in process", t[0], t[1], 1.6)
	return b.twoBands("The same, whole process", "list.txt", 1.6)
}
