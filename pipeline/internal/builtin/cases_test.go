package builtin

import (
	"slices"
	"strings"
	"testing"
)

func TestACaseIsTheJobThatItsKeysWouldMake(t *testing.T) {
	const top = "model = 'life'\nwidth = 20\n"
	names, jobs, err := jobsOf(top + `immortal = [[1, 1]]
		[[cases]]
		name = 0.5
		birth = { 3 = 50 }
		[sweep]
		seed = [4, 5]
		"birth.2" = 1
		[[cases]]
		name = "calm"
		immortal = [[2, 2]]
		[cases.survival]
		1 = 7`)
	if err != nil {
		t.Fatal(err)
	}
	alone := map[string]string{
		"birth.2=1,case=0.5,seed=4":  "immortal = [[1, 1]]\nbirth.3 = 50\nseed = 4",
		"birth.2=1,case=0.5,seed=5":  "immortal = [[1, 1]]\nbirth.3 = 50\nseed = 5",
		"birth.2=1,case=calm,seed=4": "immortal = [[2, 2]]\nsurvival.1 = 7\nseed = 4",
		"birth.2=1,case=calm,seed=5": "immortal = [[2, 2]]\nsurvival.1 = 7\nseed = 5",
	}
	for i, name := range names {
		_, single, err := jobsOf(top + "birth.2 = 1\n" + alone[name])
		if err != nil {
			t.Fatal(err)
		}
		got, want := jobs[i], single[0]
		params := got.Params
		own, last := params[:len(params)-1], params[len(params)-1]
		if got.Digest != want.Digest || !slices.Equal(own, want.Params) || !strings.Contains(name, last.Name+"="+last.Value) || last.Number != (last.Value == "0.5") {
			t.Errorf("%s has %v, and alone %v", name, params, want.Params)
		}
		delete(alone, name)
	}
	if len(alone) > 0 {
		t.Errorf("no jobs for %q", alone)
	}
}

func TestFaultsInCases(t *testing.T) {
	const first = "[[cases]]\nname = 1\nwidth = 5\n[[cases]]\n" // to line 5
	for rest, want := range map[string]string{
		first + "name = 2\n width = 0":                              "line 7, column 2: width must be",
		first + "name = 2\nbirth = { 2 = 1, 3 = 101 }":              "line 7, column 18: birth.3 must be",
		first + "nane = 2":                                          `line 6, column 1: unknown key "nane"; did you mean "name"?`,
		first + "width = 2":                                         "line 5, column 3: the case has no name",
		first + "name = 1.0":                                        "line 6, column 1: two cases have the name 1",
		first + "name = 'a,b'":                                      "line 6, column 1: name must be",
		first + "name = nan":                                        "line 6, column 1: name must be",
		first + "name = 2\nmodel = 'life'":                          "line 7, column 1: a case cannot have its own model",
		first + "name = 2\nsweep.seed = [1]":                        "line 7, column 7: a case cannot have its own sweep",
		first + "name = 2\nseed = 1\n[sweep]\nseed = [2]":           "line 7, column 1: seed is swept",
		"density = 1\n[[cases]]\nname = 1\ncells = 'o!'":            "line 5, column 1: give either the key",
		"immortal = []\n[[cases]]\nname = 1\nimmortal = [[200, 0]]": "line 5, column 1: cell [200, 0] is off",
		"cases = [{ name = 1 }, { name = 2, seed = 'x' }]":          "line 2, column 36: seed must be",
		"cases = [{ name = 1 }, {}]":                                "line 2, column 24: the case has no name",
		"cases = [{ name = 0 }, { name = -0.0 }]":                   "line 2, column 26: two cases have the name 0",
		"cases = [1]":                                               "line 2, column 1: cases must be tables",
		"cases = []":                                                "line 2, column 1: cases must be tables",
		"[cases]\nname = 1":                                         "line 3, column 1: cases must be tables",
		"[[case]]\nname = 1":                                        `line 2, column 3: unknown key "case"; did you mean "cases"?`,
	} {
		if _, err := firstJob("model = 'life'\n" + rest); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", rest, err, want)
		}
	}
}
