package compare

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/puzzlebatch/batch/pipeline/internal/fixture"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// probe works the page as a reader would, and leaves what it saw in the title.
const probe = `<script>
  const go = (view) => { location.hash = view; showView(); };
  const seen = [document.title, document.querySelector(".counts").innerText, document.querySelector("main").innerText.includes("only 10,006 of the 20,006 rows")];
  go("seating");
  const results = document.querySelector(".results");
  const heading = [...results.querySelectorAll("th")].find((th) => th.textContent === "part1");
  heading.click();
  heading.click();
  seen.push(results.querySelector("output").value, results.querySelector("tbody tr").cells[heading.cellIndex].textContent > 9000);
  const filter = results.querySelector("input");
  filter.value = "ONERROR";
  filter.dispatchEvent(new Event("input"));
  seen.push(results.querySelectorAll("tbody tr").length, document.images.length, document.querySelectorAll(".charts rect").length > 0);
  go("people");
  seen.push(document.querySelectorAll("main tbody tr").length > 0);
  go("sweeps");
  seen.push(document.querySelectorAll(".sheet img").length, document.querySelectorAll(".charts circle").length > 0);
  document.title = seen.join(";");
</script>`

func TestPageInABrowser(t *testing.T) {
	cfg := on(hostileLog(t, 20_000), fixture.Tree(t, map[string]string{"s.toml": group["s.toml"]}))
	cfg.Pictures = t.TempDir()
	r := report(t, cfg)
	r.Title = "</title><b>"
	got := titleAfter(t, r, probe)
	if want := "<title>&lt;/title&gt;&lt;b&gt;;20,006 results 9 owners;true;1–100 of 10000;true;100;0;true;true;6;true</title>"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestCasesMakeAnAxisWithErrorBars(t *testing.T) {
	const cases = "model = 'life'\ngenerations = 9\nsweep.seed = [1, 2, 3]\ncases = [{ name = 0 }, { name = 0.25, birth.2 = 1 }, { name = 1, birth.2 = 4 }]"
	const look = `<script>location.hash = "sweeps"; showView();
		const bars = document.querySelector(".charts .errors");
		const [first, second, last] = [...bars.parentNode.querySelectorAll("circle")].map((dot) => dot.cx.baseVal.value);
		document.title = [bars.getAttribute("d").match(/V/g).length, ((second - first) / (last - first)).toFixed(2)].join(";");</script>`
	if got := titleAfter(t, report(t, on(fixture.Tree(t, map[string]string{"s.toml": cases}))), look); got != "<title>3;0.25</title>" {
		t.Errorf("got %s", got)
	}
}

func TestAFailedCellOpens(t *testing.T) {
	var log bytes.Buffer
	out := record.NewJSON(&log, record.Style{})
	out.Start(record.Start{})
	out.Check(&record.Check{
		Source: record.Source{Path: "a", Job: "a", Owner: "a"}, Solver: "<b>", Verdict: record.Wrong, Stdout: "</script><img src=x>\n8\n", Command: "again",
		Parts: [2]*record.CheckedPart{record.NewCheckedPart("7", "8", record.ByMajority)},
	})
	if err := out.Flush(); err != nil {
		t.Fatal(err)
	}
	const open = `<script>location.hash = "solvers"; showView();
		const cell = document.querySelector(".matrix details");
		const closed = cell.innerText;
		cell.firstChild.click();
		document.title = [closed, cell.innerText, document.images.length].join(";");</script>`
	want := "<title>wrong;wrong a Part 1: expected 7 (majority), got 8 Printed: &lt;/script&gt;&lt;img src=x&gt; 8 To repeat it: again;0</title>"
	if got := titleAfter(t, report(t, on(saved(t, log.String()))), open); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

// titleAfter opens the report's page with a script added.
func titleAfter(t *testing.T, r *Report, probe string, flags ...string) string {
	t.Helper()
	browser, err := exec.LookPath("chromium")
	if err != nil || testing.Short() {
		t.Skip("needs chromium, and time")
	}
	var page bytes.Buffer
	if err := r.WriteHTML(&page); err != nil {
		t.Fatal(err)
	}
	// Not t.TempDir: the browser's children may still write here as the test ends.
	profile, err := os.MkdirTemp("", "browser") //nolint:usetesting // see above
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(profile)
	path := filepath.Join(fixture.Tree(t, map[string]string{"page.html": page.String() + probe}), "page.html")
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--user-data-dir=" + profile, "--virtual-time-budget=5000", "--dump-dom", "file://" + path,
	}
	args = append(args, flags...)
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // it will not start as root otherwise
	}
	dom, err := exec.CommandContext(t.Context(), browser, args...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(strings.Fields(string(regexp.MustCompile(`(?s)<title>.*?</title>`).Find(dom))), " ")
}
