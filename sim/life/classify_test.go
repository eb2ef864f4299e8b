package life

import (
	"os"
	"testing"

	"github.com/puzzlebatch/batch/sim"
)

func gollys(t *testing.T, name string) Config {
	t.Helper()
	data, err := os.ReadFile("/usr/share/golly/Patterns/Life/" + name)
	if err != nil || testing.Short() {
		t.Skip("needs Debian's folder of patterns, and time")
	}
	return rle(t, string(data))
}

// classifyBriefly counts reports of progress in place of time. The search makes one for each stretch that it watches.
func classifyBriefly(t *testing.T, c Config, generations int64, stretches int) *Object {
	t.Helper()
	allow := func(int64, int64) { stretches++ }
	if _, err := Solve(t.Context(), c, Plan{Generations: generations}, sim.Options{Bands: 1, Progress: allow}); err != nil {
		t.Fatal(err)
	}
	spend := func(generation, _ int64) {
		if stretches--; stretches < 0 {
			t.Fatalf("the search still goes on at generation %d", generation)
		}
	}
	r, err := Solve(t.Context(), c, Plan{Generations: generations, Classify: true}, sim.Options{Bands: 1, Progress: spend})
	if err != nil {
		t.Fatal(err)
	}
	return r.Object
}

func TestAShipThatSeemsToGrowIsUnknown(t *testing.T) {
	c := gollys(t, "Spaceships/adjustable-Corder-lineship.rle")
	for generations, want := range map[int64]Class{2000: Unknown, 7000: Spaceship} {
		if got := mustSolve(t, c, Plan{Generations: generations, Classify: true}).Object; got.Class != want {
			t.Errorf("within %d generations: %+v", generations, got)
		}
	}
}

// The puffer's own period is 140.
func TestThePeriodOfGrowthIsThePopulations(t *testing.T) {
	r := mustSolve(t, gollys(t, "Puffers/puffer-train.rle"), Plan{Generations: 20_000, Classify: true, Every: 1})
	rises := func(period int64) map[int64]bool {
		seen := map[int64]bool{}
		for g := int64(19_000); g <= 20_000; g++ {
			seen[r.History[g].Population-r.History[g-period].Population] = true
		}
		return seen
	}
	if got := rises(r.Object.Period); len(got) != 1 || !got[r.Object.Growth] || len(rises(140)) == 1 {
		t.Errorf("%+v rises by %v, and in 140 generations by %v", r.Object, got, rises(140))
	}
}

func TestACycleEndsTheSearch(t *testing.T) {
	c := rle(t, "x = 5, y = 5, rule = B3678/S34678\no$5o$2b2o$b4o$5o!")
	if got := classifyBriefly(t, c, 1e9, 20); *got != (Object{Class: Stabilises, Lifespan: 33}) {
		t.Errorf("got %+v", got)
	}
}

func TestTheSearchEndsWhereOnlyHashLifeIsFast(t *testing.T) {
	if got := classifyBriefly(t, gollys(t, "Breeders/breeder.lif"), 20_000, 40); got.Class != Unknown {
		t.Errorf("the breeder: %+v", got)
	}
	if got := classifyBriefly(t, gollys(t, "Methuselahs/ark1.rle"), 1e6, 70); got.Class != Unknown {
		t.Errorf("the ark: %+v", got)
	}
}
