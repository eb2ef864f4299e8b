package roster

import (
	"fmt"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/puzzlebatch/batch/pipeline/internal/check/solver"
	"github.com/puzzlebatch/batch/pipeline/internal/fixture"
)

func TestMistakesHaveTheirLines(t *testing.T) {
	dir := fixture.Tree(t, map[string]string{"a/day1.c": ""})
	const good = "[[solver]]\nrun = 'true'\n\n[[solver]]\n"
	for data, want := range map[string]string{
		good + "rnu = 'x'":                                      `line 5, column 1: unknown key "solver.rnu"`,
		good + "name = 'x'":                                     "line 4, column 3: a solver needs a command",
		good + "run = 'x'\nRun = 'y'":                           `line 6, column 1: "run" is given twice`,
		"year = 1\nYEAR = 2\n" + good:                           `line 2, column 1: "year" is given twice`,
		good + "run = “x”\ndir = ‘nowhere’":                     "line 6, column 1: there is no folder",
		good + "run = 'x'\nfiles = '**day{day}.c'":              "line 6, column 1: ** must stand alone",
		good + "run = 'x'\nexcept = '**.c'":                     "line 6, column 1: ** must stand alone",
		good + "run = 'x'\ndepends = ['a/**', 'b']":             `line 6, column 1: nothing matches "b"`,
		good + "run = 'x'\nmemory = '1,5GB'":                    "line 6, column 1: a comma only",
		good + "run = 'x'\nneeds = ['cc', 1]":                   "line 6, column 1: needs takes a name",
		good + "run = 'x'\nleave_out = '['":                     "line 6, column 1: this is not a valid glob",
		"\ntimeout = '0s'\n" + good:                             "line 2, column 1: expected a duration",
		"\ndir = 'nowhere'\n" + good:                            "line 2, column 1: there is no folder",
		"\nexamples = '{days}'\n" + good:                        "line 2, column 1:",
		good + "run = 7":                                        "line 5,",
		good + "run = 'x'\nanswer = '('":                        "line 6, column 1: error parsing regexp",
		good + "run = 'x'\ntime = 'took'":                       "line 6, column 1: the time pattern",
		good + "run = '{bin}'":                                  "line 5, column 1: {bin} needs --build",
		good + "run = 'x'\nfiles = '{name}/day{day}.py'":        "line 6, column 1: nothing matches",
		good + "run = 'x'\nfiles = '{who}/day{day}.c'":          `line 6, column 1: "{who}" is not one of`,
		good + "run = 'x'\nbuild = 'cc {input}'":                "line 6, column 1: a build runs once",
		good + "run = 'x'\ndir = 'nowhere'":                     "line 6, column 1: there is no folder",
		good + "run = 'x'\nfiles = '*/*.c'\ndir = 'day{day}'":   "line 7, column 1: {day} is not captured",
		good + "run = 'x'\ninput_name = '../input'":             "line 6, column 1: the input's name",
		"year = 2020\ninputs = '{days}'\n" + good + "run = 'x'": "line 2, column 1:",
	} {
		if _, err := parseSolversFile([]byte(data), dir, solver.Recipe{Home: dir}); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", data, err, want)
		}
	}
}

func TestTablesOverrideTheTopWhichOverridesFlags(t *testing.T) {
	dir := fixture.Tree(t, map[string]string{"day1.c": "", "a/Cargo.toml": "", "b/x.js": "", "b/y.ts": "", "b/z.ts": "", "b/node_modules/m.js": ""})
	const data = `answers = "out/{day}"
timeout = "10s"
needs = "cc"
build = "make"
run = "true"
[[solver]]
files = "day{day}.c"
[[solver]]
dir = "a"
timeout = "1m"
memory = "1KiB"
needs = ["cargo", "cc"]
build = ""
[[solver]]
dir = "b"
needs = []
[[solver]]
run = "python3 day{day}.py"
[[solver]]
language = "Mine"
`
	r, err := parseSolversFile([]byte(data), dir, solver.Recipe{Home: dir, Timeout: time.Second, Memory: 5})
	if err != nil || r.Trees[0].Answers == nil || r.Trees[0].Examples != nil {
		t.Fatalf("got %+v and %v", r, err)
	}
	var got []string
	for _, s := range r.Solvers {
		got = append(got, fmt.Sprintf("%s %s %d %s %s", s.Language, s.Timeout, s.Memory, s.Needs, s.BuildLine))
	}
	want := []string{"C 10s 5 [cc] make", "Rust 1m0s 1024 [cargo cc] ", "TypeScript 10s 5 [] make", "Python 10s 5 [cc] make", "Mine 10s 5 [cc] make"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzSolversFile(f *testing.F) {
	f.Add([]byte("inputs = 'a/{day}'\n[[solver]]\nname = 'a'\nrun = '{{}} {text} \"{}\"'\nanswer = '(.)'"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if strings.Contains(string(data), "..") || strings.ContainsAny(string(data), `*\`) {
			t.Skip("it could walk the whole machine")
		}
		dir := t.TempDir()
		if r, err := parseSolversFile(data, dir, solver.Recipe{Home: dir}); (r == nil) == (err == nil) {
			t.Fatalf("got %v and %v", r, err)
		}
	})
}

func TestEachRecipeFindsItsTemplatesDay(t *testing.T) {
	page, err := os.ReadFile("../../../../docs/templates.md")
	if err != nil {
		t.Fatal(err)
	}
	dir := fixture.Tree(t, map[string]string{
		"ada/src/bin/01.rs": "", "ada/src/day1.rs": "", "ada/src/day01/index.js": "", "ada/src/day01/index.ts": "", "ada/src/Day01.kt": "",
	})
	var got []string
	for _, block := range regexp.MustCompile("(?s)```toml(.*?)```").FindAllSubmatch(page, -1) {
		r, err := parseSolversFile(block[1], dir, solver.Recipe{Home: dir})
		if err != nil {
			t.Fatalf("%s: %v", block[1], err)
		}
		for _, s := range r.Solvers {
			got = append(got, s.Language+" "+s.Day)
		}
	}
	if want := []string{"Rust 01", "Rust 1", "JavaScript 01", "TypeScript 01", "Kotlin 01"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEveryKeyIsInTheReferenceAndTheAdvice(t *testing.T) {
	var names []string
	for _, field := range slices.Concat(reflect.VisibleFields(reflect.TypeFor[solversFile]()), reflect.VisibleFields(reflect.TypeFor[solverTable]())) {
		name := field.Tag.Get("toml")
		if name == "" {
			continue
		}
		names = append(names, name)
		if !regexp.MustCompile(`\b` + name + `\b`).MatchString(knownKeys) {
			t.Errorf("the error for an unknown key does not list %s", name)
		}
	}
	fixture.Documented(t, "../../../../docs", names)
}

func parseSolversFile(data []byte, dir string, defaults solver.Recipe) (*Roster, error) {
	r := new(Roster)
	defaults.Home = dir
	if err := r.add(data, &Tree{Dir: dir}, defaults); err != nil {
		return nil, err
	}
	return r, nil
}
