package pipeline

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/internal/fixture"
	"github.com/puzzlebatch/batch/pipeline/record"
)

var samples = map[string]string{
	"seating":  fixture.Grid,
	"aunts":    fixture.Aunts,
	"rle":      "#C a comment\nx = 3, y = 3, rule = B3/S23\nb2o$2o$\nbo!\n",
	"cells":    "!Name: r\n.OO\nOO\n.O\n",
	"1.05":     "#Life 1.05\n#P -1 -1\n.**\n**\n.*\n",
	"1.06":     "#Life 1.06\n0 -1\n1 -1\n-1 0\n0 0\n0 1\n",
	"scenario": "model = \"life\"\ngenerations = 9\n[birth]\n2 = 1.5\n",
}

func encoded(e encoding.Encoding) func(string) string {
	return func(s string) string {
		s, _ = e.NewEncoder().String(s)
		return s
	}
}

func replacing(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }

var forms = map[string]func(string) string{
	"no final newline": strings.TrimSpace,
	"blank lines":      func(s string) string { return "\n \n" + s + "\n\t\n" },
	"crlf":             replacing("\n", "\r\n"),
	"cr":               replacing("\n", "\r"),
	"crcrlf":           replacing("\n", "\r\r\n"),
	"mixed":            func(s string) string { return strings.Replace(strings.Replace(s, "\n", "\r\n", 1), "L\n", "L\r", 1) },
	"bom":              encoded(unicode.UTF8BOM),
	"utf-16le":         encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
	"utf-16be":         encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
	"ctrl-z":           func(s string) string { return s + "\x1a" },
	"trailing space":   replacing("\n", " \t\n"),
	"indented":         func(s string) string { return "  " + replacing("\n", "\n  ")(s) },
	"nbsp":             replacing(" ", "\u00a0", "\n", "\u00a0\n"),
	"nbsp in ansi": func(s string) string {
		return encoded(charmap.Windows1252)(replacing(" ", "\u00a0", "\n", "\u00a0\n")(s))
	},
	"bom, ansi note": func(s string) string { return "\xef\xbb\xbf" + s + "\nSaved at the caf\xe9\n" },
	"cr, ansi note":  func(s string) string { return replacing("\n", "\xa0\r")(s) + "\rSaved at the caf\xe9\r" },
	"title":          func(s string) string { return "Here is my input:\n\n" + s },
	"fenced":         func(s string) string { return "```text\n" + s + "```\n" },
	"gzip": func(s string) string {
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		fmt.Fprint(w, replacing("\n", "\r\n")(s))
		_ = w.Close()
		return packed.String()
	},
}

func TestEveryFormOfEveryFormatGivesTheCleanResult(t *testing.T) {
	for format, sample := range samples {
		files := map[string]string{"clean": sample}
		for name, form := range forms {
			files[name] = form(sample)
		}
		results := byJob(t, on(fixture.Tree(t, files)))
		for _, r := range results {
			r.Path, r.Job, r.Owner, r.IgnoredLines, r.Elapsed = "", "", "", 0, 0
		}
		for name := range forms {
			if got, want := results[name], results["clean"]; want.Status != record.OK || !reflect.DeepEqual(got, want) {
				t.Errorf("%s, %s: got %+v, want %+v", format, name, got, want)
			}
		}
	}
}

func TestWhatCannotBeDecodedIsNamed(t *testing.T) {
	results := byJob(t, on(fixture.Tree(t, map[string]string{
		"no-mark.txt": encoded(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM))(fixture.Grid),
		"utf-32.txt":  "\xFF\xFE\x00\x00L\x00\x00\x00.\x00\x00\x00L\x00\x00\x00L\x00\x00\x00",
	})))
	for _, name := range []string{"no-mark.txt", "utf-32.txt"} {
		if r := results[name]; r == nil || r.Error != inputs.ErrUndecoded.Error() {
			t.Errorf("%s: got %+v", name, r)
		}
	}
}

func TestErrorsPointIntoTheFileAsItIs(t *testing.T) {
	for name, form := range forms {
		want := map[string][2]int{"blank lines": {4, 4}, "indented": {2, 6}, "title": {4, 4}, "fenced": {3, 4}}[name]
		if want == [2]int{} {
			want = [2]int{2, 4}
		}
		dir := fixture.Tree(t, map[string]string{"x": form(strings.Replace(fixture.Grid, "\nLLL.", "\nLLLx", 1))})
		if r := byJob(t, on(dir))["x"]; r == nil || [2]int{r.Line, r.Column} != want {
			t.Errorf("%s: got %+v, want %v", name, r, want)
		}
	}
}

func TestWhatIsNoInput(t *testing.T) {
	const secret = "53616c7465645f5f"
	others := map[string]string{
		"token":     secret,
		"trees":     "..#.\n#...\n",
		"pipes":     "L-7.\n|.|L\nL-J.\n",
		"moves":     "L 4\nR 2\nL 1\n",
		"turns":     "LLL\n\nAAA = (BBB, BBB)\n",
		"tape":      "cats: 7\ncars: 2\n",
		"day11.py":  "grid = \"\"\"\n" + fixture.Grid + "\"\"\"\n",
		"day11.go":  "package main\nconst grid = `" + fixture.Grid + "`\n",
		"day16.rs":  "const LIST: &str = r#\"\n" + fixture.Aunts + "\"#;\n",
		"README.md": strings.Repeat("Some prose.\n", 9) + fixture.Grid,
		"day16.rb":  strings.Repeat("puts 1\n", 7) + "__END__\n" + strings.Repeat(fixture.Aunts, 9),
		"notes.md":  strings.Repeat("Prose.\n", 7) + strings.Repeat(fixture.Grid, 99),
		"answers":   "Sue 40\nSue 241\n",
		"ml.toml":   "model = \"resnet\"\n",
		"binary":    "\x7fELF\x00\x00\nLLLL\nLLLL\n\x00",
	}
	if results := byJob(t, on(fixture.Tree(t, others))); len(results) > 0 {
		t.Errorf("not skipped: %+v", slices.Collect(maps.Keys(results)))
	}
	if r := byJob(t, on(filepath.Join(fixture.Tree(t, others), "token")))["token"]; r.Status != record.Failed || strings.Contains(r.Error, secret) {
		t.Errorf("a named file that is none of ours: %+v", r)
	}

	for cause, content := range map[string]string{
		"git-crypt": "\x00GITCRYPT\x00\x01\x02", "age": "age-encryption.org/v1\n-> X", "GPG": "\x8c\x0d\x04\x09\x03",
		"LFS": "version https://git-lfs.github.com/spec/v1\n", "empty": " \n", "log in": "Puzzle inputs differ by user.",
		"not unlocked": "Please don't repeatedly request this", "HTML": "<html><body><pre>" + fixture.Grid + "</pre>",
		"cut off": forms["gzip"](fixture.Grid)[:12],
	} {
		results := byJob(t, on(fixture.Tree(t, map[string]string{"2020/day11/input.txt": content, "2020/day11/main.py": content, "2020/day12/input.txt": content})))
		if r := results["2020/day11/input.txt"]; len(results) != 1 || r == nil || !strings.Contains(r.Error, cause) {
			t.Errorf("%s: got %d results, %+v", cause, len(results), r)
		}
	}
}

func TestDamageIsNeverTakenForAnotherKindOfFile(t *testing.T) {
	long := strings.Repeat(fixture.Grid, 40)
	files := map[string]string{
		"bracket":     strings.Replace(fixture.Aunts, "\n", "{\n", 1),
		"quote.txt":   strings.Replace(long, "L\n", "\"\n", 1),
		"zeros":       long[:2000] + strings.Repeat("\x00", 4000),
		"preface.txt": strings.Repeat("Note.\n", 6) + long,
		"list.toml":   "model = 'life'\nwidht = 5\n[sweep]\nseed = [\n1,\n2,\n3,\n4,\n5,\n]\n",
		"fenced":      "```\nmodel = 'life'\nwidht = 5\n```\n",
		"colon":       "model = 'life'\nwidth = 5\ngeneration:50\n",
		"notes.lif":   "my notes",
	}
	results := byJob(t, on(fixture.Tree(t, files)))
	for name := range files {
		if r := results[name]; r == nil || r.Status != record.Failed {
			t.Errorf("%s: got %+v", name, r)
		}
	}
}

// FuzzAnyFile takes any bytes through decoding, recognition and solving.
func FuzzAnyFile(f *testing.F) {
	for _, sample := range samples {
		f.Add([]byte(sample))
		f.Add([]byte(forms["utf-16le"](forms["fenced"](sample))))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		cfg := on(inputs.Stdin)
		cfg.Stdin, cfg.Workers, cfg.Kinds, cfg.Timeout = bytes.NewReader(data), 1, kindsFor(t, 3), 50*time.Millisecond
		cfg.Limits = Limits{MaxFileSize: 1 << 16, MaxCells: 1 << 16, MaxSweep: 8}
		results := byJob(t, cfg)
		for _, r := range results {
			if strings.HasPrefix(r.Error, "panic") {
				t.Fatal(r.Error)
			}
		}
		if len(results) == 0 {
			t.Fatal("a named input has no record")
		}
	})
}
