package play

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/internal/fixture"
)

func serve(tb testing.TB, cfg pipeline.Config) (address string, stop func()) {
	tb.Helper()
	ctx, cancel := context.WithCancel(tb.Context())
	ready, done := make(chan string), make(chan error)
	go func() { done <- Serve(ctx, cfg, 0, func(address string) { ready <- address }) }()
	select {
	case address = <-ready:
	case err := <-done:
		cancel()
		tb.Fatal(err)
	}
	stop = sync.OnceFunc(func() {
		cancel()
		if err := <-done; !errors.Is(err, context.Canceled) {
			tb.Error(err)
		}
	})
	tb.Cleanup(stop)
	return address, stop
}

func playing(tb testing.TB, name, content string) (cfg pipeline.Config) {
	tb.Helper()
	cfg.Paths = []string{filepath.Join(fixture.Tree(tb, map[string]string{name: content, "glider.rle": "bo$2bo$3o!"}), name)}
	return cfg
}

func TestOnlyThePageGetsIn(t *testing.T) {
	address, _ := serve(t, pipeline.Config{})
	root := address[:strings.LastIndex(address[:len(address)-1], "/")]
	for name, c := range map[string]struct {
		url, host, origin string
		want              int
	}{
		"the page":       {address, "", "", http.StatusOK},
		"its script":     {address + "main.js", "localhost:1", "http://localhost:1", http.StatusOK},
		"no secret":      {root + "/", "", "", http.StatusForbidden},
		"a wrong secret": {root + "/x/session", "", "", http.StatusForbidden},
		"another host":   {address, "example.com:80", "", http.StatusForbidden},
		"another origin": {address + "session", "", "http://127.0.0.1:1", http.StatusForbidden},
		"a local file":   {address + "session", "", "null", http.StatusForbidden},
		"our own source": {address + "play.go", "", "", http.StatusNotFound},
	} {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, c.url, http.NoBody)
		if err != nil {
			t.Fatal(err)
		}
		request.Host, request.Close = c.host, true
		if c.origin != "" {
			request.Header.Set("Origin", c.origin)
		}
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		response.Body.Close()
		if response.StatusCode != c.want {
			t.Errorf("%s: got %s", name, response.Status)
		}
	}
}

func newSession(cfg pipeline.Config) *session {
	st := newStage(cfg)
	return &session{stage: st, account: st.budget.NewAccount(nil)}
}

func (s *session) frameAt(ctx context.Context, next *scene, generation int64) (f *frame, err error) {
	for f == nil || f.Generation < generation {
		err = s.do(ctx, func(ctx context.Context) error {
			f, err = s.frame(ctx, request{Scene: next, Generation: generation})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return f, nil
}

func TestAnOpenedFileIsTheSameBoard(t *testing.T) {
	for name, content := range map[string]string{
		"open.rle":     "#CXRLE Pos=-70,5\nx=3,y=3,rule=B36/S23\nb2o$2o$bo!",
		"dead.rle":     "x=30,y=1,rule=B3/S23:P9,9\nb2o$2o$bo!",
		"pattern.toml": "model='life'\npattern='glider.rle'\nseed=9007199254740993\nimmortal=[[60,60]]\nbirth.2=0.5\nclicks=[{x=1,y=1,generation=5}]",
		"changes.toml": "model='unicolor'\n[[changes]]\ngeneration=7\nvariation=3",
		"sweep.toml":   "model='mandala'\nwidth=20\nheight=20\n[sweep]\nscale=[3,4]",
	} {
		cfg := playing(t, name, content)
		want, err := pipeline.Solve(t.Context(), pipeline.Config{}, pipeline.Input{Path: cfg.Paths[0], Data: []byte(content)})
		if err != nil {
			t.Fatal(err)
		}
		s := newSession(cfg)
		opened, err := s.openFile(t.Context(), cfg.Paths[0])
		if err != nil {
			t.Fatal(err)
		}
		if got, err := s.frameAt(t.Context(), &opened.Scene, 1000); err != nil || got.State != want.State {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

// edited has another click or change at a generation, and like the page forgets all later ones.
func edited(s *scene, generation int64, random *rand.Rand) *scene {
	next := *s
	next.Clicks = slices.DeleteFunc(slices.Clone(s.Clicks), func(c click) bool { return c.Generation > generation })
	next.Changes = slices.DeleteFunc(slices.Clone(s.Changes), func(c change) bool { return c.Generation >= generation })
	c := click{X: random.IntN(s.Width), Y: random.IntN(s.Height), Generation: generation}
	switch {
	case s.Model == "unicolor" || random.IntN(3) == 0:
		r := s.Rule
		r.Birth[2], r.Variation, r.Threshold = float64(random.IntN(3)), random.IntN(4), random.IntN(9)
		next.Changes = append(next.Changes, change{generation, r})
		return &next
	case s.Model == "life":
		c.Cell = []string{"alive", "dead", "immortal"}[random.IntN(3)]
	default:
		c.Color = &[3]uint8{uint8(random.IntN(256)), 0, 255}
	}
	next.Clicks = append(next.Clicks, c)
	return &next
}

// unexpected is any warning but that a saved file holds edits of later generations.
func unexpected(warning string) bool { return !strings.Contains(warning, "before they are made") }

func TestAnyWayThereGivesTheSavedBoard(t *testing.T) {
	presets, err := loadPresets(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 14))
	moves := 40
	if testing.Short() {
		moves = 6
	}
	for i, p := range presets[:len(presets)-1] {
		s := newSession(pipeline.Config{Limits: pipeline.Limits{MaxMemory: int64(i%2) << 23}})
		now, generation := &p.Scene, int64(0)
		for range moves {
			generation = max(0, generation+random.Int64N(80)-35)
			if random.IntN(2) == 0 {
				now = edited(now, max(0, generation-random.Int64N(2)), random)
			}
			got, err := s.frameAt(t.Context(), now, generation)
			if err != nil {
				t.Fatal(p.Title, err)
			}
			file, err := now.file()
			if err != nil {
				t.Fatal(err)
			}
			file = bytes.Replace(file, []byte("generations = 0"), fmt.Append(nil, "generations = ", generation), 1)
			want, err := pipeline.Solve(t.Context(), pipeline.Config{}, pipeline.Input{Data: file})
			if err != nil || got.State != want.State || slices.ContainsFunc(want.Warnings, unexpected) {
				t.Fatalf("%s: got %+v, but %+v, %v from\n%s", p.Title, got, want, err, file)
			}
		}
	}
}

func FuzzRequest(f *testing.F) {
	f.Add(`{"scene":{"model":"life","width":9,"height":9,"edge":"open","cells":"3o!","seed":"1","clicks":[{"x":-1,"y":2,"cell":"dead"}]},"generation":3,"view":{"width":9,"height":9}}`)
	f.Add(`{"scene":{"model":"seating","part":2,"cells":"LL\nL."},"generation":9,"view":{"x":-5,"width":99,"height":9,"shrink":3}}`)
	f.Fuzz(func(t *testing.T, body string) {
		var asked request
		if json.Unmarshal([]byte(body), &asked) != nil {
			return
		}
		asked.Generation %= 20
		s := newSession(pipeline.Config{Limits: pipeline.Limits{MaxCells: 1 << 16}})
		err := s.do(t.Context(), func(ctx context.Context) error {
			_, err := s.frame(ctx, asked)
			return errors.Join(err, s.save(ctx, asked, "png", io.Discard))
		})
		if err != nil && strings.Contains(err.Error(), "panic") {
			t.Fatal(err)
		}
	})
}
