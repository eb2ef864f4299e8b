package compare

import (
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"github.com/puzzlebatch/batch/pipeline/internal/browsertest"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

// A reader has a report open in a real browser.
type reader struct {
	*browsertest.Page
	t *testing.T
}

// read opens a report in Chromium, at a place such as "#people/ann".
func read(t *testing.T, r *Report, place string) reader {
	t.Helper()
	return readIn(t, browsertest.Chromium(t), r, place)
}

func readIn(t *testing.T, p *browsertest.Page, r *Report, place string) reader {
	t.Helper()
	path := filepath.Join(t.TempDir(), "report.html")
	if err := r.SaveHTML(path); err != nil {
		t.Fatal(err)
	}
	p.Open((&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String() + place)
	p.Run(`window.all = (selector) => [...document.querySelectorAll(selector)];
		window.texts = (selector) => all(selector).map((node) => node.textContent.trim());
		window.column = (table, name) => texts(table + " td[data-name='" + name + "']");`)
	return reader{p, t}
}

// sees compares a JavaScript expression, as text, with what it should come to.
func (r reader) sees(what, expression, want string) {
	r.t.Helper()
	if got := browsertest.Eval[string](r.Page, "String("+expression+")"); got != want {
		r.t.Errorf("%s:\ngot  %s\nwant %s", what, got, want)
	}
}

func (r reader) goTo(view string) {
	r.t.Helper()
	link := fmt.Sprintf("nav a[href='#%s']", view)
	r.Click(link)
	r.Until(fmt.Sprintf("document.querySelector(%q).ariaCurrent", link))
}

// sortBy clicks the heading of a column.
func (r reader) sortBy(table, name string) {
	r.t.Helper()
	at := browsertest.Eval[int](r.Page, fmt.Sprintf("texts(%q).indexOf(%q)", table+" th", name))
	r.Click(fmt.Sprintf("%s th:nth-child(%d) button", table, at+1))
}

// pasted is what the clipboard holds.
func (r reader) pasted() string {
	r.t.Helper()
	r.Run(`document.body.appendChild(html("textarea", {})).focus()`)
	r.Control("v")
	r.Until(`all("textarea")[0].value`)
	return browsertest.Eval[string](r.Page, `document.body.removeChild(all("textarea")[0]).value`)
}

// savedPlot saves the plot whose button matches a selector.
func (r reader) savedPlot(button string, wanted ...string) {
	r.t.Helper()
	r.Click(button)
	name, plot := r.Download(".svg")
	for _, want := range wanted {
		if !strings.Contains(name+string(plot), want) {
			r.t.Errorf("no %s in %s:\n%s", want, name, plot)
		}
	}
}

// clashes are the texts of plots that are cut off, or lie on another text or a button.
const clashes = `all(".charts figure").flatMap((figure) => {
	const frame = figure.firstChild.getBoundingClientRect();
	const boxes = [...figure.querySelectorAll("text, button")].map((node) => Object.assign(node.getBoundingClientRect(), { text: node.textContent }));
	const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom - 2 && b.top < a.bottom - 2;
	const cut = (a) => a.left < frame.left || a.right > frame.right + 1 || a.top < frame.top - 1 || a.bottom > frame.bottom + 1;
	return boxes.filter((a) => cut(a) || boxes.some((b) => meet(a, b))).map((a) => a.text);
})`

// tooWide are the page and the tables, if they must be scrolled sideways.
const tooWide = `all("html, .scroll").filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.parentElement?.className ?? "page")`
