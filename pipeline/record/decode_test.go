package record

import (
	"encoding/json"
	"reflect"
	"testing"
)

// sweepRecord is a line of the log of a sweep, which may have millions.
const sweepRecord = `{"level":"info","v":1,"event":"result","path":"sweep.toml","job":"sweep.toml#density=0.35,seed=1234","owner":"sweep",` +
	`"kind":"life","digest":"b484dc32a22409928c26f4e574890cd4","fingerprint":"0f1f6487869a1d82e2a05c34c045466c","status":"ok","width":8,"height":8,` +
	`"params":{"rule":"B3/S23","edge":"torus","width":8,"height":8,"generations":4,"seed":1234,"density":0.35},"generations":4,"population":28,` +
	`"activity":32,"outcome":"running","state":"3c0ff104dc6d7fffcc4150e82ef0b8b4","bounds":{"x":0,"y":0,"width":8,"height":8},` +
	`"elapsed_us":3,"time":"2026-01-01T00:00:00Z"}`

// BenchmarkDecode shows what goccy/go-json buys over the standard library.
func BenchmarkDecode(b *testing.B) {
	line := []byte(sweepRecord)
	for name, decode := range map[string]func() error{
		"goccy":    func() error { _, err := Decoder{}.Decode(line); return err },
		"standard": func() error { return json.Unmarshal(line, new(resultLine)) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if err := decode(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestParamsKeepTheirOrderAndBytes(t *testing.T) {
	params := Params{Text("z", "a&b<\u2028\"\\"), Int("a", 7), Float("m", 0.5), Int("a", 8)}
	const want = `{"z":"a&b<\u2028\"\\","a":7,"m":0.5,"a":8}`
	if got, err := params.MarshalJSON(); err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
	var read Params
	if err := read.UnmarshalJSON([]byte(want)); err != nil || !reflect.DeepEqual(read, params) {
		t.Errorf("read %+v, %v", read, err)
	}
}

func FuzzParams(f *testing.F) {
	for _, seed := range []string{`{"a":[1, {}],"b":null,"c":"\u00e9"}`, `{"a":01}`, `{"a":1,}`, `{"a" 1}`, `{"a":"\x"}`, `{"a":1`, `{1:1}`, `null`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, params string) {
		line := []byte(`{"v":1,"event":"result","params":` + params + `}`)
		entry, err := Decoder{}.Decode(line)
		if err != nil || entry.Result == nil {
			return
		}
		if !json.Valid(line) {
			t.Errorf("%s is accepted", line)
		}
		if written, err := entry.Result.Params.MarshalJSON(); err != nil || !json.Valid(written) {
			t.Errorf("%s is written again as %s, %v", line, written, err)
		}
	})
}
