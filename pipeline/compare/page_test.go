package compare

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/internal/fixture"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A sight is an expression in JavaScript, and what it should come to as text.
type sight struct{ name, look, want string }

// expectSights takes them in order, in one browser, since that is slow to start.
func expectSights(t *testing.T, r *Report, sights []sight, flags ...string) {
	t.Helper()
	const helpers = `<script type="module">
		const go = (view) => { location.hash = view; showView(); };
		const all = (selector) => [...document.querySelectorAll(selector)];
		const texts = (selector) => all(selector).map((node) => node.textContent.trim());
		const column = (table, name) => texts(table + " td[data-name='" + name + "']");
		const seen = [];`
	var looks strings.Builder
	for _, s := range sights {
		fmt.Fprintf(&looks, "try { seen.push(String((%s))); } catch (error) { seen.push(error); }\n", s.look)
	}
	title := titleAfter(t, r, helpers+looks.String()+`document.title = "|" + seen.join("|") + "|";</script>`, flags...)
	seen := strings.Split(title, "|")
	if len(seen) != len(sights)+2 {
		t.Fatalf("the script did not end: %s", title)
	}
	for i, s := range sights {
		if got := seen[i+1]; got != s.want {
			t.Errorf("%s:\ngot  %s\nwant %s", s.name, got, s.want)
		}
	}
}

// crowd has 150 people with 5 inputs between them. Zoe has no input, and two solvers, of which one fails once.
func crowd() (runs []*record.Check) {
	for i := range 150 {
		for _, solver := range []string{"half", "p1", "zoe.go", "zoe.py"} {
			c := solverRun(solver, fmt.Sprint("p", i), record.Pass)
			c.Digest, c.Kind, c.Builtin = record.HashOf([]byte{byte(i % 5)}), "seating", time.Microsecond
			right := record.NewCheckedPart("1", "1", record.ByMajority)
			c.Parts = [2]*record.CheckedPart{right, right}
			switch {
			case solver == "half":
				c.Parts[1], c.Elapsed = nil, c.Elapsed/2
			case solver == "zoe.py" && i == 77:
				c.Verdict, c.Warnings, c.Command = record.Crash, "It is odd.", "batch check -- p77"
				shrunk := solverRun(solver, "small.txt", record.Crash)
				shrunk.Shrunk = c.Path
				runs = append(runs, shrunk)
			}
			runs = append(runs, c)
		}
	}
	return runs
}

func TestPageOfSolversOnAPhone(t *testing.T) {
	r := report(t, on(checkLog(t, crowd()...)))
	r.source.Runs[0].Dir = "/home/zoe/advent"
	expectSights(t, r, []sight{
		{"a link names a person", `go("people/p149"), person.value`, "p149"},
		{"who shares an input", `column(".shared", "people")[0].split(", ").length`, "29"},
		{"picking makes a link", `person.value = "zoe", person.onchange(), showView(), location.hash`, "#people/zoe"},
		{"all of a person's solvers", `column(".solvers", "solver")`, "zoe.go,zoe.py"},
		{"the input of a failure", `column(".failures", "input")`, "p77"},
		{"failures come first", `go("solvers"), [texts("h2")[0], column(".matrix", "solver")[0]]`, "Failures,zoe.py"},
		{"warning and shrunk input", `[column(".failures", "warning"), column(".failures", "shrunk input")]`, "It is odd.,small.txt"},
		{"the folder", `texts("p:has(+ .failures)")`, "Run a command in the folder advent."},
		{"copying", `navigator.clipboard.writeText = (text) => { window.copied = text; }, all(".copy")[0].click(), copied`, "batch check -- p77"},
		{"ranks", `column(".solvers", "solver").map((name, i) => name + column(".solvers", "rank")[i])`, "(built in),p11,zoe.go2,half,zoe.py"},
		{"the clock", `texts(".ranking")`, "Ranked by wall time (wall ms). half solves fewer parts, and has no rank."},
		{"sorting is in reach", `[getComputedStyle(all("tbody tr")[0]).display, all(".solvers th button").every((b) => b.checkVisibility())]`, "flex,true"},
		{"sorting", `all(".solvers th").find((th) => th.textContent === "solver").click(), column(".solvers", "solver")[1]`, "half"},
	}, "--window-size=390,800")
}

// sweepLog is of a file s.toml, with its pictures under the same paths as any other's.
func sweepLog(t *testing.T, scenario string) string {
	t.Helper()
	dir := fixture.Tree(t, map[string]string{"s.toml": scenario})
	t.Chdir(dir)
	log, err := os.Create("log")
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	cfg := on("s.toml")
	cfg.Pictures = "pictures"
	if _, err := pipeline.Write(t.Context(), cfg, record.NewJSON(log, record.Style{})); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(dir, "log")
}

func TestPageOfSweeps(t *testing.T) {
	var cases, names []string
	for i := range 13 {
		names = append(names, fmt.Sprint("quite-a-long-word-", string(rune('a'+i))))
		cases = append(cases, fmt.Sprintf("{ name = '%s' }", names[i]))
	}
	scenario := "model = 'life'\nhistory = 1\nsweep.seed = [1, 2]\ncases = [" + strings.Join(cases, ", ") + "]\n"
	r := report(t, on(sweepLog(t, scenario+"generations = 3"), sweepLog(t, scenario+"generations = 9")))
	const clashes = `all(".charts svg").flatMap((chart) => {
		const frame = chart.getBoundingClientRect();
		const boxes = [...chart.querySelectorAll("text")].map((text) => text.getBoundingClientRect());
		const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom - 1 && b.top < a.bottom - 1;
		return boxes.filter((a) => a.right > frame.right || a.bottom > frame.bottom || boxes.some((b) => meet(a, b)));
	}).length`
	const save = `HTMLAnchorElement.prototype.click = function () { window.saved = decodeURIComponent(this.href); }, all(".charts button")[0].click()`
	expectSights(t, r, []sight{
		{"each its own pictures", `go("sweeps"), [all(".sheet").map((sheet) => sheet.children.length), new Set(all(".sheet figure:first-child img").map((img) => img.src)).size]`, "26,26,2"},
		{"every label", `texts(".charts figure:first-child text").filter((text) => text.startsWith("quite")).slice(0, 13)`, strings.Join(names, ",")},
		{"no text is cut or overprinted", clashes, "0"},
		{"no mean of an average", `texts("main")[0].includes("mean average")`, "false"},
		{"tables fit", `[all(".scroll").length, all(".scroll").every((box) => box.scrollWidth <= box.clientWidth)]`, "4,true"},
		{"a saved plot", save + `, [/<rect[^>]*fill="white"/.test(saved), /generations=[39]/.test(saved)]`, "true,true"},
		{"each its own histories", `go("histories"), data.histories.filter((h) => h.figure === "population").map((h) => h.lines.length)`, "26,26"},
		{"one of several", `texts(".charts text").includes("population (plot 2 of 2)")`, "true"},
	}, "--window-size=1280,800")
}

func TestALongListOpensToTheWhole(t *testing.T) {
	files := map[string]string{}
	for i := range 20 {
		files[fmt.Sprintf("p%d/input.txt", i)] = "LL\nLL\n"
	}
	expectSights(t, report(t, on(fixture.Tree(t, files))), []sight{
		{"the list", `go("seating"), texts(".same-input pre")[0].split(", ").length`, "20"},
		{"the last person", `go("people/p19"), column(".shared", "people")[0].split(", ").length`, "19"},
	})
}
