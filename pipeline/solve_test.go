package pipeline

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/puzzlebatch/batch/pipeline/internal/fixture"
	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/pipeline/record"
)

func TestSolveGivesWhatARunGives(t *testing.T) {
	files := map[string]string{"sweep": sweepOf600, "long": strings.Repeat(fixture.Grid, 999), "packed": forms["gzip"](fixture.Aunts)}
	for format, sample := range samples {
		files[format] = forms["crlf"](sample)
	}
	for job, want := range byJob(t, on(fixture.Tree(t, files))) {
		name, combination, _ := strings.Cut(job, record.SweepMark)
		data := []byte(files[name])
		got, err := Solve(t.Context(), Config{}, Input{Path: name, Data: data, Combination: combination})
		if err != nil || got.Job != job || got.Fingerprint != want.Fingerprint || got.State != want.State || got.Part2.String() != want.Part2.String() {
			t.Fatalf("%s: got %+v, %v, want %+v", job, got, err, want)
		}
		if string(data) != files[name] {
			t.Fatalf("%s: the caller's data was changed", job)
		}
	}
}

func TestSolveSaysWhyNot(t *testing.T) {
	for want, in := range map[string]Input{
		"not a seating grid, an aunt list, a Life pattern or a scenario;": {Data: []byte("hello")},
		"line 8":                       {Data: []byte(fixture.Grid + "LL")},
		`no job "birth.2=5,seed=301"`:  {Data: []byte(sweepOf600), Combination: "birth.2=5,seed=301"},
		`no job "birth.2=5,seed=007"`:  {Data: []byte(sweepOf600), Combination: "birth.2=5,seed=007"},
		`no job "seed=1"`:              {Data: []byte(sweepOf600), Combination: "seed=1"},
		"9999 cells (see --max-cells)": {Data: []byte("model = 'life'")},
	} {
		_, err := Solve(t.Context(), Config{Limits: Limits{MaxCells: 9999}}, in)
		if _, ok := errors.AsType[*InputError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAKindIsHeldToItsContract(t *testing.T) {
	for figure, want := range map[string]string{"depth": "", "dpeth": `does not list its figure "dpeth"`} {
		cfg := withProbe(on(fixture.Tree(t, map[string]string{"a": "probe"})), solving(0, func(_ context.Context, _ kind.Budget, r *Result) error {
			r.Figures = record.Figures{record.Int(figure, 3)}
			return nil
		}))
		if r := byJob(t, cfg)["a"]; !strings.Contains(r.Error, want) || want == "" && r.Headline() != "depth 3" {
			t.Errorf("%s: got %+v", figure, r)
		}
	}
	twice := Config{Kinds: append(DefaultKinds(), DefaultKinds()[0])}
	if err := twice.Validate(); err == nil {
		t.Error("two kinds have one name")
	}
}
