package check

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/puzzlebatch/batch/pipeline/record"
)

func shown(answers [2]*int64) (s string) {
	for _, n := range answers {
		if n == nil {
			s += " -"
		} else {
			s += fmt.Sprint(" ", *n)
		}
	}
	return s[1:]
}

func TestOrdinaryOutput(t *testing.T) {
	for _, output := range []string{
		"2265\n2045\n",
		"2265 2045",
		"(2265, 2045)",
		"2265,2045",
		"/tmp/check-77/input.txt 2265 2045",
		"Part 1: 2265\nPart 2: 2045",
		"Part two = 2,045, part one = 2,265",
		"--- Day 11: Seating System ---\nPart 1: 2265 ✔\nPart 2: 2045 ✔\nTime: 0.31 ms",
		"Advent of Code 2020, day 11\n2265 (took 12ms)\n2045 (took 1.5 s)\nElapsed: 1512",
		"\x1b[32mPart 1:\x1b[0m \x1b[1m2265\x1b[0m [31µs]\n\x1b[32mPart 2:\x1b[0m 2045",
		"Part 1\n2265\n\nPart 2\n2045\n",
		"part_1 -> 2265\npart_2 -> 2045",
		"[p1] 2265\n[p2] 2045",
		"1: 2265\n2: 2045",
		"Part 1: after 76 rounds the answer is 2265\nPart 2: after 86 rounds the answer is 2045",
		"Part 1: 2265 (76 iterations)\nPart 1 iterations: 76\nPart 2: 2045",
		"Part 1 took 3 ms: 2265\nPart 2 took 14 ms: 2045",
		"round 1\nround 2\n2265\nround 1\n2045\ndone with 2 parts",
		"2026-12-25 08:00:01 seats: 2265\n2026-12-25 08:00:02 seats: 2045",
		"Part 1 [time: 12 ms] 2265\nPart 2 (took 0.12s): 2045",
		"Time: 0.123s Result: 2265\nTime: 0.0s Result: 2045",
		"Occupied seats: 2265\n--- Part Two ---\n2045",
		"2265 (part 1)\n2045 seats occupied in part 2",
		"Part 1: stable after 78 rounds, 2265 seats\nPart 2: in 95 rows, 2045 seats",
		"2265 seats after 78 rounds\n2045 seats after 83 rounds",
		"Sue 2265: cars: 2, trees: 3\nSue 2045: cats: 9",
		"2265.0\n2045.0",
		"2,265\n2,045",
		"[1] 2265\n[1] 2045",
		"Part 01: 2265\nTeil 2: 2045",
		"Part 1 real: 2265\nPart 2 real: 2045\nPart 2 example: 26",
		strings.Repeat("#.L#\n", 1e5) + "Part 1: 2265\n" + strings.Repeat("#.L#\n", 1e5) + "Part 2: 2045",
		"There are 2265 seats occupied.\nThere are 2045 seats occupied.",
	} {
		if got := shown(new(checker).answers(output, [2]*record.CheckedPart{{Expected: 2265}, {Expected: 2045}})); got != "2265 2045" {
			t.Errorf("%.200q: got %s", output, got)
		}
	}
}

func TestOtherOutput(t *testing.T) {
	for _, c := range []struct {
		opts         Options
		output, want string
	}{
		{Options{}, "", "- -"},
		{Options{}, "7", "7 -"},
		{Options{}, "Part 1: 76 (expected 2265)", "76 -"},
		{Options{}, "Part 1: -1\nPart 2: None", "-1 -"},
		{Options{}, "Part 1: Sue 16\nPart 2: 2015", "16 2015"},
		{Options{Part: 2}, "7", "- 7"},
		{Options{Part: 2}, "7\n8", "7 8"},
		{Options{Answer: regexp.MustCompile(`<(\d+)>`)}, "1 <2> 3 <4> <5>", "2 4"},
		{Options{Answer: regexp.MustCompile(`(?P<part2>\d+)/(?P<part1>\d+)`)}, "1/2", "2 1"},
	} {
		if got := shown((&checker{Options: c.opts}).answers(c.output, [2]*record.CheckedPart{{Expected: 2265}})); got != c.want {
			t.Errorf("%q: got %s, want %s", c.output, got, c.want)
		}
	}
}

func FuzzAnswers(f *testing.F) {
	f.Add("Part 1: 2,265 (3 ms)\n2: -5")
	f.Fuzz(func(t *testing.T, output string) {
		if got := new(checker).answers(output, [2]*record.CheckedPart{{Expected: 2265}, {Expected: 2045}}); got != [2]*int64{} && !regexp.MustCompile(`\d`).MatchString(output) {
			t.Fatalf("got %s from no digit", shown(got))
		}
	})
}
