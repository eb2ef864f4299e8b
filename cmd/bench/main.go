// Command bench measures batch side by side with its peers, and prints ratios
// with their spread. Run it in the repository:
//
//	go run ./cmd/bench -seating-peer ./day11 -aunts-peer ./day16
//
// A peer is an executable that is given file paths and prints "path part1 part2"
// for each. Life is measured against bgolly if that is on the PATH. Rows that
// need a missing peer are left out. docs/performance.md explains the rows.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("bench: ")
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if len(os.Args) > 1 && roles[os.Args[1]] != nil {
		roles[os.Args[1]](ctx, os.Args[2:])
	} else {
		measureAll(ctx)
	}
}

// scratch is the directory to remove at the end, unless the user keeps the inputs.
var scratch string

// check ends the command at any error: no figure is worth having after one.
func check(err error) {
	if err != nil {
		log.Fatal(errors.Join(err, os.RemoveAll(scratch)))
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// A suite is a few rows that share their inputs.
type suite struct {
	name string
	run  func(*bench)
}

var suites = []suite{
	{"solve", (*bench).solving}, {"files", (*bench).manyFiles}, {"scale", (*bench).scaling},
	{"grid", (*bench).largeGrid}, {"list", (*bench).longList},
	{"golly", (*bench).againstGolly}, {"sparse", (*bench).sparseLife}, {"hashlife", (*bench).longRuns}, {"soups", (*bench).soups},
	{"life", (*bench).lifeAlone}, {"paths", (*bench).kernelPaths},
	{"start", (*bench).oneFile}, {"sweep", (*bench).sweep},
}

func measureAll(ctx context.Context) {
	b := &bench{ctx: ctx, peers: map[string][]string{}}
	for _, kind := range puzzles {
		flag.Func(kind+"-peer", "an `executable` that solves "+kind+" (repeatable; the fastest counts)", func(path string) error {
			absolute, err := filepath.Abs(path)
			b.peers[kind] = append(b.peers[kind], absolute)
			return err
		})
	}
	flag.StringVar(&b.lifePeer, "life-peer", "", "an `executable` that is given an RLE file and a generation, and prints the population last")
	flag.StringVar(&b.soupsPeer, "soups-peer", "", "an `executable` that is given a number, and searches so many soups")
	flag.Func("released", "an earlier `executable` of batch, built without cgo, as one more contender", func(path string) (err error) {
		b.released, err = filepath.Abs(path)
		return err
	})
	flag.IntVar(&b.rounds, "rounds", 9, "how often each contender runs")
	flag.StringVar(&b.real, "real", "", "a `directory` of real inputs for the solve suite, instead of generated ones")
	flag.StringVar(&b.dir, "dir", "", "keep the generated inputs, 3.5 GB, in this `directory` for the next run")
	only := flag.String("only", "", "run the suites that match this `pattern`: solve, files, scale, grid, list, golly, sparse, hashlife, soups, life, paths, start, sweep")
	flag.Parse()
	chosen := must(regexp.Compile(*only))
	if b.rounds < 1 || flag.NArg() > 0 {
		check(errors.New("see -help"))
	}
	if b.dir == "" {
		scratch = must(os.MkdirTemp("", "bench"))
		defer os.RemoveAll(scratch)
	}
	b.dir = must(filepath.Abs(cmp.Or(b.dir, scratch)))
	b.build()
	fmt.Println("| Work | Measured | Against | Ratio (range) | Target |\n|---|---|---|---|---|")
	for _, s := range suites {
		if chosen.MatchString(s.name) {
			log.SetPrefix("bench: " + s.name + ": ")
			s.run(b)
		}
	}
}
