package depends

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/puzzlebatch/batch/pipeline/internal/fixture"
	"github.com/puzzlebatch/batch/pipeline/record"
)

var group = map[string]string{
	"lib/grid.h":          "",
	"lib/machine.py":      "from people.bo import day9",
	"table.csv":           "",
	"people/ann/util.py":  "",
	"people/ann/day9.py":  "def main(): open('day9.txt')",
	"people/ann/day11.py": "from day9 import main",
	"people/ann/day13.py": "import day11",
	"people/bo/day9.py":   "# day9 of people/bo",
	"people/bo/day11.py":  "open('table.csv')",
	"people/cy/day1.py":   "import machine",
	"people/cy/day2.c":    `#include "../ann/day9.py"`,
}

// digests takes each day in people for a solver, and keys it by owner and stem.
func digests(t *testing.T, files map[string]string) map[string]record.Hash {
	t.Helper()
	root := fixture.Tree(t, files)
	programs := map[string]Program{}
	for name := range files {
		if short, isPersons := strings.CutPrefix(name, "people/"); isPersons && strings.Contains(name, "/day") && !strings.HasSuffix(name, ".md") {
			file := filepath.Join(root, name)
			programs[strings.TrimSuffix(short, filepath.Ext(short))] = Program{Root: root, File: file, Folder: filepath.Dir(file), Commands: "/usr/bin/env run > count"}
		}
	}
	tree := NewTree(slices.Collect(maps.Values(programs)), NotCode{Paths: map[string]bool{filepath.Join(root, "in.txt"): true}})
	sums := map[string]record.Hash{}
	for name, p := range programs {
		sums[name] = tree.Digest(p)
	}
	return sums
}

func TestAnEditChangesOnlyThoseWhoMayUseTheFile(t *testing.T) {
	const everyone = "ann/day11 ann/day13 ann/day9 bo/day11 bo/day9 cy/day1 cy/day2"
	before := digests(t, group) // each call has its own checkout
	for edited, want := range map[string]string{
		"lib/grid.h":            everyone,
		"lib/new":               everyone,
		"lib/data.txt":          everyone,
		"people/ann/util.py":    "ann/day11 ann/day13 ann/day9 cy/day2",
		"people/ann/day9.py":    "ann/day11 ann/day13 ann/day9 cy/day2",
		"people/ann/day13.py":   "ann/day13",
		"people/bo/day9.py":     "bo/day9 cy/day1",
		"table.csv":             "bo/day11",
		"people/dee/day9.py":    "",
		"people/ann/day9.md":    "",
		"README":                "",
		"in.txt":                "",
		"in.refout":             "",
		"count":                 "",
		"old.jsonl":             "",
		".git/HEAD":             "",
		"lib/__pycache__/a.pyc": "",
		"target/CACHEDIR.TAG":   "",
	} {
		files := maps.Clone(group)
		files[edited] += "\n"
		var changed []string
		after := digests(t, files)
		for _, name := range slices.Sorted(maps.Keys(before)) {
			if after[name] != before[name] {
				changed = append(changed, name)
			}
		}
		if got := strings.Join(changed, " "); got != want {
			t.Errorf("%s changes %q, want %q", edited, got, want)
		}
	}
}

func TestAHugeFolderHasNoDigestUnlessTheFilesAreListed(t *testing.T) {
	root := fixture.Tree(t, map[string]string{"huge": "", "a.py": ""})
	if err := os.Truncate(filepath.Join(root, "huge"), mostBytes+1); err != nil {
		t.Fatal(err)
	}
	all, listed := Program{Root: root, Commands: "python3 a.py"}, Program{Root: root, Commands: "python3 a.py", Listed: []string{}}
	tree := NewTree([]Program{all, listed}, NotCode{})
	if tree.Digest(all) != (record.Hash{}) || tree.Digest(listed) == (record.Hash{}) {
		t.Errorf("got %v and %v", tree.Digest(all), tree.Digest(listed))
	}
}

func FuzzSourceWords(f *testing.F) {
	f.Add("from Day9 import a\nopen('../b/c.txt')")
	f.Fuzz(func(t *testing.T, source string) {
		words := sourceWords(source)
		for word := range strings.FieldsFuncSeq(strings.ToLower(source), isSeparator) {
			if words[word] == 0 {
				t.Errorf("%q is missing", word)
			}
		}
	})
}
