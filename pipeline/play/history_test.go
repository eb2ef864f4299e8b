package play

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/puzzlebatch/batch/pipeline"
)

// settled says what is on the screen, once the last frame has come.
func (v *visitor) settled() string {
	v.Helper()
	v.until(`window.legend?.children.length > 0 && !document.body.hasAttribute("data-waiting")`)
	return evaluate[string](v, `[state.textContent, generation.value, timeline.max, width.value].join(" ")`)
}

func (v *visitor) shows(want, after string) {
	v.Helper()
	if got := v.settled(); got != want {
		v.Fatalf("after %s the page shows %s, not %s", after, got, want)
	}
}

// press is quicker than click, which waits for the page to come to rest.
func (v *visitor) press(selector string) {
	v.Helper()
	v.do(chromedp.Evaluate[chromedp.Void](fmt.Sprintf("document.querySelector(%q).click()", selector)))
}

func (v *visitor) slideToStart() {
	v.Helper()
	v.do(chromedp.Focus(chromedp.CSS("#timeline")), chromedp.KeyEvent(kb.Home))
}

func (v *visitor) reload() {
	v.Helper()
	v.do(chromedp.Reload())
}

func TestNothingIsLost(t *testing.T) {
	t.Parallel()
	v := visit(t, pipeline.Config{})

	// A Mandala regrows from its first click.
	v.do(chromedp.MouseClickXY(400, 300))
	v.until(`generation.value > 2`)
	v.pause()
	v.enter("method", "C")
	v.press("#restart")
	v.pause()
	v.savesTheBoard("method = 'C'", "color = [255, 64, 0]")

	// Clear pauses, and a width that is still being typed counts before a click.
	v.chooseModel("life")
	v.press("#clear")
	v.do(chromedp.Evaluate[chromedp.Void](`width.focus(); width.select()`), chromedp.KeyEvent("8"))
	v.press("#clear") // its frame comes in the middle of the typing
	v.settled()
	v.do(chromedp.KeyEvent("0"))
	v.press("#step")
	v.do(chromedp.MouseClickXY(400, 300))
	v.until(`width.value === "80" && run.textContent === "Run" && legend.textContent.startsWith("population 1a")`)

	v.do(chromedp.KeyEvent("........"), chromedp.MouseClickXY(300, 200))
	drawn := v.settled()
	v.reload()
	v.shows(drawn, "a reload")
	v.do(chromedp.Navigate("about:blank"), chromedp.Evaluate[chromedp.Void](`setTimeout(() => history.back(), 50)`))
	v.shows(drawn, "going away and back")

	for name, edit := range map[string]func(){
		"a preset":        func() { v.press("#presets button") },
		"a smaller board": func() { v.enter("width", "9") },
	} {
		edit()
		v.settled()
		v.press("#undo")
		v.shows(drawn, "undoing "+name)
	}

	v.slideToStart()
	start := v.settled()
	v.do(chromedp.MouseClickXY(500, 400))
	repainted := v.settled()
	v.press("#undo")
	v.shows(start, "undoing an edit in the past")
	v.press("#redo")
	v.shows(repainted, "a redo")
	v.press("#undo")
	v.settled()

	picture := evaluate[string](v, `plot.toDataURL()`)
	v.chooseModel("unicolor")
	v.chooseModel("life")
	v.shows(start, "a look at another model")
	if evaluate[string](v, `plot.toDataURL()`) != picture {
		t.Error("the plot has changed")
	}

	v.savesTheBoard("generation = 8")
	v.until(`message.textContent.includes("What you did later")`)

	v.enter("birth-2", "101")
	v.until(`message.textContent === "Chance of birth with 2 neighbours must be a number from 0 to 100."`)
	v.press("#step")
	v.enter("birth-2", "0,5")
	v.savesTheBoard("birth = {2 = 0.5}")

	v.stop()
	v.until(`message.textContent.includes("has ended")`)
	v.savesTheBoard("birth = {2 = 0.5}")
}

func TestARandomWalkSavesTheBoard(t *testing.T) {
	t.Parallel()
	v := visit(t, playing(t, "soup.toml", "model='life'\nwidth=40\nheight=40\ngenerations=5"))
	random := rand.New(rand.NewPCG(2, 4))
	moves := []func(){
		func() { v.do(chromedp.MouseClickXY(300+300*random.Float64(), 200+300*random.Float64())) },
		func() { v.enter("birth-2", strconv.Itoa(random.IntN(9))) },
		func() { v.enter("width", strconv.Itoa(30+random.IntN(20))) },
		func() { v.press("#step") },
		func() { v.press("#back") },
		func() { v.press("#undo") },
		func() { v.press("#redo") },
		v.reload,
	}
	for range 3 {
		for _, move := range random.Perm(len(moves)) {
			moves[move]()
			v.settled()
		}
		v.savesTheBoard()
	}
}
