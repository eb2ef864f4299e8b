package discover

import (
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/puzzlebatch/batch/pipeline/internal/paths"
)

// treeOf has each file for the days 1 to 12. In a name or a text, # is the day, and ## the same with two digits.
func treeOf(files map[string]string) fstest.MapFS {
	tree := fstest.MapFS{}
	for day := 1; day <= 12; day++ {
		days := strings.NewReplacer("##", fmt.Sprintf("%02d", day), "#", fmt.Sprint(day))
		for name, text := range files {
			tree[days.Replace(name)] = &fstest.MapFile{Data: []byte(days.Replace(text))}
		}
	}
	return tree
}

func TestLayouts(t *testing.T) {
	const python, c = "print(1)", "int main() {}"
	for name, test := range map[string]struct {
		files     map[string]string
		want, not []string
	}{
		"a folder for each day": {
			map[string]string{
				"2020/day##/sol.py": python, "2020/day##/input": "x", "2020/day##/example1.txt": "x", "2020/day##/answers.txt": "1",
				"2020/day03/golf.py": python, "2020/day##/test_sol.py": python, "node_modules/#/index.js": "console.log(1)",
			},
			[]string{"found: 12.", "inputs = [\n  \"{year}/day{day}/input\",\n]", `files = "{year}/day{day}/sol.py"`, `dir = "{year}/day{day}"`},
			[]string{`golf.py"` + "\n", "test_sol", "node"},
		},
		"parts in words, and a helper": {
			map[string]string{"#/part-one.js": "console.log(1)", "#/part-two.js": "console.log(2)", "#/input.js": "module.exports = 1", "#/input.txt": "x"},
			[]string{"found: 24.", `files = "{day}/part-{part}.js"`},
			[]string{"input.js"},
		},
		"inputs apart, named from the top": {
			map[string]string{"src/d#.py": `print(open(f"data/{day}.txt"))`, "data/#.txt": "x", "data/#_test.txt": "x"},
			[]string{"inputs = [\n  \"data/{day}.txt\",\n]", `files = "src/d{day}.py"`},
			[]string{"dir ="},
		},
		"named from the source's folder": {
			map[string]string{"c/day#.c": c + `"../input/day#.txt"`, "input/day#.txt": "x"},
			[]string{`dir = "c"`, "build = 'cc "},
			[]string{"{input}"},
		},
		"a second part beside an unmarked first": {
			map[string]string{"day#.c": c, "day#b.c": c, "day#.txt": "x"},
			[]string{"found: 24.", "part = 1", `except = "{day11.c,day12.c}"`}, nil,
		},
		"the input as an argument": {
			map[string]string{"day#.py": "print(sys.argv[1])", "day#.in": "x"},
			[]string{"run = 'python3 {file} {input} < {input}'"}, nil,
		},
		"a module of Go": {
			map[string]string{"go.mod": "", "day##/day#.go": "func main() {}", "day##/day#_test.go": "", "day##/input.txt": "x"},
			[]string{`files = "day{day}/day{day}.go"`, "go build -C"}, nil,
		},
		"binaries of one crate": {
			map[string]string{"Cargo.toml": "", "src/bin/##.rs": "solution!(#);", "data/inputs/##.txt": "x", "data/examples/##.txt": "x"},
			[]string{"cargo run -q --release --bin", "data/inputs/{day}.txt"},
			[]string{"examples", "dir ="},
		},
		"packages of Java": {
			map[string]string{"src/aoc/Day#.java": "package aoc;\nvoid main() {}", "input/#.txt": "x"},
			[]string{`/.." {file}`, "java -cp {bin} aoc.Day{day}"}, nil,
		},
		"recorded answers, and examples that have some": {
			map[string]string{"day#.py": python, "inputs/#.txt": "x", "answers/#.txt": "1", "examples/#.txt": "x", "examples/1.refout": "1"},
			[]string{`answers = "answers/{day}.txt"`, `examples = "examples/{day}.txt"`}, nil,
		},
		"programs of Go side by side": {
			map[string]string{"go.mod": "", "day#.go": "func main() {}", "day#.txt": "x"},
			[]string{"go build -o {bin} {file}"}, nil,
		},
		"lookalikes of inputs and tests, and flags that are no path": {
			map[string]string{"contest/#/main.py": `add_argument("--all")` + "\n" + python, "contest/#/input.txt": "x", "contest/#/ex_input.txt": "x", "a,b.txt": "x"},
			[]string{`"contest/{day}/input.txt"`, `cannot spell their paths: 1`},
			[]string{"ex_", "{input}"},
		},
		"one day that starts elsewhere": {
			map[string]string{"#/main.py": `print(open("input.txt"))`, "#/input.txt": "x", "13/main.py": `print(open("13/input.txt"))`, "13/input.txt": "x"},
			[]string{`except = "{13/main.py}"`, "files = \"13/main.py\"\nneeds"}, nil,
		},
		"a folder with an input for each part": {
			map[string]string{"#a/main.c": c + `"data"`, "#b/main.c": c, "#a/data": "x", "#b/data": "x"},
			[]string{`"{day}{part}/data"`, `dir = "{day}{part}"`}, nil,
		},
		"names that differ from day to day": {
			map[string]string{"day##/input": "x", "day01/repair.py": python, "day02/passwords.py": python},
			[]string{`files = "day{day}/repair.py"`, `files = "day{day}/passwords.py"`}, nil,
		},
		"two people": {
			map[string]string{"ann/day#.py": python, "bob/day#.py": python, "ann/day#.txt": "x", "bob/day#/input.txt": "x"},
			[]string{"inputs = [\n  \"ann/day{day}.txt\",\n]", `files = "ann/day{day}.py"`, `: 12, such as "bob/day1.py"`}, nil,
		},
	} {
		tree, err := read(treeOf(test.files), "aoc")
		got := tree.SolversFile()
		for _, want := range test.want {
			if !strings.Contains(string(got), want) {
				t.Errorf("%s: no %s in\n%s%v", name, want, got, err)
			}
		}
		for _, not := range test.not {
			if strings.Contains(string(got), not) {
				t.Errorf("%s: %s in\n%s", name, not, got)
			}
		}
	}
}

func TestTitlesAreNoPartOfAShape(t *testing.T) {
	files := fstest.MapFS{}
	for _, folder := range []string{"01-sonar-sweep", "02-1202-alarm", "03-dive", "04-squid"} {
		files[folder+"/main.py"] = &fstest.MapFile{Data: []byte("print(1)")}
		files["inputs/"+folder+".txt"] = &fstest.MapFile{Data: []byte("x")}
		files["inputs/"+folder[:3]+"example.txt"] = &fstest.MapFile{Data: []byte("x")}
	}
	tree, err := read(files, "aoc21")
	for _, want := range []string{"year = 2021", `files = "{day}-*/main.py"`, `"inputs/{day}-*.txt"`, `"!inputs/03-example.txt"`} {
		if got := string(tree.SolversFile()); !strings.Contains(got, want) {
			t.Errorf("no %s in\n%s%v", want, got, err)
		}
	}
}

// FuzzShapes wants every file to fit the pattern of its shape.
func FuzzShapes(f *testing.F) {
	f.Add("2020/day01/part-one.js\n2020/day02/Part_Two.js\n7a/2021/07.c\nday3b.py")
	f.Fuzz(func(t *testing.T, listing string) {
		names := slices.DeleteFunc(strings.Split(listing, "\n"), func(name string) bool { return !fs.ValidPath(name) || !canSpell(name) })
		for _, s := range shapesOf(names) {
			pattern, err := paths.NewPattern(".", s.pattern)
			if err != nil {
				t.Fatal(err)
			}
			if others := s.pathsOf(func(f *file) bool { return !pattern.Fits(f.path) }); others != nil {
				t.Errorf("%q do not fit %q", others, s.pattern)
			}
		}
	})
}

func BenchmarkSolversFile(b *testing.B) {
	for _, copies := range []int{200, 2000} {
		dir := b.TempDir()
		for i := range copies {
			files := map[string]string{}
			for _, name := range []string{"main.py", "input.txt", "example1.txt", "example2.txt", "README.md", "grid.py", "a.png", "b.png"} {
				files[fmt.Sprintf("p%04dx/2020/day##/%s", i, name)] = "print(1)"
			}
			if err := os.CopyFS(dir, treeOf(files)); err != nil {
				b.Fatal(err)
			}
		}
		b.Run(fmt.Sprint(96*copies, " files"), func(b *testing.B) {
			for b.Loop() {
				if tree, err := Open(dir); err != nil || tree.SolversFile() == nil {
					b.Fatal(err)
				}
			}
		})
	}
}
