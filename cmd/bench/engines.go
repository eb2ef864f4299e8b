package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

const (
	acorn     = "x = 7, y = 3\nbo5b$3bo3b$2o2b3o!\n"
	lidka     = "x = 9, y = 15\nbo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!\n"
	gosperGun = "x = 36, y = 9\n24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!\n"

	gollysPatterns = "/usr/share/golly/Patterns"
)

func (b *bench) writePatterns() {
	b.write("acorn.rle", []byte(acorn))
	b.write("lidka.rle", []byte(lidka))
	b.write("gun.rle", []byte(gosperGun))
}

func (b *bench) timedEngine(engine, file, generations string) contender {
	return b.timed("life.jsonl", batch, "-j", "1", "--engine", engine, "--generations", generations, file)
}

func (b *bench) sparseLife() {
	if b.lifePeer == "" {
		return
	}
	peer := must(filepath.Abs(b.lifePeer))
	b.writePatterns()
	for _, row := range [][2]string{{"lidka.rle", "30000"}, {"acorn.rle", "5206"}, {"acorn.rle", "100000"}} {
		file, n := row[0], row[1]
		t := alternate(b.rounds, b.timedEngine("auto", file, n), b.reported("peer.out", peer, file, n), b.timed("peer.out", peer, file, n),
			b.timedEngine("tiles", file, n), b.timedEngine("hashlife", file, n))
		if ours := *b.results("life.jsonl")[0].Population; float64(ours) != t[1][0] {
			check(fmt.Errorf("%s has %d cells, but %v for the peer", file, ours, t[1][0]))
		}
		faster(fmt.Sprintf("%s, %s generations, against the peer", file, n), t[0], t[2], 1.5)
		better := slices.MinFunc(t[3:], func(a, b samples) int { return cmp.Compare(a.median(), b.median()) })
		costs("The same, `auto` against our better engine", t[0], better, duration, 1.5)
	}
}

func (b *bench) longRuns() {
	bgolly, err := exec.LookPath("bgolly")
	if _, missing := os.Stat(gollysPatterns); err != nil || missing != nil {
		fmt.Fprintln(os.Stderr, "bench: Golly is not installed, so HashLife has no peer")
		return // a missing peer only leaves its rows out
	}
	b.writePatterns()
	rows := []struct {
		file   string
		power  int
		engine string // the better one
	}{
		{"gun.rle", 30, "hashlife"},
		{"acorn.rle", 30, "tiles"},
		{gollysPatterns + "/Life/Breeders/breeder.lif", 20, "hashlife"},
		{gollysPatterns + "/Life/Puffers/puffer-train.rle", 20, "hashlife"},
		{gollysPatterns + "/HashLife/catacryst.mc", 20, "hashlife"},
		{gollysPatterns + "/HashLife/metapixel-galaxy.mc.gz", 20, "hashlife"},
		{gollysPatterns + "/Life/Signal-Circuitry/Turing-Machine-3-state.rle", 20, "hashlife"},
		{gollysPatterns + "/Life/Miscellaneous/twinprimes.rle", 20, "hashlife"},
	}
	ours, theirs := make(samples, b.rounds), make(samples, b.rounds)
	addLog := func(sum, seconds float64) float64 { return sum + math.Log(seconds)/float64(len(rows)) }
	for _, row := range rows {
		n := strconv.Itoa(1 << row.power)
		t := alternate(b.rounds, b.timedEngine("auto", row.file, n), b.timedEngine(row.engine, row.file, n),
			b.timed("golly.out", bgolly, "-a", "HashLife", "-M", "2000", "-m", n, "-i", n, row.file))
		b.agreeWithGolly()
		name, _, _ := strings.Cut(filepath.Base(row.file), ".")
		faster(fmt.Sprintf("%s, 2^%d generations, against Golly's HashLife", name, row.power), t[0], t[2], 0)
		costs("The same, `auto` against `"+row.engine+"`", t[0], t[1], duration, 1.25)
		ours, theirs = ours.with(t[0], addLog), theirs.with(t[2], addLog)
	}
	exp := func(s samples) samples { return s.with(s, func(log, _ float64) float64 { return math.Exp(log) }) }
	faster("Those eight, in the geometric mean", exp(ours), exp(theirs), 2.5)
}

func (b *bench) soups() {
	const count = 5000
	const scenario = "model = 'life'\nedge = 'open'\nwidth = 16\nheight = 16\ndensity = 0.5\ngenerations = 20000\nclassify = true\n[sweep]\nseed = { from = 1, to = %d }\n"
	b.write("soups.toml", fmt.Appendf(nil, scenario, count))
	t := alternate(min(b.rounds, slowRounds), b.timed("life.jsonl", batch, "-j", "1", "soups.toml"))
	known := 0
	for _, r := range b.results("life.jsonl") {
		if r.Object.Class != "unknown" {
			known++
		}
	}
	fmt.Printf("| 16×16 soups, classified within 20,000 generations | %.0f a second | | %d of %d classified | |\n", count/t[0].median(), known, count)
	b.searchSoups()
}

func (b *bench) searchSoups() {
	const count = 50_000
	b.write("search.toml", fmt.Appendf(nil, "model = 'life'\nsoups = %d\n", count))
	if b.soupsPeer != "" {
		t := alternate(min(b.rounds, slowRounds), b.timed("life.jsonl", batch, "-j", "1", "search.toml"),
			b.timed("peer.out", must(filepath.Abs(b.soupsPeer)), strconv.Itoa(count)))
		faster("50,000 soups with their census, against the peer", t[0], t[1], 4)
	}
	b.twoBands("50,000 soups, 2 bands against 1", "search.toml", 1.8)
	if !maps.Equal(b.results("bands-1.jsonl")[0].Census, b.results("bands-2.jsonl")[0].Census) {
		check(errors.New("the census depends on the number of bands"))
	}
}
