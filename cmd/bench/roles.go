package main

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"time"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/match"
	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/seating"
)

// roles are what the bench does when it runs itself as a contender.
var roles = map[string]func(ctx context.Context, args []string){
	"floor": floor,
	"solve": solve,
	"peak":  peak,
}

// solve is a peer for the kind in its first argument, with one more line: the seconds spent parsing and solving.
func solve(ctx context.Context, args []string) {
	var grid seating.Grid
	solver := func(data []byte) (part1, part2 int64) {
		check(grid.Parse(ctx, data))
		s := must(seating.Solve(ctx, &grid, sim.Options{Bands: 1}))
		return int64(s.Part1.Occupied[0]), int64(s.Part2.Occupied[0])
	}
	if args[0] == "aunts" {
		solver = func(data []byte) (part1, part2 int64) {
			s := must(match.Solve(ctx, data, match.Options{}))
			if len(s.Part1) == 0 || len(s.Part2) == 0 {
				return 0, 0
			}
			return s.Part1[0], s.Part2[0]
		}
	}

	out := bufio.NewWriter(os.Stdout)
	var spent time.Duration
	for _, path := range args[1:] {
		content := must(inputs.ReadFile(ctx, path))
		start := time.Now()
		part1, part2 := solver(content)
		spent += time.Since(start)
		fmt.Fprintln(out, path, part1, part2)
	}
	fmt.Fprintln(out, spent.Seconds())
	check(out.Flush())
}
