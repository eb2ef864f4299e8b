package format

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"strings"
	"testing"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life/internal/grid"
)

func rle(tb testing.TB, body string) *Pattern {
	tb.Helper()
	p, err := Parse(tb.Context(), "x.rle", []byte(body), sim.DefaultMaxCells, nil)
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

func TestFormsOfOnePattern(t *testing.T) {
	want := rle(t, "b2o$2ob$bo!").Digest(DefaultUniverse)
	for _, c := range [][2]string{
		{"a", "#N name\n\nx=3,y=3,rule=b3/s23\nb2o$2ob$bo!"},
		{"a", "X = 0 , Y = 0 , Rule = Life\n b 2o$2\no$\n#C between\n.A! 12 more bob$"},
		{"a", "Look at this:\n```\nx\u00a0=\u00a03,\u00a0y = 3\nb2o$2o$bo\n```\n"},
		{"a.RLE.gz", "My pattern\nb2o$2o$bo!"},
		{"a", "!Name: x\n!\n\n.OO\nOO\n.O\n\n"},
		{"a.cells", "```\n  .**  \n  oo.\n  .O.\n```\nfrom the wiki"},
		{"a", "#Life 1.05\n#D x\n#N\n#P 1 0\n**\n\n#P 0 1\n**\n\n.*\n"},
		{"a", "#life 1.06\n1 0\n2\t0\n\n0  1\n1 1\n1 2\nthe end\n"},
	} {
		p, err := Parse(t.Context(), c[0], []byte(c[1]), sim.DefaultMaxCells, nil)
		if err != nil || p.Digest(p.Universe) != want || len(p.Warnings) > 0 || !MayBe(c[0], []byte(c[1])) {
			t.Errorf("%q: got %+v, %v", c[1], p, err)
		}
	}
}

func TestLongRuns(t *testing.T) {
	got := map[image.Point]bool{}
	for _, cell := range grid.CellsOf(rle(t, "#CXRLE Pos=-70,-1\nx=0,y=0\n60b10o63bo2$200o!").Tiles.InOrder) {
		got[cell] = true
	}
	want := map[image.Point]bool{{X: 63, Y: -1}: true}
	for x := range 200 {
		want[image.Pt(x-70, 1)], want[image.Pt(x%10-10, -1)] = true, true
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestRuleSpellings(t *testing.T) {
	for want, spellings := range map[string][]string{
		"B3/S23 open (0,0)":    {"B3/S23", "b3/s23", "B3S23", "S23/B3", "s23b3", "23/3", "Life", "B3/23"},
		"B2/S open (0,0)":      {"B2/S", "B2", "/2", "S/B2"},
		"B/S23 open (0,0)":     {"B/S23", "S23", "23/"},
		"B3/S23 torus (30,20)": {"B3/S23:T30,20", "Life:t30, 20"},
		"B3/S23 dead (9,9)":    {"23/3:P9"},
	} {
		for _, spelling := range spellings {
			if u, err := ParseUniverse(spelling); err != nil || fmt.Sprint(u.Rule, " ", u.Edge, " ", u.Size) != want {
				t.Errorf("%s: got %v, %v; want %s", spelling, u, err, want)
			}
		}
	}
	for spelling, cause := range map[string]string{
		"B36/S23History": "two states", "B2-a/S12": "non-totalistic", "B2/S34H": "hexagonal", "B13/S012V": "von Neumann",
		"345/2/4": "Generations", "B3/S23:T0,68": "tube", "B3/S23:T30+7,20": "shifted", "B3/S23:K40*,20": "Klein",
		"B3/S23:C4,2": "cross", "B3/S23:S30": "sphere", "R5,C0,M1,S34..58,B34..45,NM": "Larger", "WireWorld": "B/S", "": "B/S",
	} {
		if _, err := ParseUniverse(spelling); err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), spelling) {
			t.Errorf("%s: got %v, want a refusal that names it and says %q", spelling, err, cause)
		}
	}
}

func TestARuleIsFoundWhereverItStands(t *testing.T) {
	for data, want := range map[string]string{
		"x = 3, y = 3,\nrule = B36/S23\n3o!": "B36/S23",
		"#r23/36\nx=3,y=3\n3o!":              "B36/S23",
		"#r B2\nx=3,y=3,h=0,v=0\n3p!":        "B2/S",
		"#Life 1.05\n#R23/36\n***":           "B36/S23",
		"#Life 1.05\n#R 23/36\n#N\n***":      "B3/S23",
	} {
		if p, err := Parse(t.Context(), "a", []byte(data), sim.DefaultMaxCells, nil); err != nil || p.Universe.Rule.String() != want || !MayBe("a", []byte(data)) {
			t.Errorf("%q: got %+v, %v", data, p, err)
		}
	}
}

func TestFaults(t *testing.T) {
	for data, want := range map[string]string{
		"x=3,y=3\nb2o$\n2o?$bo!":                        "line 3, column 3: '?' is not",
		"x=3,y=3\n2AB!":                                 "line 2, column 3: 'B' is a state above 1",
		"x=3,y=3\nb2o$2":                                "line 2, column 6: the pattern ends in a count",
		"x=3,y=3,rule=B3/S23 bo$2bo$3o! #C a\n":         "the cells stand in the header",
		"x=3,y=3,rule=B3/S23\n":                         "the pattern has no body",
		"!Name: x\n.OO\nOX.\n":                          "line 3, column 2: 'X' is not",
		"!Name: x\n.OO\n O\n":                           "line 3, column 2: this row is indented",
		"!Name: x\n.OO\nsome text\nOO\n":                "line 3, column 1: 's' is not",
		"#Life 1.06\n1 2\n3\n":                          "line 3, column 1: expected two whole numbers",
		"Glider: x = 3, y = 3, rule = B2/S\nbo$2bo$3o!": "line 1, column 1: expected a header",
		"#r WireWorld\nx=1,y=1\no!":                     `line 1, column 4: rule "WireWorld"`,
		"!Name: x\nOO.\n.OO\n…O":                        "line 4, column 1: '…' is not",
		"!Name: x\nOO.\n000":                            "line 3, column 1: '0' is not",
		"!Name: x\n":                                    "the pattern has no body",
		"#Life 1.05\n.0.\n":                             "line 2, column 2: '0' is not",
		"!Name: a\nIII.III\n.O\n":                       "line 2, column 1: 'I' is not",
		"x = 2, y = 1, rule = LifeHistory\nAF!":         "line 2, column 2: state 6",
		"#Life 1.06\n0 0\n–1 0":                         "line 3, column 1: expected two whole numbers",
		"[M2] (golly)\n4 1 0 0 0\n":                     "line 2, column 1: square 1 is not an earlier one",
	} {
		if _, err := Parse(t.Context(), "a", []byte(data), sim.DefaultMaxCells, nil); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", data, err, want)
		}
	}
	for _, bomb := range []string{"1000000000000000000o!", "9999999999o!", strings.Repeat("o64$", 20)} {
		if _, err := Parse(t.Context(), "a.rle", []byte(bomb), 10*grid.Area, nil); !errors.Is(err, sim.ErrTooLarge) {
			t.Errorf("%q: got %v", bomb, err)
		}
	}
	if p := rle(t, "x=3,y=3\nb2o$2o"); len(p.Warnings) != 1 {
		t.Errorf("a pattern that was cut off has warnings %q", p.Warnings)
	}
}

func TestOtherFilesAreNotPatterns(t *testing.T) {
	for _, data := range []string{"x=495, y=2..7\n", "x=1, y=2\nx=3, y=4\n", "x = 1, y = 2\nprint(x)\n", "#!/bin/sh\n", "..#\n.O.\n"} {
		if MayBe("input.txt", []byte(data)) {
			t.Errorf("%q may be a pattern", data)
		}
	}
}

func TestMoreSpellingsAndNames(t *testing.T) {
	for notation, want := range map[string]string{
		"3S23": "B3/S23", "23B36": "B36/S23", "Day & Night": "B3678/S34678", "3-4 Life by me": "B34/S34", "Life without Death:T9,9": "B3/S012345678",
		"B3 / S23": "B3/S23", "B36 S23": "B36/S23", "B3/S23:T30, 20": "B3/S23", "B3/S23, 4": "B3/S23", "LifeHistory": "B3/S23",
	} {
		p, err := Parse(t.Context(), "", []byte("x = 1, y = 1, rule = "+notation+"\no!"), sim.DefaultMaxCells, nil)
		if passedOver := strings.HasSuffix(notation, " 4") || strings.HasSuffix(notation, "me"); err != nil || p.Universe.Rule.String() != want || (len(p.Warnings) > 0) != passedOver {
			t.Errorf("%s: got %+v, %v", notation, p, err)
		}
	}
}

func TestMacrocellFiles(t *testing.T) {
	// Golly writes this for one cell at the origin.
	p, err := Parse(t.Context(), "", []byte("[M2]\n$$$$$$$*$\n4 0 1 0 0\n"), sim.DefaultMaxCells, nil)
	if err != nil || p.Bounds != image.Rect(0, 0, 1, 1) {
		t.Errorf("got %+v, %v", p, err)
	}
	row := []byte("[M2]\n#R B3/S23:T100,100\n**$**$\n")
	for level := 4; level <= 45; level++ {
		row = fmt.Appendf(row, "%d %d %[2]d 0 0\n", level, level-3)
	}
	if _, err := Parse(t.Context(), "", row, sim.DefaultMaxCells, nil); !errors.Is(err, sim.ErrTooLarge) {
		t.Errorf("an endless row on a small torus: %v", err)
	}
}

func TestAMacrocellFileThatIsCutOffEarnsAWarning(t *testing.T) {
	lines := []string{"[M2]\n", "**$**$\n", "4 1 0 0 1\n", "***$\n", "4 3 0 0 0\n", "5 2 0 0 4\n"}
	for kept, warnings := range map[int]int{4: 1, 5: 1, 6: 0} {
		if got := rle(t, strings.Join(lines[:kept], "")).Warnings; len(got) != warnings {
			t.Errorf("%d lines: got %q", kept, got)
		}
	}
}

func TestASavedGenerationIsReadOrRefused(t *testing.T) {
	for _, file := range []string{"[M2]\n#Generated by hand\n#G %s\n**$**$\n", "#CXRLE Gen=%s\n2o$2o!"} {
		if got := rle(t, fmt.Sprintf(file, "9223372036854775807")).Generation; got != 1<<63-1 {
			t.Errorf("%q: got %d", file, got)
		}
		_, err := Parse(t.Context(), "x.rle", fmt.Appendf(nil, file, "9223372036854775808"), sim.DefaultMaxCells, nil)
		if err == nil || !strings.Contains(err.Error(), "generation is past the limit") {
			t.Errorf("%q: got %v", file, err)
		}
	}
}

func TestAGenerationsRuleOfTwoStatesIsLifeLike(t *testing.T) {
	for notation, isConway := range map[string]bool{"23/3/2": true, "B3/S23/C2": true, "23/3/3": false, "23/3/12": false} {
		if u, err := ParseUniverse(notation); (err == nil && u.Rule.String() == "B3/S23") != isConway {
			t.Errorf("%s: got %v, %v", notation, u.Rule, err)
		}
	}
}
