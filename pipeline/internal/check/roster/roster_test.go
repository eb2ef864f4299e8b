package roster

import (
	"slices"
	"strings"
	"testing"

	"github.com/puzzlebatch/batch/pipeline/internal/check/solver"
	"github.com/puzzlebatch/batch/pipeline/internal/fixture"
)

func TestOnlyUnusedCodeEarnsAHint(t *testing.T) {
	t.Chdir(fixture.Tree(t, map[string]string{
		"s.toml":    "inputs = '{owner}/{day}.dat'\n[[solver]]\nfiles = '{name}/day{day}.py'\nexcept = 'old*'\nrun = 'sh a/run.sh {file}'",
		"a/day1.py": "import grid", "a/grid.py": "open('table.bin')", "a/table.bin": "", "a/run.sh": "",
		"a/1.dat": "", "a/README.md": "", "a/old.py": "", "a/__init__.py": "",
		"a/day1.rb": "", "a/dya2.py": "",
	}))
	r, err := Load(t.Context(), Spec{File: "s.toml"})
	want := []string{`2 files beside the solvers match no pattern, and are not run; the first is "a/day1.rb"`}
	if err != nil || !slices.Equal(r.Strays(), want) {
		t.Errorf("got %+v and %v, want %q", r, err, want)
	}
}

func TestTheFlagsFolderMayBeAPattern(t *testing.T) {
	t.Chdir(fixture.Tree(t, map[string]string{"a/day01/x": "", "a/day02/x": "", "b/day01/x": "", "{day}/x": "", "s.toml": "[[solver]]\nrun = 'y'"}))
	for _, test := range []struct{ dir, file, want string }{
		{"a/day{day}", "", "x 01,x 02"},
		{"{name}/day{day}", "", "a 01,a 02,b 01"},
		{"*/day01", "", "a/day01 ,b/day01 "},
		{"{day}", "", "x "},
		{"b/day{day}", "s.toml", "b/day01 01,x 01"},
	} {
		r, err := Load(t.Context(), Spec{File: test.file, Commands: []string{"x"}, Defaults: solver.Recipe{Dir: test.dir}})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, s := range r.Solvers {
			got = append(got, s.Label+" "+s.Day)
		}
		if strings.Join(got, ",") != test.want {
			t.Errorf("%s: got %q, want %s", test.dir, got, test.want)
		}
	}
}
