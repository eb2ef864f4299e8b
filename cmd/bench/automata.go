package main

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
)

// slowRounds is for contenders that take many seconds.
const slowRounds = 3

func (b *bench) againstGolly() {
	bgolly, err := exec.LookPath("bgolly")
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench: bgolly is not on the PATH, so Life has no peer")
		return // a missing peer only leaves its rows out
	}
	for _, row := range []struct {
		work        string
		pattern     []byte
		generations int
		rounds      int
		target      float64
	}{
		{"2048×2048 soup on the plane", soup(2048, "B3/S23"), 1000, b.rounds, 8},
		{"2048×2048 soup on a torus", soup(2048, "B3/S23:T2048,2048"), 1000, min(b.rounds, slowRounds), 100},
		{"Acorn", []byte(acorn), 100_000, b.rounds, 1},
	} {
		b.write("pattern.rle", row.pattern)
		n := strconv.Itoa(row.generations)
		t := alternate(row.rounds,
			b.timed("life.jsonl", batch, "-j", "1", "--generations", n, "pattern.rle"),
			b.timed("golly.out", bgolly, "-a", "QuickLife", "-m", n, "-i", n, "pattern.rle"))
		b.agreeWithGolly()
		faster(fmt.Sprintf("%s, %s generations, against QuickLife", row.work, n), t[0], t[1], row.target)
	}
}

// agreeWithGolly compares populations. bgolly's last line is like "1,000: 183,456".
func (b *bench) agreeWithGolly() {
	result, theirs := b.results("life.jsonl")[0], b.read("golly.out")
	ours := fmt.Sprintf("%d: %d", *result.Generations, *result.Population)
	if !slices.Contains(strings.Split(strings.ReplaceAll(theirs, ",", ""), "\n"), ours) {
		check(fmt.Errorf("bgolly does not agree with %s:\n%s", ours, theirs))
	}
}

func (b *bench) lifeAlone() {
	b.write("plain.toml", fmt.Appendf(nil, torusScenario, 2048, 1000, 0))
	b.write("chance.toml", fmt.Appendf(nil, torusScenario, 2048, 1000, 1))
	b.write("large.toml", fmt.Appendf(nil, torusScenario, 8192, 500, 0))
	t := alternate(b.rounds, b.timed("life.jsonl", batch, "-j", "1", "chance.toml"), b.timed("life.jsonl", batch, "-j", "1", "plain.toml"))
	costs("2048×2048 torus, cost of a 1 % birth chance", t[0], t[1], duration, 6)
	b.twoBands("8192×8192 torus, 500 generations, 2 bands against 1", "large.toml", 1.6)
}
