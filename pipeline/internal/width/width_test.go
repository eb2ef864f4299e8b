package width

import (
	"slices"
	"strings"
	"testing"
)

func TestShortening(t *testing.T) {
	for got, want := range map[string]string{
		Path("inputs/north/2020/day11.txt", 18):       "…/2020/day11.txt",
		Path("界界界界", 6):                               "…界界",
		Name("northern", 6):                           "north…",
		List([]string{"a", "b"}, 2, 4):                "a, b",
		List([]string{"north", "south"}, 14, 20):      "north and 13 more",
		strings.Join(Wrap("one two threeee", 5), "|"): "one|two|three|ee",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func FuzzWrap(f *testing.F) {
	f.Add("a few 界 words/and a path", uint8(5))
	f.Fuzz(func(t *testing.T, text string, room uint8) {
		lines := Wrap(text, int(room))
		if got, want := strings.ReplaceAll(strings.Join(lines, ""), " ", ""), strings.ReplaceAll(text, " ", ""); got != want || slices.Contains(lines[:len(lines)-1], text) {
			t.Errorf("got %q", lines)
		}
	})
}
