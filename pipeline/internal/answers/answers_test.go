package answers

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

// told shows a missing answer as "-" and an unclear one as "?".
func told(readings [2]Reading) string {
	var words []string
	for _, r := range readings {
		words = append(words, []string{"-", r.Answer(), "?"}[min(len(r), 2)])
	}
	return strings.Join(words, " ")
}

func TestOrdinaryOutput(t *testing.T) {
	for _, output := range []string{
		"2265\n2045\n",
		"2265 2045",
		"(2265, 2045)",
		"Part 1: 2265\nPart 2: 2045",
		"Problem 1: 2265\nProblem 2: 2045",
		"Day 11.1 2265\nDay 11.2 2045",
		"day11a: 2265\nday11b: 2045",
		"* Part 1 *\n2265 (mean 4.1µs over 900 samples)\n* Part 2 *\n2045 (mean 9.0µs over 400 samples)",
		"--- Day 11: Seating System ---\nPart 1: 2265 ✔\nPart 2: 2045 ✔\nTime: 0.31 ms",
		"Advent of Code 2020, day 11\n2265 (took 12ms)\n2045 (took 1.5 s)\nElapsed: 1512",
		"_duration:0.25\n2265\n2045",
		"\x1b[32mPart 1:\x1b[0m \x1b[1m2265\x1b[0m [31µs]\n\x1b[32mPart 2:\x1b[0m 2045",
		"Part 1\n2265\n\nPart 2\n2045\n",
		"part_1 -> 2265\npart_2 -> 2045",
		"Part two = 2045, part one = 2265",
		"[p1] 2265\n[p2] 2045",
		"1: 2265\n2: 2045",
		"Part 1: after 76 rounds the answer is 2265\nPart 2: after 86 rounds the answer is 2045",
		"Part 1 took 3 ms: 2265\nPart 2 took 14 ms: 2045",
		"round 1\nround 2\n2265\nround 1\n2045\ndone with 2 parts",
		"2026-12-25 08:00:01 seats: 2265\n2026-12-25 08:00:02 seats: 2045",
		"Part 1 [time: 12 ms] 2265\nPart 2 (took 0.12s): 2045",
		"Time: 0.123s Result: 2265\nTime: 0.0s Result: 2045",
		"Occupied seats: 2265\n--- Part Two ---\n2045",
		"2265 (part 1)\n2045 seats occupied in part 2",
		"2265 seats after 78 rounds\n2045 seats after 83 rounds",
		"[1] 2265\n[1] 2045",
		"Part 01: 2265\nTeil 2: 2045",
		"Part 1 real: 2265\nPart 2 real: 2045\nPart 2 example: 26",
		strings.Repeat("#.L#\n", 1e5) + "Part 1: 2265\n" + strings.Repeat("#.L#\n", 1e5) + "Part 2: 2045",
		"Part 1: 2265, took 3 ms\nPart 2: 2045 in 0m1.2s",
		`{"part1": 2265, "part2": 2045}`,
		`{"part_one":"2265","part_two":2045}`,
		"{:part1 2265, :part2 2045}",
		"Solution(part1=2265, part2=2045)",
		"[1] \"Part 1 solution: 2265\"\n('Part 2:', 2045)",
		"[src/main.rs:10:5] part1(&input) = 2265\n(Part 2: {:ok, 2045})",
		"\"Elapsed time: 9.165858 msecs\"\n2265\n2045",
		"a=2265\nb=2045",
		"(2265,2045)",
		"{2265, 2045}",
		"Part 1 input: aoc24/day17/input.txt\nResult: 2265\nPart 1: 14.557µs\nPart 2: 2045",
		"#..#..#..#\n.#..#..#..\n#..#..#..#\n.#..#..#..\nPart 1: 2265\nPart 2: 2045\n#####" + strings.Repeat(".", 100),
		strings.Repeat("1\n", 1e5) + strings.Repeat(strings.Repeat("#..\n", 7)+"\n", 1e4) + "Part 1: 2265\nPart 2: 2045",
		"There are 2265 seats occupied.\nThere are 2045 seats occupied.",
	} {
		for _, numbers := range []bool{true, false} {
			if got := told(Reader{Numbers: numbers}.Read(output)); got != "2265 2045" {
				t.Errorf("%.200q, as numbers %v: got %s", output, numbers, got)
			}
		}
	}
}

func TestOtherOutput(t *testing.T) {
	numbers := Reader{Numbers: true}
	for _, c := range []struct {
		reader       Reader
		output, want string
	}{
		{numbers, "", "- -"},
		{numbers, "7", "7 -"},
		{numbers, "2,265\n2045.0", "2265 2045"},
		{numbers, "2265,2045", "2265 2045"},
		{numbers, "Sue 2265: cars: 2, trees: 3\nSue 2045: cats: 9", "? ?"},
		{numbers, "Part 1: 76 (expected 2265)", "76 -"},
		{numbers, "Part 1: -1\nPart 2: None", "-1 -"},
		{numbers, "Part 1: Sue 16\nPart 2: 2015", "16 2015"},
		{numbers, "Part 1 FAILED: expected 2447, got 9999\nPart 2: 1\nPart 2: 2", "9999 ?"},
		{numbers, "1\n2\n3", "? ?"},
		{numbers, "Part 1 FAILED: expected 2447 (got 9999)", "9999 -"},
		{numbers, "Part 1: expected 2447\n  got 9999", "9999 -"},
		{numbers, "Part 1 FAILED: expected 2447, got None", "- -"},
		{numbers, "Part 1 (want 2447):\n9999", "9999 -"},
		{numbers, "Part 1 expected: 2447\nPart 1 test result: 9999\nPart 2: 5", "- 5"},
		{numbers, "Part 1: [9999] should be 2447", "9999 -"},
		{numbers, "Part 1 (run 1)\n2447", "2447 -"},
		{Reader{}, "Part 1:\nPart 2:", "- -"},
		{Reader{}, "Part 2: 2=-1=", "- 2=-1="},
		{Reader{Part: 2}, "7", "- 7"},
		{Reader{Part: 2}, "7\n8", "7 8"},
		{Reader{Part: 1, Alone: true}, "7\n8", "? -"},
		{Reader{}, "007\n123456789012345678901234567890", "007 123456789012345678901234567890"},
		{Reader{}, "Part 1: a,b,c\nPart 2: 235,146", "a,b,c 235,146"},
		{Reader{}, "abcdef\nThe code is: XYZ", "abcdef XYZ"},
		{Reader{}, "Part 1: x12\nPart 2: 1=-0-2", "x12 1=-0-2"},
		{Reader{}, "Part 1: after 100 moves: abcd\nPart 2: the first shiny gold bag holds 5", "? 5"},
		{Reader{}, "Some(100)\nOk(Some(\"abc\"))", "100 abc"},
		{Reader{}, "Just (3,4)\n[47]", "(3,4) 47"},
		{Reader{}, "(5, 'abc')", "5 abc"},
		{Reader{}, "5 abc", "5 abc"},
		{Reader{}, "None\n7", "- 7"},
		{Reader{}, "5\nthe other one", "5 ?"},
		{Reader{}, "Part 1: 5\n7", "5 7"},
		{Reader{}, "Part 1: 5\nPart 2: Merry Christmas!", "5 -"},
		{Reader{}, "Part 1: the code is abc\nPart 2: position (3, 4)", "abc (3, 4)"},
		{Reader{}, "Part 1: 5 (3, 4)\nPart 2: Some(\n    5,\n)", "5 (3, 4) ?"},
		{Reader{}, "Part 1: x: 3, y: 4\nPart 2: Point { x: 3, y: 4 }", "? { x: 3, y: 4 }"},
		{Reader{}, "Part 1: 5 seconds\nPart 2: ##..#", "? ?"},
		{Reader{}, "Part 1: The weight should be 5\nPart 2: it appears after 5 seconds", "? ?"},
		{Reader{}, "Part 1: Left 22\nPart 2: error at line 22", "- -"},
		{Reader{}, "Part 1: 22 (got 23)\nPart 2: 22\nPart 2: None", "22 (got 23) ?"},
		{Reader{}, "Part 1: error rate: 22", "22 -"},
		{Reader{}, "12\n5\nabc", "? ?"},
		{Reader{}, "100\n200\nThe answer is 5", "? ?"},
		{Reader{}, "Part 1 Total: 8\nPart 2 total price: 12", "8 12"},
		{Reader{}, "Priority sum: 157, Badge priority sum: 70", "157 70"},
		{Reader{Pattern: regexp.MustCompile(`=(\w+)`)}, "a=1 b=None", "1 -"},
		{Reader{Pattern: regexp.MustCompile(`<(\d+)>`)}, "1 <2> 3 <4> <5>", "2 4"},
		{Reader{Pattern: regexp.MustCompile(`(?P<part2>\d+)/(?P<part1>\d+)`)}, "1/2", "2 1"},
	} {
		if got := told(c.reader.Read(c.output)); got != c.want {
			t.Errorf("%q: got %s, want %s", c.output, got, c.want)
		}
	}
}

const hi = `#..#.###
#..#..#.
####..#.
#..#..#.
#..#..#.
#..#.###
`

func TestPictures(t *testing.T) {
	redrawn := func(lit, dark string) string { return strings.NewReplacer("#", lit, ".", dark).Replace(hi) }
	damaged := strings.Replace(hi, "####", "##.#", 1)
	for output, want := range map[string]string{
		"5\n" + redrawn("██", "  "):             "5 HI",
		"5\n" + redrawn("# ", ". "):             "5 HI",
		"5\n" + redrawn("⬜️", "⬛️"):             "5 HI",
		"5\n" + redrawn("1", "0"):               "5 HI",
		"5\n_parse\n" + hi + "Done":             "5 HI",
		"5\n" + hi + "HI":                       "5 HI",
		"5\n------\n" + hi + "======":           "5 HI",
		hi + "5":                                "HI 5",
		"Part 1: 5\nPart 2: " + hi:              "5 HI",
		"Part 1: 5\n" + hi:                      "5 HI",
		"Part 1: 5\n" + hi + "Part 2: None":     "5 HI",
		"Part 1: 5\n" + hi + "Part 2: 0":        "5 ?",
		hi + "Part 1: 5\nPart 2: HI":            "5 HI",
		"5\n" + damaged:                         "5 " + strings.TrimSpace(damaged),
		"5\n7\n" + strings.Repeat("#..#\n", 40): "5 7",
		"Part 1: 5\nPart 2: " + strings.ReplaceAll(hi, "\n", "\n        "): "5 HI",
		"5\n" + strings.ReplaceAll(hi, "\n", strings.Repeat(".", 32)):      "5 HI",
	} {
		if got := told(Reader{}.Read(output)); got != want {
			t.Errorf("%s\ngot %s, want %s", output, got, want)
		}
	}
}

func TestEveryLetterIsReadBesideEveryOther(t *testing.T) {
	for _, f := range []font{smallFont, largeFont} {
		for i, first := range f.glyphs {
			for j, second := range f.glyphs {
				var both bitmap
				for y := range first {
					both = append(both, first[y]+second[y])
				}
				if got, want := f.read(both), f.letters[i:i+1]+f.letters[j:j+1]; got != want {
					t.Errorf("got %q, want %s", got, want)
				}
			}
		}
	}
}

func FuzzAnswers(f *testing.F) {
	f.Add("Part 1: 2,265 (3 ms)\n2: Some([-5, 'a'])")
	f.Add("a: " + hi)
	f.Fuzz(func(t *testing.T, output string) {
		for _, reader := range []Reader{{}, {Numbers: true}, {Part: 2, Alone: true}} {
			for _, r := range reader.Read(output) {
				if slices.Contains(r, "") || strings.Contains(r.Answer(), "\r") {
					t.Fatalf("%+v read %q", reader, []string(r))
				}
			}
		}
	})
}

func TestALongListIsNoAnswer(t *testing.T) {
	output := "[" + strings.Repeat("(1, 2), ", 99) + "(3, 4)]\n496 pairs overlap\n"
	if got := (Reader{Part: 1, Alone: true}).Read(output); got[0].Answer() != "496" {
		t.Errorf("got %.80q", got)
	}
}

func TestAFloodIsReadByItsLabelsAlone(t *testing.T) {
	flood := strings.Repeat("1\n", 1_000_000)
	if got := (Reader{}).Read(flood + "Part 1: 5\n" + flood + "Part 2: 6\n" + flood); got[0].Answer() != "5" || got[1].Answer() != "6" {
		t.Errorf("got %q", got)
	}
	if got := (Reader{}).Read("Part 1:\n\n5\n" + strings.Repeat("part 2 working\n", 60_000)); got[0].Answer() != "5" {
		t.Errorf("before progress lines, got %q", got)
	}
	for _, r := range []Reader{{}, {Part: 1, Alone: true}, {Pattern: regexp.MustCompile(`\d`)}} {
		if got := r.Read(flood); len(got[0]) < 2 {
			t.Errorf("%+v: got %q", r, got)
		}
	}
}
