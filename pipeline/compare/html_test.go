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
const probe = `<script>addEventListener("load", () => {
  const results = document.getElementById("results");
  const seen = [document.title, results.querySelector("output").value, results.querySelectorAll("tbody tr").length];
  const heading = [...results.querySelectorAll("th")].find((th) => th.textContent === "part1");
  heading.click();
  heading.click();
  seen.push(results.querySelector("tbody tr").cells[heading.cellIndex].textContent);
  const filter = results.querySelector("input");
  const type = (text) => { filter.value = text; filter.dispatchEvent(new Event("input")); return results.querySelector("output").value; };
  seen.push(type("ONERROR"), document.images.length, type("s.toml"), document.images.length);
  seen.push(document.querySelectorAll("#histograms rect").length > 0, document.querySelectorAll("#plots circle").length);
  document.images[0].onload = () => { document.title = [...seen, document.images[0].naturalWidth > 0].join(";"); };
});</script>`

func TestPageInABrowser(t *testing.T) {
	cfg := on(hostileLog(t, 20_000), fixture.Tree(t, map[string]string{"s.toml": group["s.toml"]}))
	cfg.Pictures = t.TempDir()
	got := titleAfter(t, report(t, cfg), probe)
	if want := "<title>Results side by side;1–100 of 20006;100;19999;1–100 of 2222;0;1–6 of 6;6;true;4;true</title>"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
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
	const open = `<script>const cell = document.querySelector("#matrix details");
		const closed = cell.innerText;
		cell.firstChild.click();
		document.title = [closed, cell.innerText, document.images.length].join(";");</script>`
	want := "<title>wrong;wrong a Part 1: expected 7 (majority), got 8 Printed: &lt;/script&gt;&lt;img src=x&gt; 8 To repeat it: again;0</title>"
	if got := titleAfter(t, report(t, on(saved(t, log.String()))), open); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

// titleAfter opens the report's page with a script added.
func titleAfter(t *testing.T, r *Report, probe string) string {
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
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // it will not start as root otherwise
	}
	dom, err := exec.CommandContext(t.Context(), browser, args...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(strings.Fields(string(regexp.MustCompile(`(?s)<title>.*?</title>`).Find(dom))), " ")
}
