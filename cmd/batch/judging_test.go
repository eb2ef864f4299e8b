//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

type judged struct {
	Event, Job, Solver, Verdict, Command string
	InBaseline                           bool `json:"in_baseline"`
}

func (j judged) isNewFailure() bool {
	return j.Verdict != "pass" && j.Verdict != "unconfirmed" && !j.InBaseline
}

// verdictsIn reads a log, or the checks of a report.
func verdictsIn(t *testing.T, output string) map[string]judged {
	t.Helper()
	all := map[string]judged{}
	for line := range strings.Lines(output) {
		var record struct {
			judged
			Checks []judged
		}
		if !strings.HasPrefix(line, "{") || strings.Contains(line, `"event":"summary"`) {
			continue
		}
		if err := json.Unmarshal([]byte(line), &record); err != nil {
			t.Fatal(err)
		}
		if record.Event == "check" {
			record.Checks = []judged{record.judged}
		}
		for _, check := range record.Checks {
			all[check.Solver+" on "+check.Job] = check
		}
	}
	return all
}

// writeSolvers gives some of four people a new solver: right, wrong alike, unfinished, or wrong on one input.
func writeSolvers(t *testing.T, dir string, random *rand.Rand, chance int) {
	t.Helper()
	for _, name := range []string{"ann", "bo", "cy", "dee"} {
		answers := []string{"$((n*3))", "$((n*3))", "$((n*3))", "$((n*4))", "0", "7", "None", "$((n == 2 ? 9 : n*3))", "; exit 1"}
		if random.IntN(chance) == 0 {
			overwrite(t, filepath.Join(dir, name+".sh"), "read n; echo Part 1: $((n+10)); echo Part 2: "+answers[random.IntN(len(answers))])
		}
	}
}

func TestNoShardSelectionOrBaselineReversesAVerdict(t *testing.T) {
	t.Parallel()
	seeds := uint64(5)
	if testing.Short() {
		seeds = 1
	}
	for seed := range seeds {
		random, dir := rand.New(rand.NewPCG(seed, 0)), t.TempDir()
		run := func(script string) string {
			out, _ := shell(t, dir, "check() { batch check --solvers s.toml \"$@\"; }\n"+script)
			return out
		}
		overwrite(t, filepath.Join(dir, "s.toml"), "inputs = 'in/{owner}/day{day}.txt'\nexamples = 'ex/{day}.txt'\n[[solver]]\nfiles = '{name}.sh'\nrun = 'sh {file}'")
		run(fmt.Sprintf("for n in $(seq %d); do mkdir -p in/p$n; echo $n > in/p$n/day1.txt; done", 2+random.IntN(3)))
		if random.IntN(2) == 0 {
			run("mkdir ex; echo 5 > ex/1.txt; printf '15\n15\n' > ex/1.refout")
		}
		writeSolvers(t, dir, random, 1)
		whole := verdictsIn(t, run("check -o ../whole.jsonl; cat ../whole.jsonl"))

		const shards = "for i in 0 1 2; do check --shard $i/3 -o ../$i.jsonl; done; "
		for script, exact := range map[string]bool{
			"check -j 1 --ordered":                        true,
			shards + "batch compare ../?.jsonl":           true,
			"check --shard 0/2; check --shard 1/2":        false,
			"check in/p1; check --exclude p1":             false,
			"check --pick ann --pick bo; check --pick cy": false,
			"check --baseline ../whole.jsonl -o ../b.jsonl --pick dee in/p2 --force; cat ../b.jsonl": false,
		} {
			got := verdictsIn(t, run(script))
			for name, check := range got {
				if check.Verdict != whole[name].Verdict && (exact || check.Verdict != "unconfirmed") {
					t.Errorf("seed %d: %s: %s is %s, and in a whole check %s", seed, script, name, check.Verdict, whole[name].Verdict)
				}
			}
			if len(got) == 0 || exact && len(got) != len(whole) {
				t.Errorf("seed %d: %s has %d verdicts", seed, script, len(got))
			}
		}
		for name, check := range whole {
			if check.Command != "" && verdictsIn(t, run(check.Command))[name].Verdict != check.Verdict {
				t.Errorf("seed %d: %s does not give %s again", seed, check.Command, check.Verdict)
			}
		}

		writeSolvers(t, dir, random, 2)
		next := verdictsIn(t, run("check --baseline ../whole.jsonl -o ../next.jsonl; check -o ../plain.jsonl; cat ../next.jsonl"))
		checkThatCompareAgrees(t, next, func(format string) string {
			return run("batch compare --baseline ../whole.jsonl ../plain.jsonl --format " + format)
		})
		for name, check := range verdictsIn(t, run("check --baseline ../next.jsonl -o ../last.jsonl; cat ../last.jsonl")) {
			if check.Verdict != next[name].Verdict || check.isNewFailure() {
				t.Errorf("seed %d: with nothing changed, %s goes from %+v to %+v", seed, name, next[name], check)
			}
		}
		logs, _ := filepath.Glob(filepath.Join(dir, "..", "*.jsonl"))
		for _, log := range logs {
			_ = os.Remove(log) // or the next seed fails
		}
	}
}

func checkThatCompareAgrees(t *testing.T, byCheck map[string]judged, compare func(format string) string) {
	t.Helper()
	news, byCompare, brief, changes := 0, verdictsIn(t, compare("json")), compare("brief"), compare("csv")
	for name, check := range byCheck {
		if byCompare[name].Verdict != check.Verdict || byCompare[name].InBaseline != check.InBaseline {
			t.Errorf("check says %+v, and compare %+v", check, byCompare[name])
		}
		if broke := regexp.MustCompile(`(?m)^broke,.*,` + name + `$`).MatchString(changes); broke != check.isNewFailure() {
			t.Errorf("check says %+v, and the changes are\n%s", check, changes)
		}
		if check.isNewFailure() {
			news++
		}
	}
	headline := fmt.Sprintf("## %d new failure", news)
	if news == 0 {
		headline = "## No new failures"
	}
	if !strings.Contains(compare("markdown"), headline) || !strings.Contains(compare("junit"), fmt.Sprintf(`failures="%d"`, news)) || strings.Contains(brief, "broke") != (news > 0) {
		t.Errorf("check has %d new failures, and Markdown, JUnit or the brief has not", news)
	}
}
