package record

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/rs/zerolog"
)

func Example() {
	out := NewJSON(os.Stdout, Style{NoTime: true})
	out.Result(&Result{Source: Source{Path: "in/a.txt", Job: "a.txt", Owner: "a"}, Status: Failed, Error: "the file is empty"})
	if err := out.Flush(); err != nil {
		panic(err)
	}
	// Output: {"level":"error","v":1,"event":"result","path":"in/a.txt","job":"a.txt","owner":"a","status":"error","error":"the file is empty"}
}

const hostile = "=\x1b[2J\"<b>\n\u009b\u202e\xff"

// full has every field set, with 0 wherever that is a real value.
func full() *Result {
	zero := new(int64(0))
	part := &Part{Answer: zero, Outcome: "unique", Iterations: 1, Occupied: []int{0, 1}, Matches: []int64{}, Expected: zero}
	return &Result{
		Source:      Source{hostile, hostile + "j", hostile + "o", "life", HashOf(nil)},
		Fingerprint: Hash{1}, Status: OK, Error: "e", Line: 1, Column: 2, Reason: "r", Width: 3, Height: 4, Seats: new(0), Aunts: 5,
		Part1: part, Part2: part, Params: Params{{"z", `"`, false}, {"a", "-1.5", true}},
		Generations: zero, Population: zero, Activity: zero, Outcome: "still", Period: 6, SettledAt: zero,
		Roughness: new(0.0), Mean: []float64{0, 1.5, 2}, Symmetric: new(false), State: Hash{2},
		Bounds: &Bounds{-1, 0, 1, 2}, QuietAt: new(int64(2)), Object: &Object{"spaceship", zero, zero, zero, zero, zero, zero, new(int64(116)), &Census{"xs4_33": 8}}, Reached: 9, Board: "b",
		Averages: &Averages{0, new(0.0), new(0.0), new(0.0), new(0.0), new(0.0), new(0.0), new(0.5)},
		History:  []Sample{{0, zero, zero, new(0.0), []float64{0, 1, 2}, new(false), Figures{Int("lit", 3)}}},
		Soups:    2, Census: Census{"xs4_33": 3}, Samples: map[string][]int64{"xs4_33": {0}}, Longest: []Lifespan{{0, 0}}, Unsettled: []int64{0},
		Figures: Figures{Int("lit", 0), Text("word", "w")}, PictureDigest: HashOf([]byte("p")), BoardDigest: HashOf([]byte("b")), Picture: "p", IgnoredLines: 7, Warnings: []string{"w"}, Elapsed: 8 * time.Microsecond,
	}
}

func written(t *testing.T, newWriter func(io.Writer, Style) Writer) string {
	t.Helper()
	var out strings.Builder
	w := newWriter(&out, Style{})
	w.Start(Start{})
	w.Result(full())
	w.Summary(Summary{})
	if err := w.Flush(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func results(t *testing.T, log string) (list []*Result, tail Tail, err error) {
	t.Helper()
	tail, err = new(Decoder).Read(t.Context(), strings.NewReader(log), func(e Entry) {
		if e.Result != nil {
			list = append(list, e.Result)
		}
	})
	return list, tail, err
}

func TestJSONReadsBackWhole(t *testing.T) {
	for field, value := range reflect.ValueOf(*full()).Fields() {
		if field.IsExported() && value.IsZero() {
			t.Errorf("the test leaves %s out", field.Name)
		}
	}
	log := written(t, NewJSON)
	if got, _, err := results(t, log); err != nil || !reflect.DeepEqual(got, []*Result{full()}) || !strings.HasPrefix(log, jsonOpening) {
		t.Errorf("got %+v, %v from %s", got, err, log)
	}
}

func TestNamesStayText(t *testing.T) {
	const spelled = `=\x1b[2J"<b>\n\u009b\u202e\xff`
	if table := written(t, NewTable); !strings.Contains(table, spelled) || !strings.HasPrefix(table, tableOpening) {
		t.Errorf("table: %q", table)
	}
	text := written(t, NewCSV)
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil || rows[1][0] != "'"+strings.Replace(spelled, `\n`, "\n", 1) || !strings.HasPrefix(text, csvOpening) {
		t.Errorf("CSV: %q, %v", rows, err)
	}
}

func TestReadingIsTolerantButNotBlind(t *testing.T) {
	const line = `{"v":1,"event":"result","path":"a","status":"ok","novel":{"x":[1]}}`
	many := strings.Repeat(line+"\n", 20_000)
	list, tail, err := results(t, many+`{"v":2,"event":"novel","path":7}`+"\r\n\n"+line[:30])
	if err != nil || len(list) != 20_000 || !tail.Torn {
		t.Errorf("got %d results, %+v, %v", len(list), tail, err)
	}
	if _, _, err := results(t, many+line[:30]+"\n"+many); err == nil || !strings.HasPrefix(err.Error(), "line 20001:") {
		t.Errorf("a damaged line in the middle: %v", err)
	}
}

type failingWriter struct{}

func (failingWriter) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestAFailedWriteIsKept(t *testing.T) {
	for _, w := range []Writer{NewJSON(failingWriter{}, Style{}), NewCSV(failingWriter{}, Style{}), NewTable(failingWriter{}, Style{})} {
		for range 2000 {
			w.Result(full())
		}
		if !errors.Is(w.Err(), io.ErrShortWrite) || !errors.Is(w.Flush(), io.ErrShortWrite) {
			t.Errorf("%T: %v", w, w.Err())
		}
	}
}

func TestMeterMakesWay(t *testing.T) {
	var screen bytes.Buffer
	m := &Meter{Writer: NewTable(&screen, Style{NoTime: true}), Terminal: &screen, Width: func() int { return 53 }, Shared: true}
	m.Progress(Progress{Done: 1, Found: 9, Rate: 2, Left: 4 * time.Second, Job: "\x1b界界界", Generation: 5})
	m.Summary(Summary{Complete: true})
	if want := "\r1 of 9 done, 2.0/s, 4s left; generation 5 in \\x1b界\x1b[K\r\x1b[K\n0 ok\n"; m.Flush() != nil || screen.String() != want {
		t.Errorf("got %q, want %q", &screen, want)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(`{"v":1,"event":"start","shard":"1/2"}` + "\n" + `{"v":1,"event":"result","job":"a#b","path":"a","digest":"00","params":{"a":[1]},"part1":{"answer":1}}`)
	f.Fuzz(func(t *testing.T, log string) {
		list, tail, err := results(t, log)
		for _, r := range list {
			NewTable(io.Discard, Style{}).Result(r)
			NewCSV(io.Discard, Style{}).Result(r)
		}
		if err == nil && (tail.Whole > int64(len(log)) || tail.Torn && tail.Whole == int64(len(log))) {
			t.Fatalf("%+v of %d bytes", tail, len(log))
		}
	})
}

func TestZerologsGlobalsDoNotTouchRecords(t *testing.T) {
	want := strings.Split(written(t, NewJSON), `"time"`)[1]
	level, name, precision := zerolog.GlobalLevel(), zerolog.LevelErrorValue, zerolog.FloatingPointPrecision
	defer func() {
		zerolog.SetGlobalLevel(level)
		zerolog.LevelErrorValue, zerolog.FloatingPointPrecision = name, precision
	}()
	zerolog.SetGlobalLevel(zerolog.PanicLevel)
	zerolog.LevelErrorValue, zerolog.FloatingPointPrecision = "E", 0
	const clock = len(`:"2000-01-01T00:00:00Z"`)
	if got := strings.Split(written(t, NewJSON), `"time"`)[1]; got[clock:] != want[clock:] {
		t.Errorf("got %s, want %s", got, want)
	}
	zerolog.SetGlobalLevel(zerolog.Disabled)
	w := NewJSON(io.Discard, Style{})
	w.Start(Start{})
	if w.Flush() == nil {
		t.Error("nothing was written, and there is no error")
	}
}

func TestSpeeds(t *testing.T) {
	for want, motion := range map[string][3]int64{
		"c/4 diagonal": {-1, 1, 4}, "c/2 orthogonal": {0, -2, 4}, "2c/5 orthogonal": {2, 0, 5}, "c orthogonal": {1, 0, 1}, "(2,1)c/6 oblique": {1, -2, 6},
	} {
		if got := speed(motion[0], motion[1], motion[2]); got != want {
			t.Errorf("%v: got %s, want %s", motion, got, want)
		}
	}
}
