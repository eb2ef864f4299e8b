package play

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/internal/browsertest"
)

func TestADrawingIsNeverLost(t *testing.T) {
	t.Parallel()
	v := visit(t, playing(t, "blank.toml", blankLife))
	v.goTo(8)
	v.Drag(browsertest.Point{X: 300, Y: 200}, browsertest.Point{X: 500, Y: 200})
	drawn := v.settled()

	v.reload()
	v.shows(drawn, "a reload")
	v.Open("about:blank")
	v.goBack()
	v.shows(drawn, "going away and back")

	for name, edit := range map[string]func(){
		"a preset":        func() { v.Click("#presets :nth-child(2)") },
		"a smaller board": func() { v.enter("width", "9") },
		"Clear":           func() { v.Click("#clear") },
		"another file":    func() { v.open("dot.rle", "x = 1, y = 1\no!") },
	} {
		edit()
		v.Until(`generation.value !== "8"`)
		v.Click("#undo")
		v.shows(drawn, "undoing "+name)
	}

	start := v.slideToStart()
	v.clickAt(500, 400)
	repainted := v.settled()
	v.Click("#undo")
	v.shows(start, "undoing an edit in the past")
	v.Click("#redo")
	v.shows(repainted, "a redo")
	v.Click("#undo")
	v.settled()
	v.clickAt(400, 300)
	v.settled()
	if !browsertest.Eval[bool](v.Page, `document.getElementById("redo").disabled`) {
		t.Error("an edit has kept what could be redone")
	}
	v.Click("#undo")
	v.settled()

	plot := browsertest.Eval[string](v.Page, `plot.toDataURL()`)
	v.chooseModel("unicolor")
	v.chooseModel("life")
	v.shows(start, "a look at another model")
	if browsertest.Eval[string](v.Page, `plot.toDataURL()`) != plot {
		t.Error("the plot has changed")
	}

	// The painting of generation 8 is saved from generation 0.
	v.savesTheBoard("generation = 8")
	v.says("What you did later")
	v.shows(start, "saving")

	// A rule that has had no step yet is saved too, also after the command has ended.
	v.goTo(9)
	v.enter("birth-2", "7")
	v.savesTheBoard("birth = {2 = 7.0}")
	v.stop()
	v.says("has ended")
	v.savesTheBoard("birth = {2 = 7.0}", "generation = 8")
}

func TestAPatternStaysWithItsClicks(t *testing.T) {
	t.Parallel()
	v := visit(t, playing(t, "block.rle", "#CXRLE Pos=-70,5\nx = 2, y = 2\n2o$2o!"))
	v.typeIn("board", strings.Repeat(kb.ArrowRight, 3)+kb.Enter)
	v.hasPopulation(5)
	v.savesTheBoard("Pos=-70,5", "x = -66, y = 6")
	v.enter("edge", "W")
	v.savesTheBoard("Pos=62,63", "x = 66, y = 64")
	v.enter("width", "20")
	v.savesTheBoard("Pos=8,63", "x = 12, y = 64")
	v.hasPopulation(5)
}

func TestADrawingOnThePlaneOutlastsAnEdge(t *testing.T) {
	t.Parallel()
	v := visit(t, playing(t, "far.rle", "#CXRLE Pos=-500,-500\nx = 2, y = 2\n2o$2o!"))
	v.Click("#clear")
	v.hasPopulation(0)
	v.clickAt(400, 300)
	v.hasPopulation(1)
	v.enter("edge", "W")
	v.savesTheBoard("edge = 'torus'", "x = 64, y = 64")
}

func TestKeysWorkInAFinishedField(t *testing.T) {
	t.Parallel()
	v := visit(t, playing(t, "soup.toml", "model = 'life'\ngenerations = 0"))
	before := v.settled()
	v.typeIn("width", "9"+kb.Enter)
	v.settled()
	v.Control("z")
	v.shows(before, "Ctrl-Z")
	v.Keys(" ")
	v.Until(`generation.value > 0`)
}

func TestAMandalaRegrowsFromItsFirstClick(t *testing.T) {
	t.Parallel()
	v := visit(t, pipeline.Config{})
	v.goTo(3)
	v.clickAt(400, 300)
	v.Until(`generation.value > 5`)
	v.pause()
	v.enter("method", "C")
	v.Click("#restart")
	v.pause()
	v.savesTheBoard("method = 'C'", "generation = 0, color = [255, 64, 0]")
}

func TestTypingCountsBeforeAClick(t *testing.T) {
	t.Parallel()
	v := visit(t, playing(t, "blank.toml", blankLife))
	v.typeIn("width", "8")
	v.Run(`clear.click()`) // its frame comes in the middle of the typing
	v.settled()
	v.Keys("0")
	v.clickAt(400, 300)
	v.hasPopulation(1)
	v.savesTheBoard("width = 80", "cell = 'alive'")
}

func TestARandomWalkSavesTheBoard(t *testing.T) {
	t.Parallel()
	v := visit(t, playing(t, "soup.toml", "model='life'\nwidth=40\nheight=40\ngenerations=5"))
	random := rand.New(rand.NewPCG(2, 4))
	// No move waits for the one before it.
	press := func(selectors ...string) func() {
		return func() {
			v.Run(fmt.Sprintf(`const found = [...document.querySelectorAll(%q)]; found[%d %% found.length].click()`,
				selectors[random.IntN(len(selectors))], random.IntN(60)))
		}
	}
	set := func(id string, least, most int) func() {
		return func() {
			v.Run(fmt.Sprintf(`const field = document.getElementById(%q);
				if (field.checkVisibility()) { field.value = %d; field.dispatchEvent(new Event(field.type === "range" ? "input" : "change")); }`,
				id, least+random.IntN(most-least+1)))
		}
	}
	moves := []func(){
		func() { v.clickAt(300+300*random.Float64(), 200+300*random.Float64()) },
		func() { v.enter("jump", strconv.Itoa(random.IntN(40))) },
		set("birth-2", 0, 9), set("threshold", 1, 9), set("variation", 0, 3), set("width", 30, 50), set("timeline", 0, 20),
		press("#step", "#back"), press("#undo"), press("#undo", "#redo"), press("#restart", "#presets button"),
		press("[name=model]:not([value=seating])"),
		v.reload,
		set("width", 999_999_990, 999_999_999), set("birth-3", 101, 500), set("height", 5, 50), set("jump", 1e8, 2e8),
		press("[name=cell]", "#cycle", "#zoom-in"),
	}
	for range 8 {
		for _, move := range random.Perm(len(moves))[:8] {
			moves[move]()
		}
		v.pause()
		v.savesTheBoard()
		before := v.screen()
		if v.reload(); v.screen() != before {
			t.Fatalf("before a reload\n%s\nand after it\n%s", before, v.screen())
		}
	}
	v.chooseModel("life")
	v.Click("#clear")
	v.pause()
	v.clickAt(450, 350)
	v.settled()
	v.stop()
	v.says("has ended")
	v.asksBeforeLeaving(true)
	v.savesTheBoard("cell = ")
}
