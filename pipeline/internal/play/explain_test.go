package play

import (
	"bytes"
	"fmt"
	"image/png"
	"strings"
	"testing"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/internal/browsertest"
)

func TestMandalaExplainsItself(t *testing.T) {
	t.Parallel()
	v := visit(t, pipeline.Config{})
	v.Run(`colour.value = "#ff8000"`)
	v.clickAt(400, 300)
	v.says("grows little or nothing")
	v.Click("#message button")
	v.Until(`!message.checkVisibility() && method.value === "C" && run.textContent === "Pause" && generation.value > 9`)
	v.enter("threshold", "300")
	v.says("Threshold must be a whole number from 0 to 255.")

	for method, settings := range map[string]string{"A": "2 1", "B": "4 10", "C": "10 1"} {
		v.enter("method", method)
		v.Click("[data-method=" + method + "] button")
		v.Until(fmt.Sprintf(`threshold.value + " " + scale.value === %q && method.value === %q`, settings, method))
		v.Until(`document.querySelectorAll("[data-method]:not([hidden])").length === 1`)
	}
}

func TestUnicolorExplainsItself(t *testing.T) {
	t.Parallel()
	v := visit(t, pipeline.Config{})
	v.chooseModel("unicolor")
	v.runFor(2)
	v.Until(`presets.textContent.includes("Flicker") && getComputedStyle(board).cursor !== "crosshair"`)
	v.enter("variation", "N")
	v.Until(`flicker.checkVisibility() && !presets.querySelector("[aria-pressed=true]")`)

	v.open("long.toml", "model = 'unicolor'\ngenerations = 2000000")
	v.Until(`goal.textContent === " of 2000000" && generation.value > 0 && run.textContent === "Pause"`)
	v.Click("#run")
	v.Until(`goal.textContent === "" && run.textContent === "Run"`)
	v.savesTheBoard()
}

func TestAGliderIsDrawnOnAGrid(t *testing.T) {
	t.Parallel()
	v := visit(t, pipeline.Config{})
	v.chooseModel("life")
	v.runFor(2)
	v.Click("#clear")
	v.hasPopulation(0)
	const ruled = `new Set(board.getContext("2d").getImageData(400, 300, 30, 1).data).size > 4` // more than one colour
	v.Until(ruled)

	cell := (browsertest.Eval[float64](v.Page, `board.clientHeight`) - 16) / 96
	for _, at := range [][2]float64{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}} {
		// Each click slips.
		from := browsertest.Point{X: 400 + at[0]*cell, Y: 300 + at[1]*cell}
		v.Drag(from, browsertest.Point{X: from.X + 5, Y: from.Y + 5})
	}
	v.hasPopulation(5)
	v.goTo(100)
	v.hasPopulation(5)
	v.Click("#back")
	v.Until(`generation.value === "99"`)

	v.enter("birth-2", "101")
	v.says("Chance of birth with 2 neighbours must be a number from 0 to 100.")
	v.enter("birth-2", "0,5")
	v.savesTheBoard("birth = {2 = 0.5}")

	v.enter("width", "400")
	v.settled()
	v.Click("#clear")
	v.hasPopulation(0)
	v.Until(ruled)
	v.Click("#random")
	v.Until(`board.getContext("2d").getImageData(400, 20, 1, 1).data[3] === 0`) // the whole board is in view again
}

func TestThePlotShowsWhatWasSkipped(t *testing.T) {
	t.Parallel()
	v := visit(t, playing(t, "block.rle", "x = 2, y = 2\n2o$2o!"))
	// The population is a level line, 6 pixels from the top.
	const gaps = `plot.getContext("2d").getImageData(50, 6, 200, 1).data.filter((value, i) => i % 4 === 3 && value === 0).length`
	v.goTo(1)
	v.Until(gaps + " === 0")
	v.goTo(500)
	v.Until(gaps + " === 0")

	// It is there again after an undo, even after a reload, and for a scenario that is opened.
	v.Click("#clear")
	v.hasPopulation(0)
	v.reload()
	v.Click("#undo")
	v.hasPopulation(4)
	v.Until(gaps + " === 0")
	v.open("later.toml", "model = 'life'\ncells = '2o$2o!'\ngenerations = 900")
	v.Until(`generation.value === "900" && ` + gaps + " === 0")
}

func TestAnOpenedScenarioShowsItsChangesAndWarnings(t *testing.T) {
	t.Parallel()
	const changed = "model = 'life'\nwidth = 30\nheight = 30\ngenerations = %d\n[[changes]]\ngeneration = 40\nrule = 'B36/S23'"
	v := visit(t, playing(t, "early.toml", fmt.Sprintf(changed, 30)))
	v.Until(`warnings.checkVisibility() && warnings.textContent.includes("no effect") && changes.textContent.includes("40")`)

	v.open("late.toml", fmt.Sprintf(changed, 500))
	v.Until(`generation.value === "500" && document.getElementById("birth-6").value === "100" && !warnings.checkVisibility()`)
	v.slideToStart()
	before := browsertest.Eval[string](v.Page, `plot.toDataURL()`)
	v.runFor(5)
	v.pause()
	v.slideToStart()
	if browsertest.Eval[string](v.Page, `plot.toDataURL()`) == before {
		t.Error("the plot has not filled")
	}

	v.goTo(50)
	v.Click("#random")
	v.Until(`changes.textContent === ""`)
	v.savesTheBoard("rule = 'B36/S23'")

	shown := v.settled()
	v.Run(`const { fetch } = window;
		window.fetch = () => { window.fetch = fetch; return new Promise(() => {}); };`)
	v.open("slow.mc", "its answer never comes")
	v.says("Opening slow.mc")
	v.open("bad.toml", "model = 'life'\nwidht = 3")
	v.says("bad.toml: line 2")
	v.open("names.toml", "model = 'life'\npattern = 'play.go'")
	v.says("open this scenario with batch play FILE")
	v.shows(shown, "files that were refused")
}

func TestARoomSaysHowItEnded(t *testing.T) {
	t.Parallel()
	v := visit(t, pipeline.Config{})
	v.enter("speed", "3000")
	const restless = ".LL.\nLLLL\nLLLL\n.LL.\n"
	for room, remark := range map[string]string{restless: "never settles: 0 and 12 by turns", strings.Repeat("LLLLLLL\n", 7): "settled in round "} {
		r, err := pipeline.Solve(t.Context(), pipeline.Config{}, pipeline.Input{Data: []byte(room)})
		if err != nil {
			t.Fatal(err)
		}
		v.open("room.txt", room)
		v.Until(`generation.value === "0" && legend.textContent === "occupied 0"`)
		ended := fmt.Sprintf(`remark.textContent.startsWith(%q) && generation.value === "%d" && run.textContent === "Run"`, remark, r.Part1.Iterations)
		v.Click("#run")
		v.Until(ended)
		v.slideToStart()
		v.goTo(1000)
		v.Until(ended)
		v.reload()
		v.Until(ended)
		v.goTo(r.Part1.Iterations - 1)
		v.Click("#step")
		v.Until(ended)
	}
	v.stop()
	v.Until(`message.textContent === "The command has ended."`) // a room has no scenario to save
}

func TestFitAndPNGLeaveOutEscapedGliders(t *testing.T) {
	t.Parallel()
	v := visit(t, playing(t, "two.rle", "x = 13, y = 13\n2o$2o9$11bo$12bo$10b3o!"))
	v.goTo(4000)
	v.Click("#zoom-fit")
	v.settled()
	// The block is in the middle, and large.
	v.Until(`board.getContext("2d").getImageData(board.width / 2 - 6, board.height / 2 - 6, 1, 1).data[1] > 128`)

	v.enter("png-size", "32")
	picture, err := png.DecodeConfig(bytes.NewReader(v.save("#save-png", ".png")))
	if err != nil || picture.Width != (2+4)*32 {
		t.Errorf("the picture is %d wide, %v", picture.Width, err)
	}
}

func TestAnErrorInShowingAFrameIsShown(t *testing.T) {
	t.Parallel()
	v := visit(t, pipeline.Config{})
	v.Run(`CanvasRenderingContext2D.prototype.putImageData = () => { throw new RangeError("no room") }`)
	v.Click("#run")
	v.says("The page could not show a frame: RangeError: no room")
	v.Until(`run.textContent === "Run"`)
}
