//go:build linux

package main

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// pageOf returns the data of a log's page.
func pageOf(t *testing.T, dir, log string) string {
	t.Helper()
	shell(t, dir, "batch compare --html page.html "+log)
	return regexp.MustCompile(`(?s)id="data"[^>]*>(.*?)</script>`).FindStringSubmatch(readFile(t, filepath.Join(dir, "page.html")))[1]
}

func TestTheReportsCommandGivesEachVerdictAgain(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	solvers := strings.Join([]string{
		"inputs = 'day{day}.txt'",
		"name = 'wrong'\nday = 1\nrun = 'echo 4'", "name = 'crash'\nday = 1\nrun = 'exit 3'", "name = 'unclear'\nday = 1\nrun = 'seq 7'",
		"name = 'timeout'\nday = 1\nrun = 'sleep 9'\ntimeout = '50ms'", "name = 'unbuilt'\nday = 1\nbuild = 'false'\nrun = 'true'",
		"name = 'out-of-memory'\nday = 1\nrun = 'head -c 200M /dev/zero | sort'\nmemory = '20MiB'",
		"name = 'unavailable'\nday = 1\nrun = 'echo 5'\nneeds = 'sh'",
		"name = 'disputed by a rival'\nday = 2\nrun = 'echo 6'", "name = 'disputed too'\nday = 2\nrun = 'echo 7'",
		"name = 'disputed by the baseline'\nday = 3\nrun = 'echo 8'",
	}, "\n[[solver]]\n")
	check := "batch check --solvers " + filepath.Join(dir, "s.toml")
	overwrite(t, filepath.Join(dir, "s.toml"), solvers)
	shell(t, dir, "for day in 1 2 3; do echo $day > day$day.txt; done; echo 5 > day1.refout; "+check+" -o before")
	overwrite(t, filepath.Join(dir, "s.toml"), strings.NewReplacer("echo 8", "echo 9", "'sh'", "'no-such-tool'").Replace(solvers))
	shell(t, dir, check+" --baseline before -o now")

	data := pageOf(t, dir, "now")
	if strings.Contains(data, dir) {
		t.Error("the page has the sender's folders")
	}
	var page struct {
		Tables []struct {
			ID     string
			Header []string
			Rows   []struct{ Cells []string }
		}
	}
	if err := json.Unmarshal([]byte(data), &page); err != nil {
		t.Fatal(err)
	}
	failures := page.Tables[len(page.Tables)-1]
	if len(failures.Rows) != strings.Count(solvers, "[[solver]]") {
		t.Errorf("the table %s has %v", failures.ID, failures.Rows)
	}
	for _, row := range failures.Rows {
		cell := func(name string) string { return row.Cells[slices.Index(failures.Header, name)] }
		out, _ := shell(t, dir, cell("command"))
		if got := verdictsIn(t, out)[cell("solver")+" on "+cell("input")].Verdict; got == "" || got != cell("verdict") || !strings.HasPrefix(cell("solver"), got) {
			t.Errorf("%s is %s, but %s gives %q", cell("solver"), cell("verdict"), cell("command"), got)
		}
	}
}

func TestASoupsCommandWorksOrSaysWhyNot(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	shell(t, dir, `mkdir a; printf "model = 'life'\nsoups = 3\n" > a/s.toml; batch "$PWD/a/s.toml" -o log`)
	command := regexp.MustCompile(`batch render [^"]*`).FindString(pageOf(t, dir, "log"))
	if out, status := shell(t, dir, command); status != 0 || strings.Contains(command, dir) {
		t.Errorf("%s: %s", command, out)
	}
	if out, status := shell(t, dir, "echo 'seed = 9' >> a/s.toml; "+command); status == 0 || !strings.Contains(out, "has changed") {
		t.Errorf("after a change, %s: %s", command, out)
	}
}
