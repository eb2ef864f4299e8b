package builtin

import (
	"context"
	"strings"
	"testing"

	"github.com/puzzlebatch/batch/pipeline/internal/budget"
	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/pipeline/kind/keys"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// jobsOf opens a scenario, and gives its jobs by their names. A job with a fault has that in place of its result.
func jobsOf(data string) (names []string, jobs []*kind.Job, err error) {
	account := budget.New(budget.Limits{CPUs: 1}).NewAccount(nil)
	defer account.Rest()
	in := kind.Input{Path: "a.toml", Text: []byte(data), MaxSweep: 1000, MaxCells: 1 << 20, Budget: account}
	in.Load = func(context.Context, string) ([]byte, error) { return []byte("x = 3, y = 1, rule = B36/S23\n3o!"), nil }
	form := map[string]kind.Form{"unicolor": Unicolor.Form(), "mandala": Mandala.Form()}[keys.ModelOf(in.Text)]
	if form.Open == nil {
		form = Life.Form()
	}
	_, err = account.Do(context.Background(), func(ctx context.Context) error {
		work, err := form.Open(ctx, in)
		switch work := work.(type) {
		case *kind.Job:
			names, jobs = []string{""}, []*kind.Job{work}
		case *kind.Sweep:
			for i := range work.Size {
				names, jobs = append(names, work.Name(i)), append(jobs, work.Job(i))
			}
		}
		if err == nil && jobs[0].Memory == 0 {
			_, err = jobs[0].Solve(ctx, account, new(record.Result))
		}
		return err
	})
	return names, jobs, err
}

// firstJob returns the first job's params, or the first fault in the file or in that job.
func firstJob(data string) (string, error) {
	_, jobs, err := jobsOf(data)
	if err != nil {
		return "", err
	}
	return jobs[0].Params.String(), nil
}

func TestSettings(t *testing.T) {
	const life = "rule=B3/S23,edge=torus,width=128,height=128,generations=1000,seed=1,density=0.35"
	for data, want := range map[string]string{
		`model = "life"`: life,
		`Model = “Life”` + "\nGenerations = 1e3":                   life,
		"model = 'life'\n[birth]\n2 = 1":                           life + ",birth.2=1",
		"model = 'life'\n[sweep.birth]\n2 = [1.0, 2]":              life + ",birth.2=1",
		"model = 'life'\nbirth.2 = 9\n[sweep]\n'birth.2' = [1, 2]": life + ",birth.2=1",
		"model = 'life'\npattern = 'a/b.rle'\nimmortal = [[0, 0]]": "rule=B36/S23,edge=torus,width=128,height=128,generations=1000,seed=1,pattern=a/b.rle,immortal=1",
		"model = 'mandala'\nmethod = 'c'":                          "width=95,height=95,generations=1000,method=C,threshold=4,scale=10,clicks=1",
		"model = 'mandala'\n[[clicks]]\nx = 1\ny = 2":              "width=95,height=95,generations=1000,method=B,threshold=4,scale=10,clicks=1",
	} {
		if got, err := firstJob(data); got != want || err != nil {
			t.Errorf("%q: got %s, %v", data, got, err)
		}
	}
}

func TestFaults(t *testing.T) {
	for rest, want := range map[string]string{
		"  widht = 3":                                 `line 2, column 3: unknown key "widht"; did you mean "width"?`,
		"[swep]\nseed = [1]":                          "line 3, column 1: seed is in [swep]",
		"[brith]\n2 = 1":                              `line 3, column 1: unknown key "brith.2"; did you mean "birth"?`,
		"[birth]\n9 = 1":                              "line 3, column 1: [birth] is a table, with keys from 0 to 8",
		"generation:50":                               "line 2, column 11: ",
		"[sweep]\nmodel = ['life']":                   "line 3, column 1: model cannot be swept",
		"variation = 1":                               "line 2, column 1: variation is not a key of life",
		"density = 35":                                "line 2, column 1: density must be a number from 0 to 1",
		"density = nan":                               "line 2, column 1: density must be",
		"width = 1.5":                                 "line 2, column 1: width must be a whole number",
		"generations 500":                             "line 2, column 13: ",
		"density = 1\npattern = 'a.rle'":              "line 2, column 1: give either",
		"pattern = '../a.rle'":                        "line 2, column 1: pattern must name a file in or below",
		"pattern = 'a.rle'\nwidth = 2":                "line 2, column 1: the pattern of 3×1 cells does not fit",
		"immortal = [[128, 0]]":                       "line 2, column 1: cell [128, 0] is off the board",
		"edge = 'open'\nbirth.0 = 1":                  "line 2, column 1: rule B03/S23 gives birth on 0",
		"width = 1000000000000\nheight = 99999999999": "line 2, column 1: a board of 1000000000000×99999999999 is past the limit",
		"[sweep]\nseed = [1, 1.0]":                    "line 3, column 1: the sweep gives seed the value 1 twice",
		"[sweep]\nseed = {from = 2, to = 1}":          "line 3, column 1: seed must be a list, or a rising range",
		"[sweep]\nwidth = {from = 0, to = 1}":         "line 3, column 1: width must be",
		"[sweep]\nseed = {from = -9223372036854775808, to = 9223372036854775807}": "line 2, column 2: the sweep is past the limit",
	} {
		data := "model = 'life'\n" + rest
		if _, err := firstJob(data); err == nil || !strings.HasPrefix(err.Error(), want) || keys.ModelOf([]byte(data)) != "life" {
			t.Errorf("%q: got %v, want %s", rest, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("model = 'life'\nimmortal = [[1, 2]]\n[birth]\n2 = 1.5\n[sweep]\nseed = {from = 1, to = 9, step = 2}\npattern = ['a.rle']")
	f.Add("title\nmodel = 'mandala'\nclicks = [{x = 1, y = 2, color = [1, 2, 3]}]\n```")
	f.Add("model = 'life'\n[[cases]]\nname = 0.5\nbirth = {3 = 5}\n[[cases]]\nname = 'a'\n[[cases.changes]]\ngeneration = 1\nrule = 'B2/S'")
	f.Fuzz(func(t *testing.T, data string) {
		Family.Resembles([]byte(data))
		if params, err := firstJob(data); err == nil && !strings.Contains(params, "width=") {
			t.Fatalf("a valid scenario has the params %q", params)
		}
	})
}
