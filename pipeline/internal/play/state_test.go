package play

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/internal/browsertest"
	"github.com/puzzlebatch/batch/sim"
)

func TestADrawingOfAnotherModelIsSavedAfterTheEnd(t *testing.T) {
	t.Parallel()
	v := visit(t, playing(t, "blank.toml", blankLife))
	v.clickAt(400, 300)
	v.hasPopulation(1)
	v.chooseModel("seating")
	v.asksBeforeLeaving(false)
	v.stop()
	v.says("You can still save")
	v.asksBeforeLeaving(true)
	if saved := string(v.save("#save-life", ".toml")); !strings.Contains(saved, "cell = 'alive'") {
		t.Errorf("it has saved\n%s", saved)
	}
	v.asksBeforeLeaving(false)
}

func TestAReloadKeepsEveryChoice(t *testing.T) {
	t.Parallel()
	v := visit(t, pipeline.Config{})
	v.Run(`colour.value = "#123456"`)
	v.Click("#cycle")
	v.open("mine.toml", "model = 'life'\nwidth = 30\nheight = 30\ngenerations = 3\n[[changes]]\ngeneration = 40\nrule = 'B36/S23'")
	v.Until(`warnings.checkVisibility()`)
	v.Click("[value=immortal] + span")
	v.enter("speed", "8")
	v.enter("png-size", "120")
	v.Click("#zoom-in")
	before := v.screen()
	if v.reload(); v.screen() != before || !strings.Contains(before, "mine.toml") || v.Text("#png-size :checked") != "120 × 120 px" {
		t.Errorf("before a reload\n%s\nand after it\n%s", before, v.screen())
	}
}

func TestARefusedEditChangesNothing(t *testing.T) {
	t.Parallel()
	v := visit(t, playing(t, "blank.toml", blankLife))
	v.clickAt(400, 300)
	v.clickAt(700, 100)
	v.hasPopulation(2)
	v.Click("#undo")
	v.hasPopulation(1)
	before := v.screen()
	v.enter("width", "999999999")
	v.says("--max-cells")
	if v.screen() != before {
		t.Errorf("before the refusal\n%s\nand after it\n%s", before, v.screen())
	}
	v.Click("#redo")
	v.hasPopulation(2)

	v.enter("width", "3")
	v.says("do not fit")
}

func TestEditsDuringAJumpAreOfTheGenerationOnTheScreen(t *testing.T) {
	t.Parallel()
	v := visit(t, playing(t, "soup.toml", "model = 'life'\nbirth.2 = 1\ngenerations = 0"))
	for _, edit := range []func(){func() { v.clickAt(400, 300) }, func() { v.enter("birth-2", "2") }, func() { v.Click("#back") }} {
		v.enter("jump", "900000000")
		v.Until(`goal.textContent !== ""`)
		edit()
		v.Until(`goal.textContent === "" && generation.value < 9e7`)
	}
	v.settled()
	v.savesTheBoard("birth = {2 = 2.0}", "cell = 'alive'")

	// A file starts again as the scene that it was saved from would.
	v.open("again.toml", "model = 'life'\ngenerations = 9\nclicks = [{x = 1, y = 1, generation = 4}]\n[[changes]]\ngeneration = 5\nrule = 'B36/S23'")
	v.Until(`generation.value === "9"`)
	v.Click("#restart")
	v.Until(`generation.value === "0" && document.getElementById("birth-6").value === "100" && changes.textContent === ""`)

	v.enter("speed", "3000")
	v.runFor(50)
	v.Click("#save-rle")
	name, rle := v.Download(".rle")
	if generation := strings.TrimSuffix(strings.TrimPrefix(name, "life-"), ".rle"); !strings.Contains(string(rle), "Gen="+generation+"\n") {
		t.Errorf("%s starts with %.60q", name, rle)
	}
}

func TestOurOwnColoursAndPresetsGrow(t *testing.T) {
	t.Parallel()
	v := visit(t, pipeline.Config{})
	v.Click("#cycle")
	var colours [][3]uint8
	for i := range 5 {
		var c [3]uint8
		if _, err := fmt.Sscanf(browsertest.Eval[string](v.Page, `colour.value`), "#%02x%02x%02x", &c[0], &c[1], &c[2]); err != nil {
			t.Fatal(err)
		}
		colours = append(colours, c)
		v.clickAt(250+100*float64(i), 300)
	}
	presets, err := loadPresets(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	engine := sim.NewEngine(t.Context(), sim.Options{})
	defer engine.Close()
	presets = append(presets, preset{Title: "C's Try", Scene: scene{Model: "mandala", Scale: 1, Rule: rule{Method: "C", Threshold: 10}}})
	for _, p := range presets {
		for _, c := range colours {
			if p.Scene.Model == "mandala" && (!grows(engine, c, p.Scene.Rule, p.Scene.Scale) || dudIn(engine, &p.Scene) != nil) {
				t.Errorf("%v does not grow in %s", c, p.Title)
			}
		}
	}

	v.pause()
	v.Click("#restart")
	v.Until(`run.textContent === "Pause" && generation.value > 3`)
	v.open("high.toml", "model = 'mandala'\nthreshold = 15\ngenerations = 0")
	v.says("Use method B with threshold")
}

func TestAMessageLastsUntilTheNextAction(t *testing.T) {
	t.Parallel()
	v := visit(t, playing(t, "blank.toml", blankLife))
	v.typeIn("birth-2", "500")
	v.Click("#step")
	v.Until(`generation.value === "1"`)
	v.says("from 0 to 100")
	v.Click("#step")
	v.Until(`!message.checkVisibility()`)

	before := v.settled()
	for _, id := range []string{"width", "jump"} {
		for _, text := range []string{"0,5", "1,000", "1e400"} {
			v.typeIn(id, text+kb.Enter)
			v.says("must be a whole number")
			v.shows(before, "typing "+text)
		}
	}

	// A command that is suspended answers only later.
	v.Run(`const { fetch } = window;
		window.fetch = (...request) => { window.fetch = fetch; return new Promise((wake) => (window.wake = wake)).then(() => fetch(...request)); };`)
	v.Click("#step")
	v.says("has not answered")
	v.Click("h2")
	v.says("has not answered")
	v.Run(`wake()`)
	v.Until(`generation.value === "3" && !message.checkVisibility()`)
}
