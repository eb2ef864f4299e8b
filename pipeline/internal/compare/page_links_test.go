package compare

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/puzzlebatch/batch/pipeline/record"
)

func TestALinkFindsItsOwnOrSaysThatThereIsNone(t *testing.T) {
	t.Parallel()
	runs := crowd(20, "Bob", "ann")
	runs[0].Puzzle = "2019/3"
	page := read(t, report(t, on(checkLog(t, runs...))), "#people/bob")
	picked := func(name string) { t.Helper(); page.Until(`all("select")[0]?.value === "` + name + `"`) }
	picked("Bob")
	page.sees("one alphabet", `texts("select option").slice(0, 3)`, "ann,Bob,p0")
	page.sees("nobody shares", `texts("main")[0].includes("Nobody.")`, "true")

	page.Click("[list]")
	page.Keys("p" + kb.Enter)
	page.Until(`all("[list]")[0].validationMessage.includes("p0, p1")`)
	page.Keys("17" + kb.Enter)
	picked("p17")
	page.goTo("summary")
	page.sees("a name is counted for each of its puzzles", `texts(".counts div").find((text) => text.includes("solver")).replace(/\D/g, "")`, "3")
	page.goTo("people")
	picked("p17")
	page.sees("the address says who is shown", `location.hash`, "#people/p17")

	page.Run(`location.hash = "solvers/2019/03"`)
	picked("2019/3")
	for _, link := range []string{"people/bobby", "solvers/2019/4", "nowhere"} {
		page.Run(`location.hash = "` + link + `"`)
		page.Until(`texts(".warning")[0]?.includes("` + link[len(link)-4:] + `") && all(".matrix").length === 0`)
	}
}

func TestAHiddenFailureSaysWhichPart(t *testing.T) {
	t.Parallel()
	runs := crowd(2, "ann")
	for _, c := range runs {
		c.Verdict, c.ExitCode, c.Command, c.Parts[1] = record.Wrong, new(0), "batch check", checkedPart("4821", "4822", record.ByExpected)
	}
	r, err := Open(t.Context(), on(checkLog(t, runs...)), Options{HideAnswers: true})
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	page := read(t, r, "")
	page.sees("why", `all(".failures pre")[0].textContent.split("\n")[1]`, "part 2 is wrong; exit status 0")

	page.Resize(390, 800)
	page.sees("large enough to tap", `all(".copy").every((button) => button.offsetHeight >= 24)`, "true")
	page.Click(".failures tr:first-child .copy")
	page.Click(".failures tr:last-child .copy")
	page.Until(`texts(".copy").join() === "Copy,Copied"`)
}

func TestAWideSweepHasALogarithmicAxis(t *testing.T) {
	const scenario = "model = 'life'\nwidth = 16\nheight = 16\ngenerations = 3\nsweep.birth.2 = [0, 0.001, 0.01, 0.1, 3, 4, 6, 10, 20]\nsweep.density = [0.2, 0.4]"
	page := read(t, report(t, on(sweepLog(t, scenario))), "#sweeps")
	const gaps = `[...all("figure g")[0].querySelectorAll("circle")].map((dot, i, dots) => dot.cx.baseVal.value - (dots[i - 1]?.cx.baseVal.value ?? 0))`
	page.sees("points apart", gaps+`.filter((gap) => gap > 5).length`, "9")
	page.sees("cut or overprinted", clashes, "")
	page.Run(`all("select")[0].focus()`)
	page.Keys("d")
	page.Until(gaps + `.length === 2 && texts("figure:first-child text").includes("density")`)

	page.Run(`data.sweeps[0].combinations.forEach((c) => (c.count = 6)); showView()`)
	page.Until(`texts("figure text").includes("only one of 6 seeds has this figure")`)
}
