package compare

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/internal/fixture"
	"github.com/puzzlebatch/batch/pipeline/internal/runlog"
	"github.com/puzzlebatch/batch/pipeline/record"
)

var owners = []string{"north", "south", "west"}

// randomTree repeats names and contents on purpose.
func randomTree(t *testing.T, random *rand.Rand) string {
	t.Helper()
	contents := []string{fixture.Grid, fixture.Aunts, "LL", "model = 'life'\ngenerations = 1\n[sweep]\nseed = [1, 2, 3]"}
	files := map[string]string{}
	for _, owner := range owners {
		files[owner+"/day11.txt"] = contents[random.IntN(2)]
		for range random.IntN(4) {
			files[owner+"/"+[]string{"a.txt", "b", "in/a.txt", "in/c"}[random.IntN(4)]] = contents[random.IntN(len(contents))]
		}
	}
	return fixture.Tree(t, files)
}

func resume(t *testing.T, path string, cfg pipeline.Config) {
	t.Helper()
	log, err := runlog.Open(t.Context(), path, runlog.Resume)
	if err != nil {
		t.Fatal(err)
	}
	cfg.Resume = log.Index()
	_, err = pipeline.Write(t.Context(), cfg, record.NewJSON(log, record.Style{}))
	if err = errors.Join(err, log.Close()); err != nil {
		t.Fatal(err)
	}
}

// kill cuts a log somewhere in its last run, after the start record.
func kill(t *testing.T, random *rand.Rand, path string) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	start := strings.LastIndex(string(data), `{"level":"info","v":1,"event":"start"`)
	start += strings.Index(string(data[start:]), "\n") + 1
	if err := os.Truncate(path, int64(start+random.IntN(len(data)-start-1))); err != nil {
		t.Fatal(err)
	}
}

func rows(r *Report) (rows []string) {
	for _, result := range r.results() {
		rows = append(rows, fmt.Sprint(filepath.ToSlash(result.Path), result.Swept(), " ", runlog.Answer(result)))
	}
	slices.Sort(rows)
	return rows
}

func TestARunSplitInAnyWayIsWholeOrSaysThatItIsNot(t *testing.T) {
	rounds, failed := 150, 0
	if testing.Short() {
		rounds = 30
	}
	for seed := range uint64(rounds) {
		random := rand.New(rand.NewPCG(seed, 3))
		tree, dir := randomTree(t, random), t.TempDir()
		roots := []string{tree}
		if random.IntN(3) > 0 {
			roots = nil
			for _, owner := range owners {
				roots = append(roots, filepath.Join(tree, owner))
			}
		}
		var logs []string
		spoilt := false
		for _, root := range roots {
			parts := []pipeline.Config{on(root), on(root)}
			switch random.IntN(3) {
			case 0:
				parts[0].Include, parts[1].Exclude = []string{"*.txt"}, []string{"*.txt"}
			case 1:
				parts[1].Include = []string{"day11.txt"} // they overlap
			default:
				parts = parts[:1]
			}
			for _, cfg := range parts {
				count := 1 + random.IntN(3)
				for index := range count {
					cfg.Shard = record.Shard{Index: index, Count: count}
					log := filepath.Join(dir, fmt.Sprint(len(logs), ".jsonl"))
					resume(t, log, cfg)
					narrow := cfg
					filtered := cfg.Include != nil || cfg.Exclude != nil
					narrow.Include = []string{"b"}
					switch fate := random.IntN(40); {
					case fate < 5:
						kill(t, random, log)
						resume(t, log, cfg)
					case fate < 10 && (!filtered || count == 1): // or the narrow run would lack its other shards
						kill(t, random, log)
						resume(t, log, narrow)
						resume(t, log, cfg)
					case fate < 14 && !filtered:
						resume(t, log, narrow)
					case fate == 20:
						kill(t, random, log)
						spoilt = true
					case fate == 21:
						kill(t, random, log)
						resume(t, log, narrow)
						spoilt = true
					case fate == 22 && index > 0:
						spoilt = true
						_ = os.Remove(log)
						continue
					}
					logs = append(logs, log)
				}
			}
		}
		random.Shuffle(len(logs), func(i, k int) { logs[i], logs[k] = logs[k], logs[i] })
		joined := report(t, on(logs...), tree)
		got, want := rows(joined), rows(report(t, on(tree)))
		switch {
		case spoilt:
			failed++
			if joined.Succeeded() || len(joined.Warnings) == 0 {
				t.Errorf("seed %d: a part is missing, but the warnings are %q", seed, joined.Warnings)
			}
		case !joined.Succeeded() || !slices.Equal(got, want) || len(joined.Changes) > 0:
			t.Errorf("seed %d: %q, %v\ngot  %q\nwant %q", seed, joined.Warnings, joined.Changes, got, want)
		}
	}
	if failed == 0 || failed == rounds {
		t.Errorf("%d of %d rounds lacked a part", failed, rounds)
	}
}
