package answers_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/puzzlebatch/batch/pipeline/internal/answers"
	"github.com/puzzlebatch/batch/pipeline/internal/judge"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// An answer is what a solver has found, before it is printed.
type answer struct {
	printed, expected string
	isPicture         bool
}

type dice struct{ *rand.Rand }

func (d dice) pick(choices ...string) string { return choices[d.IntN(len(choices))] }

func (d dice) spell(alphabet string, least, most int) string {
	word := make([]byte, least+d.IntN(most-least+1))
	for i := range word {
		word[i] = alphabet[d.IntN(len(alphabet))]
	}
	return string(word)
}

const digits, lower = "0123456789", "abcdefghijklmnopqrstuvwxyz"

func (d dice) number() string { return d.spell(digits[1:], 1, 1) + d.spell(digits, 0, 12) }

func (d dice) word() string {
	return d.spell(d.pick(lower, strings.ToUpper(lower), lower+digits), 3, 12)
}

func (d dice) list(item func() string, separator string) string {
	items := make([]string, 2+d.IntN(5))
	for i := range items {
		items[i] = item()
	}
	return strings.Join(items, separator)
}

func (d dice) answer() answer {
	var text string
	switch d.IntN(6) {
	case 0:
		text = d.pick("", "", "-") + d.number()
	case 1:
		text = d.word()
	case 2:
		text = d.list(d.number, d.pick(",", ", ", " "))
	case 3:
		text = d.list(d.word, d.pick(",", ", "))
	case 4:
		text = fmt.Sprintf(d.pick("(%s)", "[%s]"), d.list(func() string { return d.pick(d.number(), d.word()) }, d.pick(",", ", ")))
	default:
		return d.picture()
	}
	return answer{printed: text, expected: text}
}

func (d dice) picture() answer {
	font := answers.Fonts()[d.IntN(2)]
	letters := d.spell(string(slices.Sorted(maps.Keys(font))), 4, 8)
	rows := make([]string, len(font['A']))
	for _, letter := range []byte(letters) {
		for y := range rows {
			rows[y] += font[letter][y] + "."
		}
	}
	return answer{printed: strings.Join(rows, "\n"), expected: letters, isPicture: true}
}

// spoiled has one other character or cell.
func (d dice) spoiled(a answer) answer {
	text := []byte(a.printed)
	for string(text) == a.printed {
		at := d.IntN(len(text))
		if !a.isPicture {
			text[at] = d.spell(lower+digits, 1, 1)[0]
		} else if text[at] != '\n' {
			text[at] = d.spell("#.", 1, 1)[0]
		}
	}
	a.printed = string(text)
	return a
}

// printed is in a style that depends only on the seed.
func printed(seed uint64, parts [2]answer) string {
	d := dice{rand.New(rand.NewPCG(seed, 0))}
	var out strings.Builder
	chatter := func() {
		for range d.IntN(3) * d.IntN(2) {
			out.WriteString(d.pick("Reading input...", "parsed 1000 lines", "debug: queue has 12 items", "----------", "", "Took 12ms", "_duration:0.25", "--- Day 7: Bridge Repair ---", "Done") + "\n")
		}
	}
	label := d.pick("", "", "Part %d: ", "part%d = ", "Part %d\n", "[p%d] ", "Day 7, Part %d -> ", "Solution %d:", "* Part %d *\n")
	wrapper := d.pick("%s", "%s", "%s", "Some(%s)", "Ok(%s)", `"%s"`, "Optional[%s]")
	colour := d.pick("%s", "%s", "\x1b[1;32m%s\x1b[0m")
	timing := d.pick("", "", " (1.2ms)", " [took 31µs]", " ✔", " (mean 4.1µs over 900 samples)")
	cells := strings.NewReplacer("#", d.pick("#", "█", "X", "*"), ".", d.pick(".", " ", "░"))
	for i, a := range parts {
		chatter()
		out.WriteString(d.pick("", "", "", "working 10%\rworking 90%\r"))
		if label != "" {
			fmt.Fprintf(&out, label, i+1)
		}
		if a.isPicture {
			fmt.Fprintf(&out, "\n"+colour+"\n", cells.Replace(a.printed))
		} else {
			fmt.Fprintf(&out, colour+timing+"\n", fmt.Sprintf(wrapper, a.printed))
		}
	}
	chatter()
	return out.String()
}

// passes judges the outputs together.
func passes(known [2]string, outputs ...string) (passed []bool) {
	var runs []*record.Check
	for solver, output := range outputs {
		run := &record.Check{Solver: fmt.Sprint(solver)}
		for i, reading := range (answers.Reader{}).Read(output) {
			run.Parts[i] = &record.CheckedPart{Got: reading.Answer(), Unclear: len(reading) > 1, Expected: known[i]}
			if known[i] != "" {
				run.Parts[i].JudgedBy = record.ByExpected
			}
		}
		runs = append(runs, run)
	}
	judge.Puzzle(runs)
	for _, run := range runs {
		passed = append(passed, run.Verdict == record.Pass)
	}
	return passed
}

func TestAChangedAnswerNeverPasses(t *testing.T) {
	cases, passed := 3000, 0
	if testing.Short() {
		cases = 300
	}
	for seed := range uint64(cases) {
		d := dice{rand.New(rand.NewPCG(seed, 1))}
		right := [2]answer{d.answer(), d.answer()}
		expected := [2]string{right[0].expected, right[1].expected}
		good := printed(seed, right)
		if passes(expected, good)[0] {
			passed++
		} else if testing.Verbose() {
			t.Logf("not passed: %q", good)
		}

		part := d.IntN(2)
		var bad []string
		for len(bad) < 3 {
			wrong := right
			wrong[part] = d.spoiled(right[part])
			if output := printed(seed, wrong); !slices.Contains(bad, output) {
				bad = append(bad, output)
			}
		}
		var unknown [2]string
		if passes(expected, bad[0])[0] || passes(unknown, bad[0], good, good)[0] || slices.Contains(passes(unknown, bad...), true) {
			t.Errorf("seed %d: one of %q passes for %q", seed, bad, good)
		}
	}
	if t.Logf("%d of %d right answers pass", passed, cases); 100*passed < 95*cases {
		t.Error("that is less than 95 %")
	}
}
