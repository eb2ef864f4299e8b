package compare

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/internal/fixture"
	"github.com/puzzlebatch/batch/pipeline/record"
)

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

func TestSweepsOfOneNameStayApart(t *testing.T) {
	const scenario = "model = 'life'\nwidth = 16\nheight = 16\nhistory = 1\nsweep.seed = [1, 2, 3]\n"
	page := read(t, report(t, on(sweepLog(t, scenario+"generations = 3"), sweepLog(t, scenario+"generations = 9"))), "#sweeps")
	page.sees("pictures", `[all(".sheet").map((sheet) => sheet.children.length), new Set(all(".sheet img").map((img) => img.src)).size]`, "3,3,6")
	page.sees("captions", `texts("figcaption").slice(0, 3)`, "seed=1,seed=2,seed=3")
	page.goTo("life")
	page.sees("jobs", `new Set(column(".results", "job")).size`, "6")
	page.goTo("histories")
	page.sees("the points of each line", `all("figure:first-child svg").map((plot) => [...plot.querySelectorAll("polyline")].map((line) => line.points.length)).join(" | ")`, "4,4,4 | 10,10,10")
}

func TestASweepOverWords(t *testing.T) {
	var cases, names []string
	for i := range 13 {
		names = append(names, fmt.Sprint("quite-a-long-word-", string(rune('a'+i))))
		cases = append(cases, fmt.Sprintf("{ name = '%s' }", names[i]))
	}
	const scenario = "model = 'life'\nwidth = 16\nheight = 16\ngenerations = 3\naverage_from = 1\nhistory = 1\nsweep.seed = [1, 2]\n"
	page := read(t, report(t, on(sweepLog(t, scenario+"cases = ["+strings.Join(cases, ", ")+"]"))), "")
	page.sees("with nothing to attend to, it opens on the plots", `texts("[aria-current]")`, "Sweeps")

	page.goTo("sweeps")
	page.sees("every label", `texts("figure:first-child text").filter((text) => text.startsWith("quite"))`, strings.Join(names, ","))
	page.sees("no line joins words", `all(".medians, .means").some((line) => line.getAttribute("d").includes("L"))`, "false")
	page.sees("cut or overprinted", clashes, "")
	page.sees("no mean of an average", `texts("main")[0].includes("mean average")`, "false")
	page.sees("too wide", tooWide, "")
	page.savedPlot(".charts button", `fill="white"`, "s.toml", "generations=3", "average_from=1", "2 seeds")

	page.goTo("histories")
	page.sees("cut or overprinted", clashes, "")
	page.savedPlot("figure:nth-child(2) button", "plot 2 of 2", "plot-2-of-2", "generations=3")
}

func TestCasesMakeAnAxisWithErrorBars(t *testing.T) {
	t.Parallel()
	const cases = "model = 'life'\ngenerations = 9\nsweep.seed = [1, 2, 3]\ncases = [{ name = 0 }, { name = 0.25, birth.2 = 1 }, { name = 1, birth.2 = 4 }]"
	page := read(t, report(t, on(fixture.Tree(t, map[string]string{"s.toml": cases}))), "#sweeps")
	page.sees("bars", `all(".errors")[0].getAttribute("d").match(/V/g).length`, "3")
	page.Run(`window.xs = [...all(".errors")[0].parentNode.querySelectorAll("circle")].map((dot) => dot.cx.baseVal.value)`)
	page.sees("the middle case", `((xs[1] - xs[0]) / (xs[2] - xs[0])).toFixed(2)`, "0.25")
	page.sees("means sort as numbers", `sortRows(["2.5 ± 1", "2.41 ± 1"].map((mean) => ({ cells: [mean] })), 0, 1)[0].cells`, "2.41 ± 1")
}
