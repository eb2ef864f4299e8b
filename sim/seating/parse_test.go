package seating

import (
	"bytes"
	"strings"
	"testing"
)

const sample = "LL.LLLL.LLLL\nLLL.L#.LLL.L\nL.LLL..LLLLL"

func TestHarmlessForms(t *testing.T) {
	rows := func(separator string) string { return strings.ReplaceAll(sample, "\n", separator) }
	for form, ignored := range map[string]int{
		sample + "\n\n\n":         0,
		"\n \n" + sample:          0,
		strings.ToLower(sample):   0,
		rows(" \t\n\u00a0\u00a0"): 0,
		rows("\n\n"):              0,
		"Day 11 (\"Seats\")\n" + sample + "\nwrong :(": 2,
		"# Day 11\n" + sample:                          1,
		"Day 11 input\n" + sample:                      1,
		"```text\n" + sample + "\n```\n":               2,
		"26\n27\n---\n" + sample + "\n26":              4,
	} {
		g, err := Parse([]byte(form))
		if err != nil {
			t.Errorf("%q: %v", form, err)
		} else if string(g.Text) != sample || g.IgnoredLines != ignored || g.Seats != 28 || g.Occupied != 1 {
			t.Errorf("%q: got %+v", form, g)
		}
	}
}

func TestFaults(t *testing.T) {
	for _, c := range []struct {
		data, want string
		resembles  bool
	}{
		{"title\n  LL.LLLL.éLLL\n" + sample, "line 2, column 11: 'é' is not", true},
		{sample + "\nLLLL", "line 4, column 5: the last row has 4 cells, not 12; the file may have been cut off", true},
		{"LLLL\n" + sample, "line 1, column 5: this row has 4 cells, not 12", true},
		{sample + "\n\n" + sample, "line 4, column 1: a blank line splits", true},
		{"xxxxxxxLL.LL\n" + sample, "line 1, column 1: 'x' is not", true},
		{"Here is my puzzle input: " + sample, "line 1, column 1: 'H' is not", false},
		{"L…L…L…L\n" + strings.Repeat("LLLLLLLLLL\n", 9), "line 1, column 2: '…' is not", true},
		{sample + "\n" + strings.Repeat("\x00", 999), "line 4, column 1: a zero byte", true},
		{"L\nL\nx", "line 3, column 1: 'x' is not", false},
		{strings.Repeat(sample+"\n", 9) + "1\n2\n3\n4\n5\n6\n", "line 33, column 1: too much else", true},
		{"input = \"\"\"\n" + sample + "\n\"\"\"\n", "line 1, column 1: too much else", false},
		{"II.IIII.IIII\n" + sample, "line 1, column 1: 'I' is not", true},
		{sample + "\n111111111111", "line 4, column 1: '1' is not", true},
		{"hello", "no line is a row", false},
	} {
		if _, err := Parse([]byte(c.data)); err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %s", c.data, err, c.want)
		}
		if got := Resembles([]byte(c.data)); got != c.resembles {
			t.Errorf("%q: Resembles = %v", c.data, got)
		}
	}
}

func TestStrayIsFoundAnywhere(t *testing.T) {
	grid := bytes.Repeat([]byte(strings.Repeat("L.", 35)+"\n"), 4)
	onEachPath(func(path string) {
		for i := range len(grid) - 1 {
			damaged := bytes.Clone(grid)
			damaged[i] = 'L' | 0x80
			if _, err := Parse(damaged); err == nil {
				t.Errorf("%s: damage at byte %d went unnoticed", path, i)
			}
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sample))
	f.Add([]byte("title\n\n l.l \n #.L \n7\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		MayBe(data)
		Resembles(data)
		g, err := Parse(data)
		if err != nil {
			return
		}
		if len(g.Text) != (g.Width+1)*g.Height-1 || g.Seats != len(g.Text)-(g.Height-1)-bytes.Count(g.Text, []byte{floor}) {
			t.Fatalf("inconsistent: %+v", g)
		}
		if got, want := solve(t, g.Text, 1), (Solution{reference(g.Text, Part1), reference(g.Text, Part2)}); got != want {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
