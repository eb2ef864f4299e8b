package play

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/internal/browsertest"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

// A visitor uses the page in a real browser. Its scripts name elements by their ids.
type visitor struct {
	*browsertest.Page
	tb      testing.TB
	address string
	stop    func() // the command
}

func visit(tb testing.TB, cfg pipeline.Config) *visitor {
	tb.Helper()
	return visitIn(tb, browsertest.Chromium(tb), cfg)
}

func visitIn(tb testing.TB, page *browsertest.Page, cfg pipeline.Config) *visitor {
	tb.Helper()
	v := &visitor{Page: page, tb: tb}
	v.address, v.stop = serve(tb, cfg)
	v.reload()
	return v
}

// blankLife is a board whose cells are about 18 pixels wide.
const blankLife = "model = 'life'\nwidth = 40\nheight = 40\ndensity = 0\ngenerations = 0\n"

func (v *visitor) reload() {
	v.tb.Helper()
	v.Open(v.address)
	v.settled()
}

// settled says what is on the screen, once the last frame has come.
func (v *visitor) settled() string {
	v.tb.Helper()
	v.Until(`window.legend?.children.length > 0 && !document.body.hasAttribute("data-waiting")`)
	return browsertest.Eval[string](v.Page, `[state.textContent, generation.value, timeline.max, width.value].join(" ")`)
}

func (v *visitor) shows(want, after string) {
	v.tb.Helper()
	if got := v.settled(); got != want {
		v.tb.Fatalf("after %s the page shows %s, not %s", after, got, want)
	}
}

func (v *visitor) hasPopulation(cells int) {
	v.tb.Helper()
	v.Until(fmt.Sprintf(`legend.firstChild.textContent === "population %d"`, cells))
}

func (v *visitor) says(words string) {
	v.tb.Helper()
	v.Until(fmt.Sprintf(`message.checkVisibility() && message.textContent.includes(%q)`, words))
}

func (v *visitor) clickAt(x, y float64) {
	v.tb.Helper()
	v.Drag(browsertest.Point{X: x, Y: y})
}

// typeIn types over a field's value, and stays in the field.
func (v *visitor) typeIn(id, value string) {
	v.tb.Helper()
	v.Run(fmt.Sprintf("const field = document.getElementById(%q); field.focus(); field.select?.();", id))
	v.Keys(value)
}

func (v *visitor) enter(id, value string) {
	v.tb.Helper()
	v.typeIn(id, value+kb.Tab)
}

func (v *visitor) goTo(generation int) string {
	v.tb.Helper()
	v.enter("jump", fmt.Sprint(generation))
	return v.settled()
}

func (v *visitor) slideToStart() string {
	v.tb.Helper()
	v.typeIn("timeline", kb.Home)
	return v.settled()
}

func (v *visitor) chooseModel(model string) {
	v.tb.Helper()
	figures := map[string]string{"mandala": "red", "life": "population", "unicolor": "roughness", "seating": "occupied"}
	v.Click("[value=" + model + "] + span")
	v.Until(`legend.textContent.startsWith("` + figures[model] + `")`)
}

func (v *visitor) runFor(generations int) {
	v.tb.Helper()
	from := browsertest.Eval[int](v.Page, `Number(generation.value)`)
	if v.Text("#run") == "Run" {
		v.Click("#run")
	}
	v.Until(fmt.Sprint("generation.value >= ", from+generations))
}

// pause waits for the frame that may still be on its way.
func (v *visitor) pause() {
	v.tb.Helper()
	v.Click("#step")
	v.settled()
}

func (v *visitor) save(button, extension string) []byte {
	v.tb.Helper()
	v.Click(button)
	_, data := v.Download(extension)
	return data
}

// open chooses a file with the Open control.
func (v *visitor) open(name, content string) {
	v.tb.Helper()
	v.Run(fmt.Sprintf(`const chosen = new DataTransfer();
		chosen.items.add(new File([%q], %q));
		file.files = chosen.files;
		file.dispatchEvent(new Event("change"));`, content, name))
}

// savesTheBoard holds the page to its promise, and to the keys that the scenario should have.
func (v *visitor) savesTheBoard(keys ...string) {
	v.tb.Helper()
	data := v.save("#save-scenario", ".toml")
	r, err := pipeline.Solve(v.tb.Context(), pipeline.Config{}, pipeline.Input{Path: "saved.toml", Data: data})
	if err != nil || r.State.String() != v.Text("#state") || slices.ContainsFunc(r.Warnings, unexpected) {
		v.tb.Fatalf("the page shows %s, but this gives %+v, %v:\n%s", v.Text("#state"), r, err, data)
	}
	for _, key := range keys {
		if !strings.Contains(string(data), key) {
			v.tb.Errorf("no %s in\n%s", key, data)
		}
	}
}

// goBack presses Chromium's Back button.
func (v *visitor) goBack() {
	v.tb.Helper()
	v.Run(`setTimeout(() => history.back(), 50)`)
	// A script fails while the page is being replaced.
	for v.Context().Err() == nil {
		back, _ := chromedp.Run(v.Context(), chromedp.Evaluate[bool](`performance.getEntriesByType("navigation")[0].name !== "about:blank" && !!window.legend?.firstChild`))
		if back {
			return
		}
	}
}

// screen is the board's picture, and what the controls show.
func (v *visitor) screen() string {
	v.tb.Helper()
	return v.settled() + browsertest.Eval[string](v.Page, `JSON.stringify([
		[...board.toDataURL()].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 1e9, 0),
		[...document.querySelectorAll("input, select")].map((input) => input.checked || input.value),
		[...document.querySelectorAll("button")].map((button) => button.textContent + button.disabled + button.ariaPressed), warnings.textContent,
	])`)
}

func (v *visitor) asksBeforeLeaving(want bool) {
	v.tb.Helper()
	if got := !browsertest.Eval[bool](v.Page, `dispatchEvent(new Event("beforeunload", { cancelable: true }))`); got != want {
		v.tb.Errorf("whether it asks before leaving is %t", got)
	}
}
