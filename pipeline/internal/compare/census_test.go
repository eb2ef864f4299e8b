package compare

import (
	"bytes"
	"strings"
	"testing"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// searchLog is of three jobs that add up, one of another density, and one that repeats a seed.
func searchLog(t *testing.T) string {
	t.Helper()
	var log bytes.Buffer
	out := record.NewJSON(&log, record.Style{})
	out.Start(record.Start{})
	search := func(file string, seed int, density float64, r record.Result) {
		r.Source = record.Source{Path: "in/" + file, Job: file + "#seed=" + record.Int("", seed).Value, Kind: "life"}
		r.Status = record.OK
		r.Params = record.Params{
			record.Text("rule", "B3/S23"), record.Int("width", 16), record.Int("height", 16),
			record.Int("seed", seed), record.Float("density", density), record.Text("symmetry", "C1"),
		}
		out.Result(&r)
	}
	search("a.toml", 1, 0.5, record.Result{Soups: 5, Census: record.Census{"xs4_33": 1000}})
	search("b.toml", 1, 0.5, record.Result{
		Soups: 10, Census: record.Census{"xs4_33": 7, "xq4_153": 2}, Samples: map[string][]int64{"xs4_33": {4, 5}, "xq4_153": {0}},
		Longest: []record.Lifespan{{Soup: 3, Generations: 900}},
	})
	search("b.toml", 2, 0.5, record.Result{
		Soups: 10, Census: record.Census{"xs4_33": 4, "<img src=x>": 3}, Longest: []record.Lifespan{{Soup: 8, Generations: 901}}, Unsettled: []int64{6},
	})
	search("it's.toml", 3, 0.5, record.Result{Soups: 10, Census: record.Census{"xp2_7": 1}, Samples: map[string][]int64{"xp2_7": {9}}})
	search("c.toml", 1, 0.25, record.Result{Soups: 1, Census: record.Census{"xs4_33": 2}})
	out.Summary(record.Summary{Complete: true})
	if err := out.Flush(); err != nil {
		t.Fatal(err)
	}
	return saved(t, log.String())
}

func TestCensusAddsUpLikeSoupsOnce(t *testing.T) {
	r := report(t, on(searchLog(t)))
	r.opts.Tidy = true
	var out strings.Builder
	for _, section := range []string{"census", "longest"} {
		if err := r.Write(&out, "csv", section); err != nil {
			t.Fatal(err)
		}
	}
	const want = `rule,symmetry,width,height,density,soups,count,name,job,soup,apgcode
B3/S23,C1,16,16,0.25,1,2,block,,,xs4_33
B3/S23,C1,16,16,0.5,30,11,block,b.toml#seed=1,4,xs4_33
B3/S23,C1,16,16,0.5,30,3,,,,<img src=x>
B3/S23,C1,16,16,0.5,30,2,glider,b.toml#seed=1,0,xq4_153
B3/S23,C1,16,16,0.5,30,1,blinker,it's.toml#seed=3,9,xp2_7
rule,symmetry,width,height,density,soups,outcome,lifespan,job,soup
B3/S23,C1,16,16,0.5,30,settled,901,b.toml#seed=2,8
B3/S23,C1,16,16,0.5,30,settled,900,b.toml#seed=1,3
B3/S23,C1,16,16,0.5,30,unsettled,,b.toml#seed=2,6
`
	if out.String() != want {
		t.Errorf("got\n%s\nwant\n%s", &out, want)
	}
	if len(r.Warnings) != 1 || !strings.Contains(r.Warnings[0], "a.toml#seed=1") {
		t.Errorf("warnings: %q", r.Warnings)
	}
}

func TestGalleryInABrowser(t *testing.T) {
	t.Parallel()
	page := read(t, report(t, on(searchLog(t))), "")
	page.sees("unsettled soups need attention", `texts(".unsettled code")`, "batch render 'in/b.toml#seed=2' --soup 6 -o soup.rle")
	page.goTo("census")
	page.Run(`window.cards = [...all(".cards").find((cards) => cards.children.length > 1).children]`)
	page.sees("cells", `cards.map((card) => (card.querySelector("path")?.getAttribute("d") ?? "").split("M").length - 1)`, "3,5,0,4")
	page.sees("a command", `cards[0].querySelector(".command").textContent`, `batch render 'in/it'\''s.toml#seed=3' --soup 9 -o soup.rle`)
	page.sees("lives", `all("tbody tr").length`, "3")
	page.sees("no name is markup", `document.images.length`, "0")
}
