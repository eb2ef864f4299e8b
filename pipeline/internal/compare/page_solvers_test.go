package compare

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/puzzlebatch/batch/pipeline/internal/fixture"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// crowd has people p0, p1 and so on, with five inputs between them. Each solver passes on each input.
func crowd(people int, solvers ...string) (runs []*record.Check) {
	for i := range people {
		for _, solver := range solvers {
			c := solverRun(solver, fmt.Sprint("p", i), record.Pass)
			c.Person, _, _ = strings.Cut(solver, ".")
			c.Digest, c.Kind, c.Builtin = record.HashOf([]byte{byte(i % 5)}), "seating", time.Microsecond
			right := checkedPart("1", "1", record.ByMajority)
			c.Parts = [2]*record.CheckedPart{right, right}
			runs = append(runs, c)
		}
	}
	return runs
}

func TestEveryoneInALogOfCheckIsFound(t *testing.T) {
	t.Parallel()
	runs := crowd(150, "p1", "zoe.go", "zoe.py")
	runs[3*77+2].Verdict = record.Crash
	otherDay := solverRun("p1", "other", record.Pass)
	otherDay.Puzzle, otherDay.Digest = "2020/12", runs[len(runs)-1].Digest
	page := read(t, report(t, on(checkLog(t, append(runs, otherDay)...))), "#people/p149")
	page.sees("everyone", `[all("select option").length, all("select")[0].value]`, "152,p149")
	page.sees("who shares an input", `column(".shared", "people").map((names) => names.split(", ").length)`, "29")

	page.Run(`location.hash = "people/p77"`)
	page.Until(`all("select")[0].value === "p77"`)
	page.sees("a failure on their input comes first", `column(".matrix", "solver")[0]`, "zoe.py")

	page.Click("select")
	page.Keys("z\r")
	page.Until(`location.hash === "#people/zoe" && all(".failures").length`)
	page.sees("the solvers of someone without an input", `column(".solvers", "solver")`, "zoe.go,zoe.py")
	page.sees("the input of a failure", `column(".failures", "input")`, "p77")
}

// An older log has no persons. It calls solvers by their paths if their extensions do not tell them apart.
func TestSolversInOneLanguageAreOnePersons(t *testing.T) {
	t.Parallel()
	runs := crowd(2, "people/p1/day11.py", "people/p1/day11_fast.py", "p1.go", "p0")
	for _, c := range runs {
		c.Person = ""
	}
	log, err := os.ReadFile(checkLog(t, runs...))
	if err != nil {
		t.Fatal(err)
	}
	page := read(t, report(t, on(saved(t, strings.Replace(string(log), `,"revision":1`, "", 1)))), "#people/p1")
	page.sees("people", `texts("option")`, "p0,p1")
	page.sees("their solvers", `column(".solvers", "solver").length`, "3")
}

func TestLikeIsRankedWithLike(t *testing.T) {
	t.Parallel()
	runs := crowd(2, "ann", "bo", "half", "first", "late")
	for _, c := range runs {
		switch c.Solver {
		case "ann":
			c.PeakBytes = 2 << 20
		case "bo":
			c.PeakBytes = 900 << 10
		case "half":
			c.Parts[1], c.Elapsed = nil, c.Elapsed/2
		case "first":
			c.Part, c.Parts[1], c.Reported = 1, nil, new(time.Microsecond)
		case "late":
			c.Part, c.Verdict = 2, record.TimedOut
		}
	}
	page := read(t, report(t, on(checkLog(t, runs...))), "#solvers")
	page.sees("ranks", `all(".solvers").map((board) => [...board.querySelectorAll("[data-name=rank], [data-name=solver]")].map((td) => td.textContent).join("")).join(" | ")`,
		"(built in)1ann2bohalf | (built in)1first | (built in)late")
	page.sees("by what", `texts(".ranking").join(" | ")`, "Ranked by the median wall time (wall ms). half solves fewer parts, and has no rank."+
		" | Ranked by the median of the solvers' own clocks (own ms). | No solver is ranked: a rank needs a timed pass and no failure.")
	page.sortBy(".solvers", "memory")
	page.sees("sizes sort by their units", `column(".solvers", "memory").slice(0, 2)`, "900 KiB,2.0 MiB")
}

func TestEachCommandNamesItsFolder(t *testing.T) {
	t.Parallel()
	var logs []string
	for _, person := range []string{"ann", "bo"} {
		c := solverRun(person, "input", record.Crash)
		c.Command = "batch check -- input"
		logs = append(logs, logFrom(t, "/home/"+person+"/advent", c))
	}
	read(t, report(t, on(logs...)), "").sees("folders", `column(".failures", "folder")`, "ann/advent,bo/advent")
	read(t, report(t, on(logs[0])), "").sees("one folder", `column(".failures", "folder")`, "advent")
}

func shrunkFrom(failure *record.Check, name, content string) *record.Check {
	shrunk := solverRun(failure.Solver, name, failure.Verdict)
	shrunk.Shrunk, shrunk.Digest = failure.Path, record.HashOf([]byte(content))
	return shrunk
}

func TestOneFailureInALargeMatrix(t *testing.T) {
	t.Parallel()
	var solvers []string
	for i := range 25 {
		solvers = append(solvers, fmt.Sprint("solver-", i))
	}
	runs := crowd(60, solvers...)
	runs[0].Verdict = record.Unconfirmed
	failure := runs[len(runs)-1]
	failure.Verdict, failure.Warnings, failure.Stdout, failure.Command = record.Wrong, []string{"It is odd."}, "</script><img src=x>\n8\n", "again"
	failure.Parts[0] = checkedPart("7", "8", record.ByMajority)
	failure.Parts[1], failure.Reason = nil, "part 1: got 8, the majority has 7"
	dir := fixture.Tree(t, map[string]string{"small.txt": "L.L\nLLL\n"})
	page := read(t, report(t, on(logFrom(t, dir, append(runs, shrunkFrom(failure, "small.txt", "L.L\nLLL"))...))), "#solvers")

	page.sees("failures come first", `[texts("h2")[0], column(".matrix", "solver")[0]]`, "Failures,solver-24")
	page.sees("the warning", `column(".failures", "warning")`, "It is odd.")
	page.sees("the shrunk input", `texts("[data-name='shrunk input'] :is(summary, pre)")`, "small.txt,L.L\nLLL")
	page.sees("too wide", tooWide, "")
	page.sees("only a failure has a cross", `all(".matrix summary").map((cell) => getComputedStyle(cell, "::before").content)`, `"✗","?"`)
	page.Click(".matrix summary")
	page.sees("the opened cell", `all(".matrix pre")[0].innerText`,
		"p59\npart 1: got 8, the majority has 7\nPrinted:\n</script><img src=x>\n8\nTo repeat it:\nagain")

	page.Resize(390, 800)
	page.sees("a phone shows only what has not passed", `all(".matrix td").filter((td) => td.checkVisibility()).length`, "27")
}

func TestManyFailuresLeaveTheLeaderboardInView(t *testing.T) {
	t.Parallel()
	runs := crowd(60, "ann", "broken", "worse")
	for _, c := range runs {
		if c.Solver != "ann" {
			c.Verdict = record.Crash
		}
	}
	page := read(t, report(t, on(checkLog(t, runs...))), "#solvers")
	page.sees("in view", `all(".solvers")[0].getBoundingClientRect().top < innerHeight`, "true")
	page.sees("each solver is on the first page", `column(".failures", "solver").slice(0, 3)`, "broken,worse,broken")
	page.Click(".failures .controls button:last-of-type")
	page.sees("the next failures", `texts(".failures output")`, "11–20 of 120")
}

func TestTheSummarySaysWhatWasNotJudged(t *testing.T) {
	t.Parallel()
	runs := crowd(3, "ann")
	runs[0].Verdict, runs[1].Verdict, runs[2].Verdict = record.Unconfirmed, record.Unconfirmed, record.Unavailable
	read(t, report(t, on(checkLog(t, runs...))), "").sees("notes", `texts(".warning").join(" | ")`,
		"2 runs unconfirmed: no right answer is known, and there are too few votes. | 1 run unavailable: a program that the solver needs is not installed.")
}

func TestOnlyTheShrunkInputItselfIsShown(t *testing.T) {
	dir := fixture.Tree(t, map[string]string{"small.txt": "LLL.L\n", "diary.txt": "Dear diary\n"})
	for _, c := range []struct {
		file, text string
		hide, want bool
	}{
		{"small.txt", "LLL.L", false, true},
		{"small.txt", "LLL.L", true, false},
		{"diary.txt", "Dear diary", false, false},
	} {
		failure := solverRun("ann", "input", record.Wrong)
		log := logFrom(t, dir, failure, shrunkFrom(failure, filepath.Join(dir, c.file), "LLL.L"))
		r, err := Open(t.Context(), on(log), Options{HideAnswers: c.hide})
		if err != nil {
			t.Fatal(err)
		}
		var page strings.Builder
		if err := r.WriteHTML(&page); err != nil || strings.Contains(page.String(), c.text) != c.want {
			t.Errorf("%+v: the page has it otherwise, or %v", c, err)
		}
		r.Close()
	}
}
