package census

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/puzzlebatch/batch/sim/life/internal/grid"
)

// checkRoundTrip wants one text for all orientations, which gives back one of them.
func checkRoundTrip(t *testing.T, cells []image.Point) {
	t.Helper()
	text := Encode(cells)
	back := decode(t, fmt.Sprintf("xs%d_%s", len(cells), text), 0, 0)
	slices.SortFunc(back, grid.CompareRowMajor)
	found := false
	for orientation := range 8 {
		turned := orient(cells, orientation)
		if other := Encode(turned); other != text {
			t.Fatalf("%s is %s in orientation %d", text, other, orientation)
		}
		slices.SortFunc(turned, grid.CompareRowMajor)
		found = found || sameShape(turned, back)
	}
	if !found {
		t.Fatalf("%v became %s, and then %v", cells, text, back)
	}
}

func TestCodesGiveTheirCellsBack(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		width, height := 1+random.IntN(100), 1+random.IntN(100)
		places := random.Perm(width * height)
		var cells []image.Point
		for _, place := range places[:random.IntN(min(len(places), 40)+1)] {
			cells = append(cells, image.Pt(place%width-50, place/width-50))
		}
		checkRoundTrip(t, cells)
	}
}

func TestGaps(t *testing.T) {
	for columns, want := range map[int]string{0: "", 1: "0", 2: "w", 3: "x", 4: "y0", 39: "yz", 40: "yz0", 43: "yzy0"} {
		if got := string(appendGap(nil, columns)); got != want {
			t.Errorf("%d columns: got %q, want %q", columns, got, want)
		}
	}
}

func TestBadCodes(t *testing.T) {
	for apgcode, want := range map[string]string{
		"":         "want xs, xp or xq",
		"xs4_":     "want xs, xp or xq",
		"yl144_1":  "want xs, xp or xq",
		"xs4_3A":   "character 6 is not",
		"xp2_7y":   "the y at character 6",
		"xp2_7y_7": "the y at character 6",
		"xs5_33":   "4 cells, not 5",
	} {
		if _, err := Decode(apgcode); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", apgcode, err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, apgcode := range []string{"xs0_0", "xq4_153", "xs12_g8o653z11", "xp2_1yzy0w1zzx1"} {
		f.Add(apgcode)
	}
	f.Fuzz(func(t *testing.T, apgcode string) {
		if cells, err := Decode(apgcode); err == nil && len(apgcode) < 200 {
			checkRoundTrip(t, cells)
		}
	})
}
