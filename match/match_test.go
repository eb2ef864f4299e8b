package match

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/puzzlebatch/batch/inputs/text"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const sample = `Sue 1: cars: 2, trees: 10, akitas: 1
Sue 2: cats: 7, goldfish: 5, vizslas: 0
Sue 5: cats: 10, pomeranians: 0, perfumes: 1`

var attributePattern = regexp.MustCompile(`([a-z]+): (\d+)`)

// naive follows the puzzle's text, for a list in the standard spelling.
func naive(list []byte) (part1, part2 Matches) {
	tape := map[string]int{"children": 3, "cats": 7, "samoyeds": 2, "pomeranians": 3, "akitas": 0, "vizslas": 0, "goldfish": 5, "trees": 3, "cars": 2, "perfumes": 1}
	for line := range strings.Lines(string(list)) {
		head, rest, _ := strings.Cut(line, ":")
		number, _ := strconv.ParseInt(head[len("Sue "):], 10, 64)
		fits1, fits2 := true, true
		for _, found := range attributePattern.FindAllStringSubmatch(rest, -1) {
			value, _ := strconv.Atoi(found[2])
			want, known := tape[found[1]]
			if !known {
				continue
			}
			fits1 = fits1 && value == want
			switch found[1] {
			case "cats", "trees":
				fits2 = fits2 && value > want
			case "pomeranians", "goldfish":
				fits2 = fits2 && value < want
			default:
				fits2 = fits2 && value == want
			}
		}
		if fits1 {
			part1 = append(part1, number)
		}
		if fits2 {
			part2 = append(part2, number)
		}
	}
	return part1, part2
}

func randomList(random *rand.Rand, aunts int) (list []byte) {
	names := append(defaultTape.names(), "ferrets")
	for range aunts {
		a := aunt{number: random.Int64N(1 << random.IntN(59))}
		for _, pick := range random.Perm(len(names))[:random.IntN(6)] {
			a.attributes = append(a.attributes, attribute{[]byte(names[pick]), random.Int64N(12)})
		}
		list = append(a.appendTo(list), '\n')
	}
	return list
}

func mustSolve(tb testing.TB, data []byte, opts Options) Solution {
	tb.Helper()
	s, err := Solve(tb.Context(), data, opts)
	if err != nil {
		tb.Fatalf("%.200q: %v", data, err)
	}
	return s
}

func TestEqualsNaive(t *testing.T) {
	random := rand.New(rand.NewPCG(16, 2015))
	for i := range 200 {
		aunts := 1 + random.IntN(400)
		list := randomList(random, aunts)
		part1, part2 := naive(list)
		s := mustSolve(t, list, Options{Shards: i % 10})
		if s.Aunts != aunts || !slices.Equal(s.Part1, part1) || !slices.Equal(s.Part2, part2) {
			t.Fatalf("case %d: got %d aunts, %v, %v; want %d, %v, %v", i, s.Aunts, s.Part1, s.Part2, aunts, part1, part2)
		}
	}
}

// checkSkim holds the kernel in use to its twin, and both to the parser.
func checkSkim(t *testing.T, line []byte) {
	t.Helper()
	data := slices.Concat(make([]byte, phraseSize), line, []byte{'\n'}, make([]byte, skimWindow))
	next, lines := skim(data, phraseSize, phraseSize, defaultTape.book())
	if twinNext, twinLines := skimPortable(data, phraseSize, phraseSize, defaultTape.book()); next != twinNext || lines != twinLines {
		t.Fatalf("%q: kernel %d, %d; twin %d, %d", line, next, lines, twinNext, twinLines)
	}
	if lines > 0 {
		f, err := matchLines(t.Context(), data[phraseSize:next], 0, next-phraseSize, defaultTape)
		if err != nil || !reflect.DeepEqual(f, findings{aunts: 1}) {
			t.Fatalf("%q was skimmed, but gives %+v, %v", line, f, err)
		}
	}
}

func TestSkimNoticesAnyDamage(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	const alphabet = "0129:, \nsSa\x00\xb0/"
	for line := range bytes.Lines(randomList(random, 300)) {
		checkSkim(t, line)
		for i := range line {
			c := []byte{alphabet[random.IntN(len(alphabet))]}
			checkSkim(t, slices.Concat(line[:i], c, line[i+1:]))
			checkSkim(t, slices.Concat(line[:i], c, line[i:]))
			checkSkim(t, slices.Concat(line[:i], line[i+1:]))
		}
	}
	checkSkim(t, []byte("Sue 1: cars: 9, cars: 8"))
}

// The kernel writes nothing, so the canaries around what it may read are lines that it would pass over too.
func TestSkimStaysWithinItsLines(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	list := Generate(random, Recipe{})
	longest := 0
	for range 500 {
		from := phraseSize + random.IntN(len(list)/2)
		start := from + bytes.IndexByte(list[from:], '\n') + 1
		last := start + random.IntN(1000)
		data := list[: last+skimWindow : last+skimWindow]
		next, lines := skim(data, start, last, defaultTape.book())
		if twinNext, twinLines := skimPortable(data, start, last, defaultTape.book()); next != twinNext || lines != twinLines {
			t.Fatalf("from %d to %d: kernel %d, %d; twin %d, %d", start, last, next, lines, twinNext, twinLines)
		}
		longest = max(longest, lines)
	}
	if longest < 10 {
		t.Errorf("no more than %d lines were skimmed at once", longest)
	}
}

func TestEveryRealPhraseIsSkimmed(t *testing.T) {
	if left := new(phrasebook{multiplier: defaultTape.book().multiplier}).fill(tapePhrases(defaultTape)); left > 0 {
		t.Errorf("%d phrases have no slot", left)
	}
}

func TestLongListInShards(t *testing.T) {
	aunts := 2_000_000
	if testing.Short() {
		aunts = 50_000
	}
	list := Generate(rand.New(rand.NewPCG(1, 1)), Recipe{Aunts: aunts, Any: true})
	one, seven := mustSolve(t, list, Options{Shards: 1}), mustSolve(t, list, Options{Shards: 7})
	if one.Aunts != aunts || len(one.Part1) < 2 || !slices.IsSorted(one.Part2) || !reflect.DeepEqual(one, seven) {
		t.Errorf("1 shard: %d aunts, %d matches; 7 shards: %d, %d", one.Aunts, len(one.Part1), seven.Aunts, len(seven.Part1))
	}
	for _, number := range []int{aunts - 7, aunts / 2} {
		list = bytes.Replace(list, fmt.Appendf(nil, "Sue %d:", number), fmt.Appendf(nil, "Sue %d;", number), 1)
		_, err := Solve(t.Context(), list, Options{Shards: 7})
		if fault, ok := errors.AsType[*text.Error](err); !ok || fault.Line != number {
			t.Errorf("got %v, want a fault on line %d", err, number)
		}
	}
}

func TestHarmlessForms(t *testing.T) {
	for form, ignored := range map[string]int{
		strings.ToUpper(sample):                             0,
		strings.ReplaceAll(sample, " ", ""):                 0,
		strings.ReplaceAll(sample, " ", "\u00a0"):           0,
		strings.NewReplacer(":", " :\t").Replace(sample):    0,
		strings.ReplaceAll(sample, "\n", " \n\n  ") + "\n":  0,
		"--- Day 16: Aunt Sue ---\n" + sample:               1,
		"```\n" + sample + "\n```\nPart 1: 2\nanswer: 5\n":  4,
		DefaultTape().String() + "\n" + sample + "\n2\n5\n": 2,
	} {
		s := mustSolve(t, []byte(form), Options{})
		if string(s.Text) != sample || s.IgnoredLines != ignored || fmt.Sprint(s.Part1, s.Part2, s.Warnings) != "[2] [5] []" {
			t.Errorf("%q: got %+v", form, s)
		}
	}
}

func TestFaults(t *testing.T) {
	for data, want := range map[string]string{
		sample + "\nSue 6: cars: 2, tre":                 "line 4, column 20: expected ':', but the line ends; it may have been cut off",
		sample + "\nSu":                                  `line 4, column 3: expected "Sue", but the line ends`,
		sample + "\nSue 6: cars: 2, cars: 3":             `line 4, column 17: "cars" is given twice`,
		sample + "\n Sue 6: cars: 18446744073709551618":  "line 4, column 15: a number may have at most 18 digits",
		"Sux 9: cars: 2\n" + sample:                      `line 1, column 1: expected "Sue", found "Sux"`,
		"Sue 1: dogs: 3\nSue 2: dogs: 4\nSeu 3: dogs: 3": `line 3, column 1: expected "Sue"`,
		"cats: seven\n" + sample:                         "line 1, column 7: expected a number, found 's'",
		"cats: 7\ncats: 8\n" + sample:                    `line 2, column 1: the tape gives "cats" twice`,
		"title\n" + sample + "\nnoise\n" + sample + "\n": `line 5, column 1: expected "Sue"`,
	} {
		if _, err := Solve(t.Context(), []byte(data), Options{}); err == nil || !strings.HasPrefix(err.Error(), want) || !Resembles([]byte(data)) {
			t.Errorf("%q: got %v, want %s", data, err, want)
		}
	}
}

func TestTapes(t *testing.T) {
	given, err := ParseTape([]byte("My tape\n```\n- Cats: <11, cars: 3\nferrets: 1\n```\n"))
	if err != nil || given.String() != "cars: =3\ncats: <11\nferrets: =1\n" {
		t.Fatalf("got %q, %v", given, err)
	}
	list := []byte("cats: 7, cars: 2\nSue 1: cars: 2\nSue 2: cats: 10\nSue 3: catz: 1, cars: 9\n")
	if s := mustSolve(t, list, Options{}); fmt.Sprint(s.Part1, s.Part2) != "[1] [1 2]" || !strings.Contains(s.Warnings[0], `"catz"`) {
		t.Errorf("pasted tape: %+v", s)
	}
	if s := mustSolve(t, list, Options{Tape: given}); fmt.Sprint(s.Part1, s.Part2) != "[] [2]" || !strings.Contains(s.Warnings[0], "differs") {
		t.Errorf("given tape: %+v", s)
	}
	for _, bad := range []string{"", "cats 7\ncars: 2", "cars: 2\nferrets: x", "cars: 2\nsome noise\ncats: 1"} {
		if tape, err := ParseTape([]byte(bad)); err == nil {
			t.Errorf("%q was read as %q", bad, tape)
		}
	}
}

func TestCutOffAfterANumber(t *testing.T) {
	list := Generate(rand.New(rand.NewPCG(1, 1)), Recipe{})
	if s := mustSolve(t, list[:bytes.LastIndexByte(list, ',')], Options{}); len(s.Warnings) != 1 {
		t.Errorf("warnings: %q", s.Warnings)
	}
}

func TestGeneratedListsHaveOneMatchEach(t *testing.T) {
	for _, aunts := range []int{0, 1, 2, 3000} {
		if part1, part2 := naive(Generate(rand.New(rand.NewPCG(5, 5)), Recipe{Aunts: aunts})); len(part1) != 1 || len(part2) != 1 {
			t.Errorf("%d aunts: matches %v, %v", aunts, part1, part2)
		}
	}
}

func FuzzSolve(f *testing.F) {
	f.Add([]byte(sample))
	f.Add([]byte("title\ncats: >1, x: 2\n sue 01 : X:2\n\n7"))
	f.Fuzz(func(t *testing.T, data []byte) {
		MayBe(data)
		Resembles(data)
		checkSkim(t, data)
		s, err := Solve(t.Context(), data, Options{Shards: len(data) % 4})
		if err != nil {
			return
		}
		again := mustSolve(t, s.Text, Options{Tape: s.Tape})
		if !bytes.Equal(again.Text, s.Text) || !slices.Equal(again.Part1, s.Part1) || !slices.Equal(again.Part2, s.Part2) {
			t.Fatalf("the tidy text gives %+v, the original %+v", again, s)
		}
	})
}

func FuzzParseTape(f *testing.F) {
	f.Add([]byte("title\ncats: >1, x: 2\n- trees: 3"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if tape, err := ParseTape(data); err == nil {
			if again, err := ParseTape([]byte(tape.String())); err != nil || again.String() != tape.String() {
				t.Fatalf("%q reads back as %q, %v", tape, again, err)
			}
		}
	})
}

func BenchmarkRealSize(b *testing.B) {
	var lists [][]byte
	for i := range 16 {
		lists = append(lists, Generate(rand.New(rand.NewPCG(1, uint64(i))), Recipe{}))
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if _, err := Solve(b.Context(), lists[i%len(lists)], Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
