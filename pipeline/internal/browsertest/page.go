// Package browsertest lets tests use a page in a real browser, as a person would.
// A test is skipped under -short, or if its browser is not installed. An uncaught error in the page fails it.
package browsertest

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// The size of a new page, in CSS pixels.
const width, height = 1280, 800

const (
	lifetime = 2 * time.Minute  // of a page
	patience = 20 * time.Second // for one condition
)

// A Point is in CSS pixels from the top left of the window.
type Point struct{ X, Y float64 }

// A driver speaks one browser's protocol.
type driver interface {
	open(url string) error
	// evaluate awaits the script's value, which is a string.
	evaluate(script string) (string, error)
	drag(path []Point) error
	keys(keys string, control bool) error
	resize(width, height int) error
}

// A Page is a tab with its own storage and downloads. Its methods end the test if they fail.
type Page struct {
	tb        testing.TB
	driver    driver
	ctx       context.Context
	downloads string
}

// InEach runs a test in Chromium and in Firefox, on a blank page.
func InEach(t *testing.T, test func(*testing.T, *Page)) {
	t.Helper()
	t.Run("chromium", func(t *testing.T) { test(t, Chromium(t)) })
	t.Run("firefox", func(t *testing.T) { test(t, Firefox(t)) })
}

func find(tb testing.TB, name string) string {
	tb.Helper()
	program, err := exec.LookPath(name)
	if err != nil || testing.Short() {
		tb.Skipf("needs %s, and time", name)
	}
	return program
}

func (p *Page) must(err error) {
	p.tb.Helper()
	if err != nil {
		p.tb.Fatal(err)
	}
}

// Context ends with the page. That of a page in Chromium takes chromedp's actions.
func (p *Page) Context() context.Context { return p.ctx }

// Open goes to a URL and waits for it to load.
func (p *Page) Open(url string) {
	p.tb.Helper()
	p.must(p.driver.open(url))
}

// Resize sets the size of the window's content.
func (p *Page) Resize(width, height int) {
	p.tb.Helper()
	p.must(p.driver.resize(width, height))
}

// Eval awaits a JavaScript expression, and decodes its value as JSON.
func Eval[T any](p *Page, expression string) T {
	p.tb.Helper()
	var value T
	text, err := p.driver.evaluate("(async () => JSON.stringify(await (" + expression + ")) ?? 'null')()")
	if err == nil {
		err = json.Unmarshal([]byte(text), &value)
	}
	if err != nil {
		p.tb.Fatalf("%.300s: %v", expression, err)
	}
	return value
}

// Run runs JavaScript statements, which may await.
func (p *Page) Run(statements string) {
	p.tb.Helper()
	Eval[struct{}](p, "(async () => {"+statements+"\n})()")
}

// Until waits for a JavaScript expression to be truthy.
func (p *Page) Until(condition string) {
	p.tb.Helper()
	if !eventually(func() bool { return Eval[bool](p, "Boolean("+condition+")") }) {
		p.tb.Fatalf("never %s; the page says:\n%.2000s", condition, p.Text("body"))
	}
}

func eventually(holds func() bool) bool {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if holds() {
			return true
		}
	}
	return false
}

// Text is the rendered text of the first element that matches a CSS selector.
func (p *Page) Text(selector string) string {
	p.tb.Helper()
	return Eval[string](p, fmt.Sprintf("document.querySelector(%q).innerText", selector))
}

// Click waits for an element to show, scrolls to it, and clicks its middle with the mouse.
func (p *Page) Click(selector string) {
	p.tb.Helper()
	element := fmt.Sprintf("document.querySelector(%q)", selector)
	p.Until(element + "?.checkVisibility()")
	p.Drag(Eval[Point](p, `((element) => {
		element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
		const box = element.getClientRects()[0];
		return { X: box.x + box.width / 2, Y: box.y + box.height / 2 };
	})(`+element+")"))
}

// Drag presses the mouse at the first point, moves it through the others, and releases it. One point is a click.
func (p *Page) Drag(path ...Point) {
	p.tb.Helper()
	p.must(p.driver.drag(path))
}

// Keys types into whatever has the focus. Special keys are the constants of chromedp/kb.
func (p *Page) Keys(keys string) {
	p.tb.Helper()
	p.must(p.driver.keys(keys, false))
}

// Control types keys with Ctrl held down.
func (p *Page) Control(keys string) {
	p.tb.Helper()
	p.must(p.driver.keys(keys, true))
}

// Download waits for the page to save a file with an extension such as ".svg", and takes it out of the downloads.
func (p *Page) Download(extension string) (name string, data []byte) {
	p.tb.Helper()
	saved := eventually(func() bool {
		found, _ := filepath.Glob(filepath.Join(p.downloads, "*"+extension))
		if len(found) != 1 {
			return false
		}
		// An empty file holds the name until the whole one replaces it.
		name = filepath.Base(found[0])
		data, _ = os.ReadFile(found[0])
		return len(data) > 0 && os.Remove(found[0]) == nil
	})
	if !saved {
		p.tb.Fatalf("no %s was saved; the page says:\n%.2000s", extension, p.Text("body"))
	}
	return name, data
}
