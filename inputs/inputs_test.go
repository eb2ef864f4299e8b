package inputs

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func Example() {
	finder, err := NewFinder(Selection{Paths: []string{"examples"}, Include: []string{"*11*"}})
	if err != nil {
		log.Fatal(err)
	}
	for file := range finder.Walk(context.Background(), true) {
		content, err := ReadFile(context.Background(), file.Path)
		fmt.Println(file.Job, finder.Owner(file), bytes.Count(content, []byte("\n")) >= 90, err)
	}
	// Output:
	// north/2020/day11.txt north true <nil>
	// south/2020_11_input.txt south true <nil>
}

// inTree makes a new working directory that holds the files.
func inTree(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, content := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(content), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
}

func find(t *testing.T, sorted bool, paths ...string) []File {
	t.Helper()
	finder, err := NewFinder(Selection{Paths: paths})
	if err != nil {
		t.Fatal(err)
	}
	return slices.Collect(finder.Walk(t.Context(), sorted))
}

func TestJobsAreBelowTheRootAndComeOnce(t *testing.T) {
	inTree(t, map[string]string{"in/a/x": "", "in/a/y": "", "in/ab/x": ""})
	for args, want := range map[string]string{
		"in":                 "a/x a/y ab/x",
		".":                  "in/a/x in/a/y in/ab/x",
		"in/a/ ./in/ab":      "a/x a/y ab/x",
		"in/a/y":             "y",
		"in/a/y in/a in/a/.": "y x",
		"in in/ab -":         "a/x a/y ab/x -",
	} {
		var jobs []string
		for _, file := range find(t, true, strings.Fields(args)...) {
			jobs = append(jobs, file.Job)
		}
		if got := strings.Join(jobs, " "); got != want {
			t.Errorf("%s: got %s, want %s", args, got, want)
		}
	}
}

func TestAHugeDirectoryKeepsItsAnswers(t *testing.T) {
	files := map[string]string{"7.refout": "1\n2\n"}
	for i := range 3 * listingChunk {
		files[fmt.Sprint(i, ".in")] = ""
	}
	inTree(t, files)
	found := find(t, false, ".")
	if len(found) != len(files) || slices.ContainsFunc(found, func(f File) bool { return !f.hasAnswers }) {
		t.Errorf("%d of %d files, or some do not know of the answers", len(found), len(files))
	}
}

func TestNames(t *testing.T) {
	f := &Finder{root: "/group"}
	for job, want := range map[string]string{
		"a/2020/day11.txt": "a", "day-11/input/a.txt": "a", "AoC2020/Day_11/inputs/d9d6ka.txt.gz": "d9d6ka",
		"y2020/d11/input.txt": "group", "2020_11_input.txt": "group", "advent-of-code/ina/11": "ina", "=1+1/x": "=1+1",
		"day11/python/ina/input.txt": "ina", "aoc_java/day11a/input": "group", "solutions/Rust/src/11.txt": "group", "rustam/11": "rustam",
		"名/x": "名",
	} {
		if got := f.Owner(File{Job: job}); got != want {
			t.Errorf("%s belongs to %s, want %s", job, got, want)
		}
	}
	for job, want := range map[string]bool{
		"2020/11": true, "2015/day16.input": true, "2020/day11/latest_input.txt": true, "2020/day-11/input/a.txt.age": true,
		"2020/day11/test_input.txt": false, "2020/day11/input.py": false, "2020/11/.gitkeep": false, "2020/day110/input": false,
		"2020-11-30/2019/day03/input.txt": false,
	} {
		if got := f.NamedLikeInput(File{Job: job}, 2020, 11) || f.NamedLikeInput(File{Job: job}, 2015, 16); got != want {
			t.Errorf("%s looks like an input: want %v", job, want)
		}
	}
}

// meddler changes a file between the reading of its head and of the rest.
type meddler struct{ meddle func() error }

func (m meddler) Hold(int64) error       { return m.meddle() }
func (meddler) Drop(int64)               {}
func (meddler) Borrow(int) (int, func()) { return 2, func() {} }

func TestLargeFiles(t *testing.T) {
	clean := strings.Repeat("LLL.\n", pieceSize/2)
	for content, newSize := range map[string]int{clean: 0, clean[:len(clean)-1] + "\r\n": 0, clean + "a": 9, clean + "b": 9 * pieceSize} {
		inTree(t, map[string]string{"f": content})
		source := new(Reader).Open(t.Context(), File{Path: "f"})
		got, err := source.Read(t.Context(), meddler{func() error { return os.Truncate("f", int64(cmp.Or(newSize, len(content)))) }})
		source.Close()
		if newSize == 0 && string(got.Text) != clean || newSize > 0 && !errors.Is(err, errChanged) {
			t.Errorf("new size %d: %d bytes, %v", newSize, len(got.Text), err)
		}
	}
}

func (a Answers) String() string { return cmp.Or(a[0], "-") + " " + cmp.Or(a[1], "-") }

func TestAnswersBeside(t *testing.T) {
	for _, c := range []struct {
		input, want string
		beside      map[string]string
	}{
		{"2020_11_input.txt", "1 2", map[string]string{"2020_11a_answer.txt": "1", "2020_11b_answer.txt": "2\r\n"}},
		{"day.in", "1 2", map[string]string{"day.refout": "\ufeff1\n\n2"}},
		{"input", "- 2", map[string]string{"output2": "2"}},
		{"input.txt", "1 2", map[string]string{"answers.txt": "Part 2: 2\nPart 1:\n1"}},
		{"input.txt", "283 261", map[string]string{"answers.txt": "283,261"}},
		{"input.txt", "1 2", map[string]string{"answers.txt": "1", "output1": "9", "output2": "2"}},
		{"input.txt", "1 2", map[string]string{"answers.txt": "# mine\n1\n// hard\n2"}},
		{"input.txt", "1 2", map[string]string{"answers.txt": "\xff\xfe1\x00\r\x00\n\x002\x00"}},
		{"input.txt", "answers.txt: UTF-32, or UTF-16 without", map[string]string{"answers.txt": "1\x00\n\x002\x00"}},
		{"input.txt", "answers.txt: line 2, column 1: a line above the only answer is empty", map[string]string{"answers.txt": "\n2"}},
		{"input.txt", "- 2", map[string]string{"answers.txt": "\nPart 2: 2"}},
		{"input", "output1: line 2", map[string]string{"output1": "1\n2"}},
		{"input.txt", "- -", map[string]string{"answers.txt": ""}},
		{"example.txt", "- -", map[string]string{"answers.txt": "1\n2"}},
		{"input.txt", "answers.txt: line 3", map[string]string{"answers.txt": "1\n2\n3"}},
	} {
		c.beside[c.input] = ""
		inTree(t, c.beside)
		found := find(t, true, ".")
		answers, err := AnswersBeside(t.Context(), found[slices.IndexFunc(found, func(f File) bool { return f.Job == c.input })])
		if got := fmt.Sprint(answers); got != c.want && (err == nil || !strings.HasPrefix(err.Error(), c.want)) {
			t.Errorf("%v: got %s, %v", c.beside, got, err)
		}
	}
}

func TestAnswerTables(t *testing.T) {
	for table, want := range map[string]string{
		"a/b.txt,2265,2045": "2265 2045",
		"sep=;\nMy answers\n\nPath;Part 1;Part 2\na\\b.txt;2.265;": "2265 -",
		"who\tpart2\tfile\tpart1\nx\t2045.0\t./a/b.txt\t2 265\n\t": "2265 2045",
		"path,part1,part2\n\"a/b.txt\", \"2,265\", NaN,,\n":        "2265 -",
		"| path | part1 |\n|---|---|\n| a/b.txt | 7 |":             "7 -",
		"a/b.txt,1,2\npath,part1,part2\nc,3,4":                     "1 2",
		"path,part1,part2\na/b.txt,2,265,2045":                     "line 2, column 15: this row has more than 3 cells",
		"path,part1,prat2\na/b.txt,1,2":                            "line 1, column 12: no column is called part2",
		"a/b.txt,2.6E+01,2.2650E+03":                               "26 2265",
		"a/b.txt,2.27E+03,1":                                       `line 1, column 9: "2.27E+03" is not`,
		"a/b.txt,1.5,2":                                            `line 1, column 9: "1.5" is not a whole number`,
		"a/b.txt,1,2\na/b.txt,1,3":                                 `line 2, column 1: "a/b.txt" is listed twice`,
	} {
		parsed, err := ParseAnswerTable([]byte(table), ".", WholeNumbers)
		got := fmt.Sprint(err)
		if err == nil {
			answers := parsed.Lookup(File{Path: "in/a/b.txt", Job: "a/b.txt"})
			got = answers.String()
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %s, want %s", table, got, want)
		}
	}
}

func FuzzAnswerTable(f *testing.F) {
	f.Add([]byte("title\npath;part1;part2\n\"a\";1.000;\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if table, err := ParseAnswerTable(data, ".", WholeNumbers); err == nil {
			if table.Lookup(File{Path: table.rows[0].path}); !table.rows[0].used.Load() {
				t.Fatal("a row cannot be looked up")
			}
		}
	})
}

func FuzzAnswerFile(f *testing.F) {
	f.Add([]byte("Part 2: 2,045\nPart 1:\n7"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if answers, _ := new(AnswerFile).parse(data, WholeNumbers); answers != (Answers{}) && !bytes.ContainsAny(data, "0123456789") {
			t.Fatalf("got %s from no digit", answers)
		}
	})
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte("a\r\r\nb\rc\r\r\x1a"))
	f.Add([]byte("\xff\xfea\x00\r\x00\n\x00"))
	lineEnd := regexp.MustCompile(`\r+\n|\r`)
	f.Fuzz(func(t *testing.T, data []byte) {
		ParsePathList(data)
		_ = new(Reader).OpenBytes(data).Diagnose()
		if got, want := unixLineEnds(bytes.Clone(data)), lineEnd.ReplaceAll(data, []byte("\n")); !bytes.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
