package browsertest

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestMain(m *testing.M) { Main(m) }

const faultyPage = `<!DOCTYPE html><html lang="en"><title>Faulty</title>
<input id="unlabelled"> <a href="data:,saved" download="a.txt">Save</a> <button onclick="throw new Error('on purpose')">Throw</button>
<script>
  var seen = [];
  onpointermove = (event) => event.buttons && seen.push(event.x);
  onkeydown = (event) => { if (event.ctrlKey && event.key === "y") seen.push("^y"); };
</script>`

// A witness keeps the failures that the test expects.
type witness struct {
	testing.TB
	failures string
}

func (w *witness) Errorf(format string, args ...any) { w.failures += fmt.Sprintf(format, args...) }

func TestBothBrowsersActAndFindFaults(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, faultyPage) }))
	defer server.Close()
	for name, browser := range map[string]func(testing.TB) *Page{"chromium": Chromium, "firefox": Firefox} {
		t.Run(name, func(t *testing.T) {
			w := &witness{TB: t}
			t.Cleanup(func() {
				if !t.Skipped() && !strings.Contains(w.failures, "on purpose") {
					t.Errorf("the page's error is not in %q", w.failures)
				}
			})
			p := browser(w)
			p.Open(server.URL)
			p.Click("button")
			p.Drag(Point{300, 300}, Point{320, 300})
			p.Click("input")
			p.Keys("ac" + kb.ArrowLeft + "B")
			p.Control("y")
			p.Until(`unlabelled.value === "aBc" && seen.join() === "320,^y" && innerWidth === 1280`)
			p.Click("a")
			if name, data := p.Download(".txt"); name != "a.txt" || string(data) != "saved" {
				t.Errorf("saved %s with %q", name, data)
			}
			p.Accessible()
			if os.Getenv("BATCH_AXE") != "" && !strings.Contains(w.failures, "label at #unlabelled") {
				t.Errorf("the missing label is not in %q", w.failures)
			}
		})
	}
}
