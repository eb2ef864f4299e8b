package life

import (
	"image"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life/internal/grid"
	"github.com/puzzlebatch/batch/sim/life/internal/object"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
)

func newEngine(t *testing.T) *sim.Engine {
	t.Helper()
	engine := sim.NewEngine(t.Context(), sim.Options{})
	t.Cleanup(engine.Close)
	return engine
}

func TestSettingTheRuleIsAChange(t *testing.T) {
	engine := newEngine(t)
	for _, generation := range []int64{0, 1, 7, 300} {
		c := Config{Rule: Conway(), Edge: Open, Width: 9, Height: 9, Density: 0.5, Seed: 3}
		b := mustRun(t, c, generation, 1).board
		b.Rule.Birth[2] = 100
		c.Changes = []Change{{generation, b.Rule}}
		if err := sim.Advance(engine, b, 20); err != nil {
			t.Fatal(err)
		}
		if got, want := b.Result(), mustRun(t, c, generation+20, 1); got.State != want.State || got.Activity != want.Activity {
			t.Errorf("from generation %d: got %+v, want %+v", generation, got, want)
		}
	}
}

func TestStepRefusesWhatItCannotChange(t *testing.T) {
	for name, change := range map[string]func(*Board){
		"B0":   func(b *Board) { b.Rule.Birth[0] = 100 },
		"edge": func(b *Board) { b.Edge = Torus },
		"seed": func(b *Board) { b.Seed++ },
	} {
		b := mustRun(t, rle(t, acorn), 0, 1).board
		change(b)
		if b.Step(newEngine(t)) == nil {
			t.Errorf("%s was passed over", name)
		}
	}
}

func TestResultTellsTheActivityOfAnyBoard(t *testing.T) {
	engine, c := newEngine(t), rle(t, "ob2o$3o$bo20$3o!")
	b := mustRun(t, c, 0, 1).board
	for generation := range int64(40) {
		if got, want := b.Result().Activity, mustRun(t, c, generation, 1).Activity; got != want {
			t.Fatalf("generation %d: got %d, want %d", generation, got, want)
		}
		if err := b.Step(engine); err != nil {
			t.Fatal(err)
		}
	}
	if got := mustRun(t, rle(t, "4o$o!"), 1000, 1); got.board.Result().Activity != got.Activity {
		t.Errorf("after a run: got %+v, want %+v", got.board.Result(), got)
	}
}

func TestTheCoreOfAGunIsTheGunAtAnyGeneration(t *testing.T) {
	want := mustRun(t, rle(t, gosperGun), 300, 1).board.Core()
	for _, generations := range []int64{3_000_000, 30 << 30} {
		if got := mustSolve(t, rle(t, gosperGun), Plan{Generations: generations}).Last.Core(); got != want {
			t.Errorf("generation %d: got %v, want %v", generations, got, want)
		}
	}
}

func TestTheCoreOfATreeEqualsThatOfItsCells(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 13))
	for i := range fewerIfShort(80) {
		c, generations := randomSoup(random)
		tree := *mustSolve(t, c, Plan{Generations: generations, Method: HashLife}).Last.(*treeBoard).tree
		outline, err := tree.Outline()
		got := object.CoreOfTree(tree, rule.Rule(c.Rule))
		if got.Empty() {
			got = outline.Bounds
		}
		if want := object.Core(grid.CellsOf(tree.Blocks()), rule.Rule(c.Rule)); got != want || err != nil {
			t.Fatalf("case %d: got %v, %v, want %v", i, got, err, want)
		}
	}
}

func TestADensePatternAsksForLittleMoreThanItsBoard(t *testing.T) {
	const blocks = "[M2]\n$.**$.**$\n4 1 1 1 1\n5 2 2 2 2\n6 3 3 3 3\n7 4 4 4 4\n8 5 5 5 5\n9 6 6 6 6\n10 7 7 7 7\n"
	c := rle(t, blocks)
	torus := Config{Edge: Torus, Width: 1024, Height: 1024}
	if c.Pattern.file.Bounds.Size() != image.Pt(1018, 1018) || c.Memory() > torus.Memory() {
		t.Errorf("%v asks for %d bytes, and a torus for %d", c.Pattern.file.Bounds, c.Memory(), torus.Memory())
	}
}

// A job's fingerprint depends on these places, which the first release did not have.
func TestPatternsThatMovedHaveAnUpgradeNote(t *testing.T) {
	docs, err := os.ReadFile("../../CHANGELOG.md")
	if err != nil {
		t.Fatal(err)
	}
	_, note, _ := strings.Cut(string(docs), "After 65a6c33")
	for words, c := range map[string]struct {
		header string
		offset image.Point
	}{
		"a size of 0":            {"x = 0, y = 0", image.Pt(0, 0)},
		"`Pos=` below a comment": {"#N a\n#CXRLE Pos=1,1\nx = 3, y = 3", image.Pt(8, 8)},
	} {
		if got := rle(t, c.header+", rule = B3/S23:P20,20\n"+oneGlider).Offset; got != c.offset || !strings.Contains(note, words) {
			t.Errorf("%s: the offset is %v, and the note %.300q", words, got, note)
		}
	}
}
