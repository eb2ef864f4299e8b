package life_test

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life"
)

var tableSoups = flag.Int64("soups", 2000, "how many soups to compare with the counts of apgsearch")

func usualSearch(soups int64) life.Search {
	return life.Search{Rule: life.Conway(), Symmetry: "C1", Width: 16, Height: 16, Density: 0.5, Seed: 1, Soups: soups}
}

func TestSoupsNeverChange(t *testing.T) {
	want := map[life.Symmetry]string{
		"C1":    "1cae000d0fa90dd77e927b329f27b3e8",
		"C2_4":  "dbacac0ec183804a603b8684f5ad17f7",
		"C4_4":  "cff45de0e6e83f61ecddab858984e81d",
		"D2_+2": "1fa19cc6a534768fe07217ac8c85af4a",
		"D4_+4": "e3c3756ea3aa0f4fa0d7aa471321d708",
		"D8_4":  "3d8f4141db4b180b7689663b7a1dfcc7",
	}
	for _, symmetry := range life.Symmetries() {
		s := usualSearch(1)
		s.Symmetry = symmetry
		if got := fmt.Sprintf("%x", s.Soup(1234).Digest()); got != want[symmetry] {
			t.Errorf("%q: %q, want %q", symmetry, got, want[symmetry])
		}
	}
}

func haulOf(t *testing.T, s life.Search, opts sim.Options) life.Findings {
	t.Helper()
	findings, err := s.Run(t.Context(), opts)
	if err != nil {
		t.Fatal(err)
	}
	return findings
}

func TestBandsDoNotChangeAFindings(t *testing.T) {
	s := usualSearch(500)
	if testing.Short() {
		s.Soups = 150
	}
	one, three := haulOf(t, s, sim.Options{Bands: 1}), haulOf(t, s, sim.Options{Bands: 3})
	if !reflect.DeepEqual(one, three) {
		t.Errorf("one band found %v, and three %v", one, three)
	}
	if got := one.Samples["xs4_33"]; len(got) != 5 || !slices.IsSorted(got) || got[4] > 10 {
		t.Errorf("the first soups with a block are %v", got)
	}
}

func TestLongestLivesAreThoseOfClassify(t *testing.T) {
	s := usualSearch(300)
	if testing.Short() {
		s.Soups = 40
	}
	var want []life.Lifespan
	for number := range s.Soups {
		r, err := life.Solve(t.Context(), s.Soup(number).Config(), life.Plan{Generations: 20_000, Classify: true}, sim.Options{})
		if err != nil {
			t.Fatal(err)
		}
		want = append(want, life.Lifespan{Soup: number, Generations: r.Object.Lifespan})
	}
	slices.SortStableFunc(want, func(a, b life.Lifespan) int { return cmp.Compare(b.Generations, a.Generations) })
	if got := haulOf(t, s, sim.Options{}).Longest; !slices.Equal(got, want[:10]) {
		t.Errorf("got %v, want %v", got, want[:10])
	}
}

func TestCensusIsThatOfApgsearch(t *testing.T) {
	const theirSoups = 200_000
	theirs := map[string]float64{
		"xs4_33": 1350675, "xp2_7": 1257153, "xs6_696": 718019, "xq4_153": 384377, "xs7_2596": 212109, "xs5_253": 195618,
		"xs6_356": 134655, "xs4_252": 42396, "xs8_6996": 41278, "xp2_7e": 9586, "xs12_g8o653z11": 6889, "xq4_6frc": 564,
		"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401": 295, "xp15_4r4z4r4": 6,
	}
	findings := haulOf(t, usualSearch(*tableSoups), sim.Options{})
	t.Logf("%d kinds; unsettled %v; longest %v", len(findings.Census), findings.Unsettled, findings.Longest)
	for code, count := range theirs {
		// A long-lived soup leaves more of everything, so counts vary more than Poisson's law says.
		mean := count / theirSoups
		variance := mean + 1.5*mean*mean
		soups := float64(*tableSoups)
		deviations := (float64(findings.Census[code])/soups - mean) / math.Sqrt(variance/soups+variance/theirSoups)
		t.Logf("%s: %d, %+.1f standard errors", code, findings.Census[code], deviations)
		if math.Abs(deviations) > 4 {
			t.Errorf("%s: %d, want about %.0f", code, findings.Census[code], mean*soups)
		}
	}
}

func TestSearchRefuses(t *testing.T) {
	under := func(notation string) func(*life.Search) {
		u, err := life.ParseUniverse(notation)
		if err != nil {
			t.Fatal(err)
		}
		return func(s *life.Search) { s.Rule = u.Rule }
	}
	for want, spoil := range map[string]func(*life.Search){
		"B2/S explodes":    under("B2/S"),
		"B34/S34 explodes": under("B34/S34"),
		"3 of the first 3": func(s *life.Search) {
			under("B2/S")(s)
			s.Soups = 3
		},
		"on 0 neighbours":   func(s *life.Search) { s.Rule.Birth[0] = 100 },
		"without chance":    func(s *life.Search) { s.Rule.Birth[3] = 50 },
		`no symmetry "C3"`:  func(s *life.Search) { s.Symmetry = "C3" },
		"needs a square":    func(s *life.Search) { s.Symmetry, s.Width = "D8_4", 8 },
		"not 0×16":          func(s *life.Search) { s.Width = 0 },
		"not NaN":           func(s *life.Search) { s.Density = math.NaN() },
		"at least one soup": func(s *life.Search) { s.Soups = 0 },
	} {
		s := usualSearch(1 << 40)
		spoil(&s)
		if _, err := s.Run(t.Context(), sim.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestSearchStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := usualSearch(1<<40).Run(ctx, sim.Options{Progress: func(int64, int64) { cancel() }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkSearch(b *testing.B) {
	for name, notation := range map[string]string{"Conway": "B3/S23", "HighLife": "B36/S23", "DayAndNight": "B3678/S34678"} {
		b.Run(name, func(b *testing.B) {
			universe, err := life.ParseUniverse(notation)
			s := usualSearch(10_000)
			for s.Rule = universe.Rule; err == nil && b.Loop(); {
				_, err = s.Run(b.Context(), sim.Options{Bands: 1})
			}
			if err != nil {
				b.Fatal(err)
			}
			b.ReportMetric(float64(s.Soups)*float64(b.N)/b.Elapsed().Seconds(), "soups/s")
		})
	}
}
