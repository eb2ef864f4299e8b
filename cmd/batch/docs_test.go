//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	fencedBlock = regexp.MustCompile("(?s)```(console|sh|toml)\n(.*?)```")
	localLink   = regexp.MustCompile(`\]\(([^:)#]+)[#)]`)
	versionText = regexp.MustCompile(`"version":"[^"]*"`)
	// A guide's block is a file if the sentence before it ends in "as `NAME`:".
	guideBlock = regexp.MustCompile("(?s)(?:as `([^`\\s]+)`:\n\n)?```(\\w+)\n(.*?)```")
	measured   = regexp.MustCompile(`[\d.]+( [kKMG]i?B)?`)
)

// TestDocs runs the docs' commands. A console block must print what it shows.
func TestDocs(t *testing.T) {
	if testing.Short() {
		t.Skip("the docs run whole experiments")
	}
	pages, err := filepath.Glob(inRepository(t, "docs/*.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, page := range append(pages, inRepository(t, "README.md")) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			text, dir := readFile(t, page), t.TempDir()
			checkLinks(t, page, text)
			for _, tree := range []string{"docs", "inputs/examples"} {
				if err := os.CopyFS(filepath.Join(dir, tree), os.DirFS(inRepository(t, tree))); err != nil {
					t.Fatal(err)
				}
			}
			current := fencedBlock.ReplaceAllStringFunc(text, func(block string) string {
				found := fencedBlock.FindStringSubmatch(block)
				return "```" + found[1] + "\n" + runBlock(t, dir, found[1], found[2]) + "```"
			})
			checkPage(t, page, text, current)
		})
	}
}

// TestDocsGuides follows each guide in an empty folder, as someone without the repository would.
func TestDocsGuides(t *testing.T) {
	pages, err := filepath.Glob(inRepository(t, "docs/guides/*.md"))
	if err != nil || len(pages) == 0 {
		t.Fatalf("no guides: %v", err)
	}
	for _, page := range pages {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			text, dir := readFile(t, page), t.TempDir()
			checkLinks(t, page, text)
			current := guideBlock.ReplaceAllStringFunc(text, func(block string) string {
				found := guideBlock.FindStringSubmatch(block)
				name, language, body := found[1], found[2], found[3]
				if name != "" {
					saveBlock(t, dir, name, body)
					return block
				}
				if language == "text" {
					return block
				}
				shown := runBlock(t, dir, language, body)
				if strings.Contains(body, "wall ms") && slices.Equal(withoutTimes(shown), withoutTimes(body)) {
					return block
				}
				return "```" + language + "\n" + shown + "```"
			})
			checkPage(t, page, text, current)
		})
	}
}

// withoutTimes keeps what every run's leaderboard has in common: not its numbers, column widths or order.
func withoutTimes(leaderboard string) []string {
	var rows []string
	for row := range strings.Lines(measured.ReplaceAllString(leaderboard, "")) {
		rows = append(rows, strings.Join(strings.Fields(row), " "))
	}
	slices.Sort(rows)
	return rows
}

// saveBlock writes a file that a guide tells its reader to save.
func saveBlock(t *testing.T, dir, name, body string) {
	t.Helper()
	files := map[string]string{name: body}
	if filepath.Ext(name) == ".go" {
		if _, err := exec.LookPath("go"); err != nil || testing.Short() {
			t.Skip("this guide builds a program")
		}
		// A workspace stands in for the guide's "go mod tidy", which needs the network.
		files["go.mod"] = "module example.com/guide\ngo 1.26.0\n"
		files["go.work"] = fmt.Sprintf("go 1.26.0\nuse .\nuse %q\n", inRepository(t, "."))
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func checkLinks(t *testing.T, page, text string) {
	t.Helper()
	for _, link := range localLink.FindAllStringSubmatch(text, -1) {
		if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
			t.Error(err)
		}
	}
}

// checkPage compares a page with how it should read, or with -update rewrites it.
func checkPage(t *testing.T, page, text, current string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(page, []byte(current), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if current != text {
		t.Errorf("the output has changed; -update would write:\n%s", current)
	}
}

// runBlock returns the block as it should read.
func runBlock(t *testing.T, dir, language, body string) string {
	t.Helper()
	run := func(dir, command string) (string, error) {
		cmd := exec.CommandContext(t.Context(), "sh", "-c", command)
		cmd.Dir, cmd.Stdin = dir, strings.NewReader(body)
		out, err := cmd.CombinedOutput()
		return versionText.ReplaceAllString(string(out), `"version":"devel"`), err
	}
	if strings.HasPrefix(body, "[[solver]]") {
		return body // a recipe for a template, which the roster's tests read
	}
	if strings.Contains(body, "[[solver]]") {
		const tree = "mkdir -p people/a mine lib && touch lib/a.h && echo 1 > people/a/day1.txt && echo > people/a/day1.c && cat > s.toml && "
		if out, _ := run(t.TempDir(), tree+"batch check --solvers s.toml --pick a"); !strings.Contains(out, `"verdict":"unbuilt"`) {
			t.Errorf("%s\n%s", body, out)
		}
		return body
	}
	if language == "toml" {
		if out, err := run(dir, "batch --shard 0/5000 -"); err != nil {
			t.Errorf("%s: %v\n%s", body, err, out)
		}
		return body
	}
	var shown strings.Builder
	for line := range strings.Lines(body) {
		var out string
		var err error
		if command, ok := strings.CutPrefix(line, "$ "); ok {
			out, _ = run(dir, command) // a failure shows in the output
			shown.WriteString(line + out)
		} else if strings.HasPrefix(line, "go run ./cmd/batch") {
			out, err = run(inRepository(t, "."), line)
		} else if strings.HasPrefix(line, "batch ") && language == "sh" {
			out, err = run(dir, line)
		}
		if err != nil {
			t.Errorf("%s: %v\n%s", line, err, out)
		}
	}
	if language == "sh" {
		return body
	}
	return shown.String()
}
