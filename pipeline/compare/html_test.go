package compare

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/puzzlebatch/batch/pipeline/internal/fixture"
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
	browser, err := exec.LookPath("chromium")
	if err != nil || testing.Short() {
		t.Skip("needs chromium, and time")
	}
	cfg := on(hostileLog(t, 20_000), fixture.Tree(t, map[string]string{"s.toml": group["s.toml"]}))
	cfg.Pictures = t.TempDir()
	var page bytes.Buffer
	if err := report(t, cfg).WriteHTML(&page); err != nil {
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
	got := string(regexp.MustCompile(`<title>.*?</title>`).Find(dom))
	if want := "<title>Results side by side;1–100 of 20006;100;19999;1–100 of 2222;0;1–6 of 6;6;true;4;true</title>"; err != nil || got != want {
		t.Errorf("got  %s, %v\nwant %s", got, err, want)
	}
}
