package play

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/internal/browsertest"
)

func TestEachModelInEachBrowser(t *testing.T) {
	t.Parallel()
	browsertest.InEach(t, useEachModel)
}

func useEachModel(t *testing.T, page *browsertest.Page) {
	t.Helper()
	v := visitIn(t, page, pipeline.Config{})

	// One click gives a symmetric Mandala, and a second breaks it.
	grey := v.Text("#state")
	v.clickAt(400, 300)
	v.Until(`generation.value > 20`)
	if v.Text("#remark") != "symmetric" || v.Text("#state") == grey {
		t.Errorf("after one click it is %s", v.Text("#remark"))
	}
	v.clickAt(610, 390)
	v.Until(`remark.textContent === "not symmetric"`)
	v.enter("threshold", "9")
	v.enter("method", "C")
	v.runFor(5)
	v.pause()
	v.savesTheBoard("[[changes]]", "threshold = 9", "method = 'C'", "color = [255, 64, 0]")
	if picture := v.save("#save-png", ".png"); !strings.HasPrefix(string(picture), "\x89PNG") {
		t.Errorf("the picture starts with %.8q", picture)
	}

	// Going back and forth shows the same boards. A frame that came after the pause may have taken the slider further.
	v.typeIn("timeline", kb.End)
	v.settled()
	generation, state := v.Text("#generation"), v.Text("#state")
	v.slideToStart()
	v.Until(`state.textContent === "` + grey + `"`)
	v.Keys(kb.End)
	v.Until(`generation.value === "` + generation + `" && state.textContent === "` + state + `"`)

	v.chooseModel("unicolor")
	v.Click("#random")
	v.runFor(5)
	v.enter("variation", "P")
	v.runFor(5)
	v.pause()
	v.savesTheBoard("variation = 1", "variation = 2")

	// A settled Life board wakes by chance.
	v.chooseModel("life")
	v.enter("speed", "3000")
	v.Until(`generation.value > 2 && remark.textContent === "quiet"`)
	v.enter("speed", "60")
	v.enter("birth-2", "1")
	v.runFor(40)
	v.Until(`remark.textContent === ""`)
	v.Click("[value=immortal] + span")
	v.clickAt(400, 300)
	v.pause()
	v.Click("[value=alive] + span")
	v.typeIn("board", kb.ArrowLeft+kb.Enter)
	v.pause()
	v.savesTheBoard("birth = {2 = 1.0}", "cell = 'immortal'", "x = 47, y = 48")
	if rle := v.save("#save-rle", ".rle"); !strings.Contains(string(rle), "rule = B3/S23:T96,96") {
		t.Errorf("the RLE is %.80q", rle)
	}

	// The painting can be undone and redone, and outlasts a reload.
	painted := v.settled()
	v.Control("z")
	if v.settled() == painted {
		t.Error("nothing was undone")
	}
	v.reload()
	v.Control("y")
	v.shows(painted, "a reload and a redo")

	// A bad setting gets a message, and changes nothing.
	state = v.Text("#state")
	v.enter("width", "999999999")
	v.Until(`message.textContent.includes("--max-cells") && width.value === "96"`)
	v.savesTheBoard()
	if v.Text("#state") != state {
		t.Error("the board has changed")
	}

	v.chooseModel("seating")
	v.enter("speed", "300")
	for part, answer := range seatingAnswers(t) {
		v.enter("part", strconv.Itoa(part+1))
		v.Until(fmt.Sprintf(`run.textContent === "Run" && legend.textContent.replace(",", "") === "occupied %d"`, answer))
	}

	v.open("glider.rle", "x = 3, y = 3\nbo$2bo$3o!")
	v.hasPopulation(5)
	v.stop()
	v.says("has ended")
	v.savesTheBoard("3o!")
}

func seatingAnswers(t *testing.T) [2]int64 {
	t.Helper()
	presets, err := loadPresets(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	r, err := pipeline.Solve(t.Context(), pipeline.Config{}, pipeline.Input{Data: []byte(presets[len(presets)-1].Scene.Cells)})
	if err != nil {
		t.Fatal(err)
	}
	return [2]int64{*r.Part1.Answer, *r.Part2.Answer}
}

// BenchmarkFrames counts the different generations that the browser shows of a 512×512 board, asked for 60 a second.
func BenchmarkFrames(b *testing.B) {
	const board = "\nwidth = 512\nheight = 512\ngenerations = 0\n"
	for name, input := range map[string]string{
		"life": "model = 'life'" + board + "birth.2 = 1", "unicolor": "model = 'unicolor'" + board, "mandala": "model = 'mandala'" + board,
		"seating": strings.Repeat(strings.Repeat("L", 512)+"\n", 512),
	} {
		b.Run(name, func(b *testing.B) {
			v := visit(b, playing(b, "input", input))
			v.enter("speed", "60")
			v.Click("#run")
			v.Until(`run.textContent === "Pause" && generation.value > 0`)
			v.Run(`window.seen = new Set(); (function look() { seen.add(generation.value); requestAnimationFrame(look); })()`)
			const seconds = 3
			time.Sleep(seconds * time.Second)
			b.ReportMetric(browsertest.Eval[float64](v.Page, `seen.size`)/seconds, "frames/s")
			b.ReportMetric(0, "ns/op")
		})
	}
}
