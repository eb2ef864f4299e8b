//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	fencedBlock = regexp.MustCompile("(?s)```(console|sh|toml)\n(.*?)```")
	localLink   = regexp.MustCompile(`\]\(([^:)#]+)[#)]`)
	versionText = regexp.MustCompile(`"version":"[^"]*"`)
)

// TestDocs runs the docs' commands. A console block must print what it shows.
func TestDocs(t *testing.T) {
	pages, err := filepath.Glob(inRepository(t, "docs/*.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, page := range append(pages, inRepository(t, "README.md")) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			text, dir := readFile(t, page), t.TempDir()
			for _, link := range localLink.FindAllStringSubmatch(text, -1) {
				if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
					t.Error(err)
				}
			}
			for _, tree := range []string{"docs", "inputs/examples"} {
				if err := os.CopyFS(filepath.Join(dir, tree), os.DirFS(inRepository(t, tree))); err != nil {
					t.Fatal(err)
				}
			}
			current := fencedBlock.ReplaceAllStringFunc(text, func(block string) string {
				found := fencedBlock.FindStringSubmatch(block)
				return "```" + found[1] + "\n" + runBlock(t, dir, found[1], found[2]) + "```"
			})
			if *update {
				if err := os.WriteFile(page, []byte(current), 0o666); err != nil {
					t.Fatal(err)
				}
			} else if current != text {
				t.Errorf("the output has changed; -update would write:\n%s", current)
			}
		})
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
		} else if strings.HasPrefix(line, "go run ./cmd/batch") && !testing.Short() {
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
