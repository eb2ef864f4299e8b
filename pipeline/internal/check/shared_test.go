//go:build unix

package check

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/puzzlebatch/batch/pipeline/internal/fixture"
	"github.com/puzzlebatch/batch/pipeline/record"
)

var unescape = strings.NewReplacer(`\n`, "\n", `\r`, "\r", `\t`, "\t").Replace

func wantVerdict(t *testing.T, got *record.Check, allowed, output string) {
	t.Helper()
	if !slices.Contains(strings.Split(allowed, " or "), string(got.Verdict)) {
		t.Errorf("%.200s: got %s, %s; want %s", output, got.Verdict, got.Reason, allowed)
	}
}

// anyDay judges what the given solvers print for one input that we cannot solve.
func anyDay(t *testing.T, expected string, outputs ...string) []*record.Check {
	t.Helper()
	files := map[string]string{"in/day1.txt": "x"}
	if expected != "" {
		files["in/day1.refout"] = expected
	}
	var opts Options
	for i, output := range outputs {
		files[fmt.Sprint("said/", i)] = output
		opts.Solvers = append(opts.Solvers, fmt.Sprint("cat ", i))
	}
	dir := fixture.Tree(t, files)
	opts.Inputs = []string{filepath.Join(dir, "in/day{day}.txt")}
	opts.Dir = filepath.Join(dir, "said")
	return checks(t, dir, opts)
}

func TestSharedAnswers(t *testing.T) {
	_, rows := fixture.Shared(t, "answers")
	for _, row := range rows {
		wantVerdict(t, anyDay(t, row["part1"]+"\n"+row["part2"], unescape(row["output"]))[0], row["verdict"], row["output"])
	}
}

func TestSharedReadings(t *testing.T) {
	_, rows := fixture.Shared(t, "readings")
	for _, row := range rows {
		got := anyDay(t, row["part1"]+"\n"+row["part2"], unescape(row["output"]))[0]
		wantVerdict(t, got, row["verdict"], row["output"])
	}
}

func TestSharedVotes(t *testing.T) {
	_, rows := fixture.Shared(t, "votes")
	for _, row := range rows {
		outputs := []string{unescape(row["first"]), unescape(row["second"]), unescape(row["third"])}
		got := anyDay(t, "", outputs...)
		for i, allowed := range strings.Split(row["verdicts"], ", ") {
			wantVerdict(t, got[i], allowed, outputs[i])
		}
	}
}

func TestAllOfTheOutputIsRead(t *testing.T) {
	list, err := filepath.Abs("../../../inputs/examples/north/2015/day16.txt") // 283 and 261
	if err != nil {
		t.Fatal(err)
	}
	chatter := strings.Repeat("still thinking\n", 5000)
	for output, want := range map[string]string{
		chatter + "Part 1: 283\nPart 2: 261\n" + chatter:                   "pass",
		chatter + "283\n261\n" + chatter:                                   "pass",
		strings.Repeat("\rworking...", 500) + "\rPart 1: 283\nPart 2: 261": "pass",
		strings.Repeat(".", 3988) + " Part 1: 2839\nPart 2: 261":           "wrong",
		"283,261": "pass",
		"283,262": "wrong",
	} {
		dir := fixture.Tree(t, map[string]string{"said": output})
		wantVerdict(t, checks(t, list, Options{Solvers: []string{"cat said"}, Dir: dir})[0], want, output)
	}
}
