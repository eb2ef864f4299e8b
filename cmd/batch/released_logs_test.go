//go:build linux

package main

// The command of commit 65a6c33 wrote logs/, reports/ and pictures/ in testdata/released,
// from within that folder and with the files of addSpecialFiles in place:
//
//	batch --ordered --no-time -o logs/NAME.jsonl ARGS    for each of releasedRuns
//	batch check --ordered --no-time -o logs/check.jsonl --solver 'echo 4; echo 5' \
//		inputs/answers inputs/puzzles/bo/blinks.txt
//	batch compare ARGS | jq -c . > reports/NAME.json
//
// The command of commit 8f21445 added boards/, and the logs and reports named scripted, saved, boards and group.
// The log of the group is from groupCheck, with the same three flags.
//
// The command of commit 5149e04 added those named searches and team, the latter from teamCheck with --accept, and team/answers.
//
// These files stand for what users have stored, so never write them again with a later build.
// The tests are for Linux because some fingerprints cover its words for an error.

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const releasedDir = "testdata/released"

var releasedRuns = []struct {
	name, args string
	status     int
}{
	{"puzzles", "--verbose inputs/puzzles", 0},
	{"forms", "inputs/forms", 0},
	{"patterns", "inputs/patterns", 0},
	{"generations", "--generations 17 inputs/patterns", 0},
	{"scenarios", "inputs/scenarios", 0},
	{"warnings", "--strict inputs/warnings", 1},
	{"tape", "--tape tape.txt inputs/taped", 0},
	{"unreadable", "inputs/unreadable", 0},
	{"special", "inputs/special", 0},
	{"answers", "inputs/answers", 1},
	{"expect", "--expect expect.csv inputs/answers", 0},
	{"pictures", "--pictures pictures inputs/drawn", 0},
	{"damaged", "inputs/damaged", 1},
	{"shard-0", "--shard 0/3 inputs/puzzles inputs/scenarios", 0},
	{"shard-1", "--shard 1/3 inputs/puzzles inputs/scenarios", 0},
	{"shard-2", "--shard 2/3 inputs/puzzles inputs/scenarios", 0},
	{"scripted", "inputs/scripted", 0},
	{"saved", "--generations 50 --save boards inputs/saved", 0},
	{"boards", "--generations 50 boards", 0},
	{"searches", "inputs/searches", 0},
}

// groupCheck reads a solvers file that has every key. Two of its four solvers fail.
const groupCheck = "check --solvers group/solvers.toml"

func TestReleasedLogsResume(t *testing.T) {
	dir := copyReleased(t)
	for _, run := range releasedRuns {
		t.Run(run.name, func(t *testing.T) {
			log := filepath.Join(dir, "logs", run.name+".jsonl")
			before := readFile(t, log)
			_, status := runForReleased(t, dir, append(strings.Fields(run.args), "--resume", "-o", log))
			if status != run.status {
				t.Errorf("exit code %d, want %d", status, run.status)
			}
			added, kept := strings.CutPrefix(readFile(t, log), before)
			if !kept {
				t.Fatal("the released records were changed")
			}

			// What was ok is now resumed. Failures are always tried again, and an unsymmetric Mandala once.
			want := decodeRecords(t, before)["summary"]
			again := float64(strings.Count(before, `"symmetric":false,"state"`))
			want["resumed"] = want["ok"].(float64) - again
			want["ok"] = again
			got := decodeRecords(t, added)["summary"]
			checkReleased(t, "summary", got, want)
			if got["left_over"] != nil {
				t.Errorf("%v jobs are left over", got["left_over"])
			}
			if t.Failed() {
				t.Logf("the run added:\n%s", added)
			}
		})
	}
}

func TestReleasedInputsGiveTheSameResults(t *testing.T) {
	dir := copyReleased(t)
	for _, run := range releasedRuns {
		t.Run(run.name, func(t *testing.T) {
			out, status := runForReleased(t, dir, strings.Fields(run.args))
			if status != run.status {
				t.Errorf("exit code %d, want %d", status, run.status)
			}
			checkReleasedRecords(t, out, run.name)
		})
	}
}

func TestReleasedSolversFileGivesTheSameVerdicts(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	out, status := runForReleased(t, copyReleased(t), strings.Fields(groupCheck+" --ordered"))
	if status != 1 {
		t.Errorf("exit code %d, want 1", status)
	}
	checkReleasedRecords(t, out, "group")
}

// A released check does not say what its solver depended on, so it is done again, once.
func TestReleasedCheckLogResumes(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	dir := copyReleased(t)
	log := filepath.Join(dir, "logs", "group.jsonl")
	resume := func() (added string) {
		before := readFile(t, log)
		if _, status := runForReleased(t, dir, append(strings.Fields(groupCheck), "--resume", "-o", log)); status != 1 {
			t.Errorf("exit code %d, want 1", status)
		}
		added, kept := strings.CutPrefix(readFile(t, log), before)
		if !kept {
			t.Fatal("the released records were changed")
		}
		return added
	}
	want := map[string]any{"ok": 4.0, "errors": 4.0, "resumed": 0.0, "complete": true}
	checkReleased(t, "summary", decodeRecords(t, resume())["summary"], want)
	want = map[string]any{"ok": 0.0, "errors": 0.0, "resumed": 8.0, "wrong": 4.0, "complete": true}
	checkReleased(t, "summary", decodeRecords(t, resume())["summary"], want)
}

// teamCheck has answer files. The solver cy is wrong in part 2.
const teamCheck = "check --solvers team/solvers.toml"

func TestReleasedAnswersAndBaselinesStillCount(t *testing.T) {
	dir := copyReleased(t)
	out, status := runForReleased(t, dir, strings.Fields(teamCheck+" --pick cy"))
	want := map[string]any{"verdict": "wrong", "part2": map[string]any{"expected": 8.0, "judged_by": "expected"}}
	if checkReleased(t, "cy", decodeRecords(t, out)["check bo/day1.txt cy"], want); status != 1 {
		t.Errorf("exit code %d, want 1", status)
	}
	if err := os.RemoveAll(filepath.Join(dir, "team", "answers")); err != nil {
		t.Fatal(err)
	}
	out, status = runForReleased(t, dir, strings.Fields(teamCheck+" --baseline logs/team.jsonl"))
	if checkReleased(t, "summary", decodeRecords(t, out)["summary"], map[string]any{"in_baseline": 2.0}); status != 0 {
		t.Errorf("exit code %d against the baseline, want 0", status)
	}
}

func checkReleasedRecords(t *testing.T, output, logName string) {
	t.Helper()
	got := decodeRecords(t, output)
	want := decodeRecords(t, readFile(t, filepath.Join(releasedDir, "logs", logName+".jsonl")))
	gotNames := slices.Sorted(maps.Keys(got))
	wantNames := slices.Sorted(maps.Keys(want))
	if !slices.Equal(gotNames, wantNames) {
		t.Fatalf("the records are %q, want %q", gotNames, wantNames)
	}
	for _, name := range wantNames {
		if strings.HasPrefix(name, "check ") {
			delete(want[name], "fingerprint") // it covers the variables, which differ between machines
			delete(want[name], "command")
			delete(want["summary"], "wrong") // it left out the verdicts of that name
		}
		checkReleased(t, name, got[name], want[name])
	}
}

func TestReleasedLogsCompare(t *testing.T) {
	for _, report := range []struct {
		name, args string
		status     int
	}{
		{"puzzles", "logs/puzzles.jsonl", 0},
		{"forms", "logs/forms.jsonl", 0},
		{"patterns", "logs/patterns.jsonl", 0},
		{"generations", "logs/generations.jsonl", 0},
		{"scenarios", "logs/scenarios.jsonl", 0},
		{"warnings", "logs/warnings.jsonl", 0},
		{"tape", "logs/tape.jsonl", 0},
		{"unreadable", "logs/unreadable.jsonl", 0},
		{"special", "logs/special.jsonl", 0},
		{"answers", "logs/answers.jsonl", 1},
		{"expect", "logs/expect.jsonl", 0},
		{"pictures", "logs/pictures.jsonl", 0},
		{"damaged", "logs/damaged.jsonl", 1},
		{"shards", "logs/shard-0.jsonl logs/shard-1.jsonl logs/shard-2.jsonl", 0},
		{"shard-0", "logs/shard-0.jsonl", 1}, // the other shards are missing
		{"baseline", "logs/generations.jsonl --baseline logs/patterns.jsonl", 0},
		{"check", "logs/check.jsonl", 1}, // it opens, but verdicts are not results
		{"scripted", "logs/scripted.jsonl", 0},
		{"boards", "logs/boards.jsonl", 0},
		{"group", "logs/group.jsonl", 1},
		{"searches", "logs/searches.jsonl", 0},
		{"team", "logs/team.jsonl", 1},
	} {
		t.Run(report.name, func(t *testing.T) {
			out, status := runForReleased(t, releasedDir, strings.Fields("compare "+report.args))
			if status != report.status {
				t.Errorf("exit code %d, want %d", status, report.status)
			}
			want := readFile(t, filepath.Join(releasedDir, "reports", report.name+".json"))
			wanted := decodeObject(t, want)
			if report.name == "check" {
				delete(wanted, "same_input") // it was empty for any log of check
			}
			checkReleased(t, "report", decodeObject(t, out), wanted)
		})
	}
}

func copyReleased(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(releasedDir)); err != nil {
		t.Fatal(err)
	}
	// The changelog's step for two encodings that are no longer guessed.
	for name, from := range map[string]encoding.Encoding{
		"aunts-utf16be.txt": unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		"grid-utf32.txt":    utf32.UTF32(utf32.LittleEndian, utf32.ExpectBOM),
	} {
		path := filepath.Join(dir, "inputs", "forms", name)
		text, err := from.NewDecoder().String(readFile(t, path))
		if err = errors.Join(err, os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	if err := addSpecialFiles(filepath.Join(dir, "inputs", "special")); err != nil {
		t.Fatal(err)
	}
	return dir
}

// addSpecialFiles makes the unreadable answers that do not belong in a repository.
func addSpecialFiles(dir string) error {
	// With ".refout" added, this name is too long to open.
	longName := strings.Repeat("n", 250)
	return errors.Join(
		os.Symlink("loop.refout", filepath.Join(dir, "loop.refout")),
		os.Symlink("loop.txt/x", filepath.Join(dir, "through-file.refout")),
		syscall.Mkfifo(filepath.Join(dir, "pipe.refout"), 0o666),
		os.WriteFile(filepath.Join(dir, "too-large.refout"), []byte(strings.Repeat("\n", 70_000)), 0o666),
		os.WriteFile(filepath.Join(dir, longName), []byte("L.L\nLLL\n"), 0o666),
	)
}

func decodeObject(t *testing.T, text string) map[string]any {
	t.Helper()
	var object map[string]any
	if err := json.Unmarshal([]byte(text), &object); err != nil {
		t.Fatalf("%v in %q", err, text)
	}
	return object
}

// decodeRecords returns a run's records under the names "start", "summary", "result JOB" and "check JOB SOLVER".
// It passes over other events, which later releases may add.
func decodeRecords(t *testing.T, log string) map[string]map[string]any {
	t.Helper()
	records := map[string]map[string]any{}
	for line := range strings.Lines(log) {
		record := decodeObject(t, line)
		name := fmt.Sprint(record["event"])
		switch name {
		case "start", "summary":
		case "result":
			name = fmt.Sprint("result ", record["job"])
		case "check":
			name = fmt.Sprint("check ", record["job"], " ", record["solver"])
		default:
			continue
		}
		if records[name] != nil {
			t.Errorf("%s is recorded twice", name)
		}
		records[name] = record
	}
	return records
}

// checkReleased wants every released value of a JSON document. Fields may be added, and messages reworded.
func checkReleased(t *testing.T, place string, got, want any) {
	t.Helper()
	switch want := want.(type) {
	case map[string]any:
		object, _ := got.(map[string]any)
		for field, wantValue := range want {
			gotValue, present := object[field]
			if !present {
				t.Errorf("%s: %s is missing", place, field)
				continue
			}
			switch field {
			case "version", "error", "reason", "detail", "before", "after":
				continue
			case "warnings":
				gotValue = countMessages(gotValue)
				wantValue = countMessages(wantValue)
			}
			checkReleased(t, place+"."+field, gotValue, wantValue)
		}
	case []any:
		list, isList := got.([]any)
		if !isList || len(list) != len(want) {
			t.Errorf("%s is %v, want %v", place, got, want)
			return
		}
		for i := range want {
			checkReleased(t, fmt.Sprintf("%s[%d]", place, i), list[i], want[i])
		}
	default:
		if got != want {
			t.Errorf("%s is %v, want %v", place, got, want)
		}
	}
}

func countMessages(messages any) int {
	list, _ := messages.([]any)
	return len(list)
}
