package play

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/puzzlebatch/batch/pipeline"
)

// A visitor uses the page in a real browser.
type visitor struct {
	testing.TB
	ctx       context.Context
	downloads string
	stop      func() // the command
}

func visit(tb testing.TB, cfg pipeline.Config) *visitor {
	tb.Helper()
	program, err := exec.LookPath("chromium")
	if err != nil || testing.Short() {
		tb.Skip("needs chromium, and time")
	}
	address, stop := serve(tb, cfg)
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.WindowSize(1300, 900),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.DisableGPU)
	ctx, cancel := context.WithTimeout(context.WithoutCancel(tb.Context()), 90*time.Second)
	tb.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	tb.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	tb.Cleanup(cancel)
	v := &visitor{TB: tb, ctx: ctx, downloads: tb.TempDir(), stop: stop}
	downloads := browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: v.downloads}
	if _, err := chromedp.Call(ctx, browser.SetDownloadBehavior, downloads); err != nil {
		tb.Fatal(err)
	}
	v.do(chromedp.Navigate(address))
	v.until(`legend.children.length > 0`)
	return v
}

func (v *visitor) do(actions ...chromedp.Action[chromedp.Void]) {
	v.Helper()
	if err := chromedp.Do(v.ctx, actions...); err != nil {
		v.Fatal(err)
	}
}

// until waits for a condition in which elements are named by their ids.
func (v *visitor) until(condition string) {
	v.Helper()
	for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(10 * time.Millisecond) {
		if evaluate[bool](v, "Boolean("+condition+")") {
			return
		}
		if time.Now().After(deadline) {
			v.Fatalf("never %s; the page says %q at generation %s", condition, v.text("message"), v.text("generation"))
		}
	}
}

func (v *visitor) text(id string) string {
	v.Helper()
	return evaluate[string](v, fmt.Sprintf("document.getElementById(%q).textContent", id))
}

func evaluate[T any](v *visitor, expression string) T {
	v.Helper()
	value, err := chromedp.Run(v.ctx, chromedp.Evaluate[T](expression))
	if err != nil {
		v.Fatal(err)
	}
	return value
}

func (v *visitor) click(selector string) {
	v.Helper()
	v.do(chromedp.Click(chromedp.CSS(selector)))
}

// enter types over a field's value.
func (v *visitor) enter(id, value string) {
	v.Helper()
	v.do(chromedp.Evaluate[chromedp.Void](fmt.Sprintf("{ const field = document.getElementById(%q); field.focus(); field.select?.(); }", id)), chromedp.KeyEvent(value+kb.Tab))
}

func (v *visitor) chooseModel(model string) {
	v.Helper()
	v.click("[value=" + model + "] + span")
	v.until(`legend.textContent.includes("` + map[string]string{"life": "population", "unicolor": "roughness", "seating": "occupied"}[model] + `")`)
}

func (v *visitor) runFor(generations int) {
	v.Helper()
	from, _ := strconv.Atoi(v.text("generation"))
	if v.text("run") == "Run" {
		v.click("#run")
	}
	v.until(fmt.Sprint("generation.value >= ", from+generations))
}

// pause waits for the frame that may still be on its way.
func (v *visitor) pause() {
	v.Helper()
	v.click("#step")
	v.until(`!document.body.hasAttribute("data-waiting")`)
}

func (v *visitor) save(button, extension string) (path string, data []byte) {
	v.Helper()
	v.click(button)
	for range 1000 {
		found, _ := filepath.Glob(filepath.Join(v.downloads, "*"+extension))
		if len(found) == 1 {
			if data, err := os.ReadFile(found[0]); err == nil && len(data) > 0 && os.Remove(found[0]) == nil {
				return found[0], data
			}
		}
		time.Sleep(10 * time.Millisecond)
	}
	v.Fatal("nothing was saved:", v.text("message"))
	return "", nil
}

// savesTheBoard holds the page to its promise, and to the keys that the scenario should have.
func (v *visitor) savesTheBoard(keys ...string) {
	v.Helper()
	path, data := v.save("#save-scenario", ".toml")
	r, err := pipeline.Solve(v.Context(), pipeline.Config{}, pipeline.Input{Path: path, Data: data})
	if err != nil || r.State.String() != v.text("state") || slices.ContainsFunc(r.Warnings, unexpected) {
		v.Fatalf("the page shows %s, but this gives %+v, %v:\n%s", v.text("state"), r, err, data)
	}
	for _, key := range keys {
		if !strings.Contains(string(data), key) {
			v.Errorf("no %s in\n%s", key, data)
		}
	}
}

func TestEachModelInABrowser(t *testing.T) {
	t.Parallel()
	v := visit(t, pipeline.Config{})

	// One click gives a symmetric Mandala, and a second breaks it.
	grey := v.text("state")
	v.do(chromedp.MouseClickXY(400, 300))
	v.until(`generation.value > 20`)
	if v.text("remark") != "symmetric" || v.text("state") == grey {
		t.Errorf("after one click it is %s", v.text("remark"))
	}
	v.do(chromedp.MouseClickXY(610, 390))
	v.until(`remark.textContent === "not symmetric"`)
	v.enter("threshold", "9")
	v.enter("method", "C")
	v.runFor(5)
	v.pause()
	v.savesTheBoard("[[changes]]", "threshold = 9", "method = 'C'", "color = [255, 64, 0]")
	if _, picture := v.save("#save-png", ".png"); !strings.HasPrefix(string(picture), "\x89PNG") {
		t.Errorf("the picture starts with %.8q", picture)
	}

	// Going back and forth shows the same boards.
	generation, state := v.text("generation"), v.text("state")
	v.do(chromedp.Focus(chromedp.CSS("#timeline")), chromedp.KeyEvent(kb.Home))
	v.until(`state.textContent === "` + grey + `"`)
	v.do(chromedp.KeyEvent(kb.End))
	v.until(`generation.value === "` + generation + `" && state.textContent === "` + state + `"`)

	v.chooseModel("unicolor")
	v.click("#random")
	v.runFor(5)
	v.enter("variation", "P")
	v.runFor(5)
	v.pause()
	v.savesTheBoard("variation = 1", "variation = 2")

	// A settled Life board wakes by chance.
	v.chooseModel("life")
	v.enter("speed", "3000")
	v.until(`generation.value > 2 && remark.textContent === "quiet"`)
	v.enter("speed", "60")
	v.enter("birth-2", "1")
	v.runFor(40)
	v.until(`remark.textContent === ""`)
	v.click("[value=immortal] + span")
	v.do(chromedp.MouseClickXY(400, 300))
	v.pause()
	v.click("[value=alive] + span")
	v.do(chromedp.Focus(chromedp.CSS("#board")), chromedp.KeyEvent(kb.ArrowLeft+kb.Enter))
	v.pause()
	v.savesTheBoard("birth = {2 = 1.0}", "cell = 'immortal'", "x = 47, y = 48")
	if _, rle := v.save("#save-rle", ".rle"); !strings.Contains(string(rle), "rule = B3/S23:T96,96") {
		t.Errorf("the RLE is %.80q", rle)
	}

	// A bad setting gets a message, and changes nothing.
	state = v.text("state")
	v.enter("width", "999999999")
	v.until(`message.textContent.includes("--max-cells") && width.value === "96"`)
	v.savesTheBoard()
	if v.text("state") != state {
		t.Error("the board has changed")
	}

	v.chooseModel("seating")
	v.enter("speed", "300")
	for part, answer := range seatingAnswers(t) {
		v.enter("part", strconv.Itoa(part+1))
		v.until(fmt.Sprintf(`run.textContent === "Run" && legend.textContent.replace(",", "") === "occupied %d"`, answer))
	}

	v.stop()
	v.until(`message.textContent.includes("has ended")`)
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
			v.click("#run")
			v.until(`run.textContent === "Pause" && generation.value > 0`)
			v.do(chromedp.Evaluate[chromedp.Void](`var seen = new Set(); (function look() { seen.add(generation.value); requestAnimationFrame(look); })()`))
			const seconds = 3
			time.Sleep(seconds * time.Second)
			b.ReportMetric(evaluate[float64](v, `seen.size`)/seconds, "frames/s")
			b.ReportMetric(0, "ns/op")
		})
	}
}
