package compare

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/puzzlebatch/batch/pipeline/internal/browsertest"
	"github.com/puzzlebatch/batch/pipeline/internal/fixture"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// everyView is a small report that has them all.
func everyView(t *testing.T) *Report {
	t.Helper()
	runs := crowd(3, "ann", "zoe.go", "zoe.py")
	runs[len(runs)-1].Verdict, runs[len(runs)-1].Command = record.Crash, "batch check --solver 'a b' -- p2"
	runs[0].Verdict = record.Unconfirmed
	runs[3].Puzzle = "2020/12"
	rooms := fixture.Tree(t, map[string]string{"p0/input.txt": "LL\nLL\n", "p1/input.txt": "LL\nLL\n", "p2/input.txt": "LLL\nLLL\nLLL\nL.L\n"})
	sweep := sweepLog(t, "model = 'life'\nwidth = 8\nheight = 8\ngenerations = 3\nhistory = 1\nsweep.seed = [1, 2]\nsweep.density = [0.3, 0.6]")
	return report(t, on(checkLog(t, runs...), rooms, sweep, searchLog(t)))
}

func TestMainPathsInEachBrowser(t *testing.T) {
	r := everyView(t)
	browsertest.InEach(t, func(t *testing.T, p *browsertest.Page) {
		t.Helper()
		page := readIn(t, p, r, "#solvers/2020/12")
		page.sees("a link names a puzzle", `column(".solvers", "solver")`, "(built in),ann")

		page.goTo("people")
		page.Run(`all("select")[0].focus()`)
		page.Keys(kb.End)
		page.Until(`location.hash === "#people/zoe" && all(".failures").length`)
		page.Click(".failures summary")
		page.Until(`all(".failures pre")[0].checkVisibility()`)
		page.Click(".copy")
		page.Until(`texts(".copy")[0] === "Copied"`)
		if got := page.pasted(); got != "batch check --solver 'a b' -- p2" {
			t.Errorf("copied %q", got)
		}

		page.goTo("sweeps")
		page.sees("cut or overprinted", clashes, "")
		page.savedPlot(".charts button", `fill="white"`, "generations=3")
		page.Run(`history.back()`)
		page.Until(`all("select")[0]?.value === "zoe"`)

		page.Resize(390, 800)
		page.goTo("seating")
		page.sortBy(".results", "owner")
		page.sortBy(".results", "owner")
		page.sees("sorted on a phone", `column(".results", "owner")`, "p2,p1,p0")
		page.sees("too wide", tooWide, "")
	})
}

func TestEveryViewIsAccessibleAndFits(t *testing.T) {
	page := read(t, everyView(t), "")
	views := browsertest.Eval[[]string](page.Page, `all("nav a").map((link) => link.hash.slice(1))`)
	if got := fmt.Sprint(views); got != "[summary census people life seating days sweeps histories solvers standings]" {
		t.Errorf("the views are %s", got)
	}
	for _, width := range []int{1280, 390} {
		page.Resize(width, 800)
		for _, view := range views {
			page.goTo(view)
			page.sees(fmt.Sprint(view, " is wider than ", width), tooWide, "")
			if width == 1280 {
				page.Accessible()
			}
		}
	}
}

func TestALargeReportOfHostileNames(t *testing.T) {
	t.Parallel()
	r := report(t, on(hostileLog(t, 20_000)))
	r.Title = "</title><b>"
	page := read(t, r, "")
	page.sees("the title", `document.title`, "</title><b>")
	page.sees("the counts", `texts(".counts div")`, "20,000results,9owners")
	page.sees("what is left out", `texts("main")[0].includes("only 10,000 of the 20,000 rows")`, "true")

	page.goTo("seating")
	page.sortBy(".results", "part1")
	page.sortBy(".results", "part1")
	page.sees("all rows are sorted", `[texts(".results output"), column(".results", "part1")[0] > 19900]`, "1–100 of 10000,true")
	page.Click(".results input")
	page.Keys("ONERR")
	page.sees("filtered", `[new Set(column(".results", "owner")).size, column(".results", "owner").length]`, "1,100")
	page.sees("no name is markup", `document.images.length`, "0")
	page.sees("histograms", `all(".charts rect").length > 0`, "true")
}

func TestALongListOpensToTheWhole(t *testing.T) {
	t.Parallel()
	files := map[string]string{}
	for i := range 150 {
		files[fmt.Sprintf("p%d/input.txt", i)] = "LL\nLL\n"
	}
	page := read(t, report(t, on(fixture.Tree(t, files))), "#people/p149")
	page.sees("the last person", `column(".shared", "people")[0].split(", ").length`, "149")
	page.goTo("seating")
	page.Click(".same-input summary")
	page.sees("the list", `all(".same-input pre")[0].innerText.split(", ").length`, "150")
}
