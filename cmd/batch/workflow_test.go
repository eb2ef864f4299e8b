//go:build linux

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

type workflow struct {
	On          map[string]yaml.Node
	Permissions map[string]string
	Jobs        map[string]struct{ Steps []workflowStep }
}

type workflowStep struct {
	ID, If, Uses, Run string
	Dir               string `yaml:"working-directory"`
	With              map[string]string
}

func (s workflowStep) runsOn(t *testing.T, event string) bool {
	t.Helper()
	switch s.If {
	case "":
		return true
	case "github.event_name == 'pull_request'":
		return event == "pull_request"
	case "github.event_name != 'pull_request'":
		return event != "pull_request"
	}
	t.Fatalf("cannot evaluate %q", s.If)
	return false
}

func readWorkflow(t *testing.T) (w workflow) {
	t.Helper()
	if err := yaml.Unmarshal([]byte(readFile(t, inRepository(t, "docs/ci/solvers.yml"))), &w); err != nil {
		t.Fatal(err)
	}
	return w
}

// A fakeGitHub runs the workflow's commands, and stands in for the actions that it uses.
type fakeGitHub struct {
	cache string          // the last log that was saved
	runs  map[string]bool // those that have been seen in any log
}

// A branch has the last line of each person's solver.
type branch map[string]string

const (
	rightSolver = "wc -l < $1"
	wrongSolver = "echo 99"
)

func checkOut(t *testing.T, dir string, b branch) {
	t.Helper()
	files := map[string]string{
		"solvers.toml": "year = 2021\ninputs = '{owner}/day{day}.txt'\n[[solver]]\nfiles = '{name}/day{day}.sh'\nrun = 'sh {file} {input}'\n",
		"ann/day1.txt": "1\n", "bo/day1.txt": "1\n2\n",
	}
	for name, code := range b {
		files[name+"/day1.sh"] = "echo run-$$-$(date +%s%N) >&2\n" + code + "\n"
	}
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		overwrite(t, path, text)
	}
}

func commit(t *testing.T, dir string, b branch) {
	t.Helper()
	checkOut(t, dir, b)
	if out, status := shell(t, dir, "git init -q && git add -A && git -c user.name=test -c user.email=test@example.invalid commit -q --allow-empty -m next"); status != 0 {
		t.Fatal(out)
	}
}

func overwrite(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

// run returns the job's summary and exit code, and how often a solver was run.
func (g *fakeGitHub) run(t *testing.T, event string, main, change branch) (summary string, status, runs int) {
	t.Helper()
	workspace, summaryFile := t.TempDir(), filepath.Join(t.TempDir(), "summary")
	overwrite(t, summaryFile, "")
	for _, step := range readWorkflow(t).Jobs["check"].Steps {
		action, _, _ := strings.Cut(step.Uses, "@")
		path := filepath.Join(workspace, step.With["path"])
		switch {
		case status != 0 || !step.runsOn(t, event) || step.ID == "install":
		case action == "actions/checkout":
			commit(t, path, main)
			if event == "pull_request" {
				commit(t, path, change)
			}
		case action == "actions/cache/restore" && g.cache != "":
			overwrite(t, path, g.cache)
		case action == "actions/cache/save":
			g.cache = readFile(t, path)
		case step.Run != "":
			cmd := exec.CommandContext(t.Context(), "bash", "-e", "-c", step.Run)
			cmd.Dir = filepath.Join(workspace, step.Dir)
			cmd.Env = append(os.Environ(), "GITHUB_EVENT_NAME="+event, "GITHUB_STEP_SUMMARY="+summaryFile)
			cmd.Stdout, cmd.Stderr = t.Output(), t.Output()
			status = statusOf(cmd.Run())
		}
	}
	return readFile(t, summaryFile), status, newRuns(t, workspace, g.runs)
}

// newRuns counts the runs in a folder's logs that have not been seen before. Each has printed a name of its own.
func newRuns(t *testing.T, dir string, seen map[string]bool) int {
	t.Helper()
	out, _ := shell(t, dir, "grep -oh 'run-[0-9]*-[0-9]*' *.jsonl")
	before := len(seen)
	for run := range strings.FieldsSeq(out) {
		seen[run] = true
	}
	return len(seen) - before
}

func TestWorkflow(t *testing.T) {
	t.Parallel()
	first := branch{"ann": rightSolver, "bo": rightSolver, "cy": rightSolver, "dee": wrongSolver}
	good := branch{"ann": rightSolver, "bo": rightSolver, "cy": rightSolver, "dee": wrongSolver, "eve": rightSolver}
	bad := branch{"ann": rightSolver, "bo": rightSolver, "cy": "echo 7", "dee": wrongSolver, "eve": rightSolver}
	github := &fakeGitHub{runs: map[string]bool{}}
	for _, c := range []struct {
		name, event  string
		main, change branch
		status, runs int
		summary      string
	}{
		{"a pull request before there is a log", "pull_request", first, good, 0, 10, "## No new failures\n\n10 runs, 2 old failures."},
		{"the first push", "push", first, nil, 1, 8, "### dee on 2021/1: wrong on 2 of 2 inputs"},
		{"a new solver", "pull_request", first, good, 0, 2, "## No new failures"},
		{"its merge", "push", good, nil, 0, 2, "## No new failures"},
		{"a broken solver", "pull_request", good, bad, 1, 2, "### cy on 2021/1: wrong on 2 of 2 inputs"},
		{"a log that is behind main", "pull_request", bad, bad, 0, 2, "4 old failures"},
		{"a night", "schedule", good, nil, 0, 10, "2 old failures"},
	} {
		before := github.cache
		summary, status, runs := github.run(t, c.event, c.main, c.change)
		if status != c.status || runs != c.runs || !strings.Contains(summary, c.summary) {
			t.Errorf("%s: exit code %d after %d runs, with\n%s", c.name, status, runs, summary)
		}
		if strings.Contains(summary, "expected") {
			t.Errorf("%s: the summary has answers:\n%s", c.name, summary)
		}
		if saved := github.cache != before; saved == (c.event == "pull_request") {
			t.Errorf("%s: whether the log was saved is %t", c.name, saved)
		}
	}
}

func TestWorkflowGivesAPullRequestNothing(t *testing.T) {
	w := readWorkflow(t)
	if _, privileged := w.On["pull_request_target"]; privileged || len(w.Permissions) != 1 || w.Permissions["contents"] != "read" {
		t.Errorf("it runs on pull_request_target, or may do more than read: %v", w.Permissions)
	}
	for _, step := range w.Jobs["check"].Steps {
		if strings.HasPrefix(step.Uses, "actions/checkout") && step.With["persist-credentials"] != "false" {
			t.Errorf("the checkout in %s keeps its token", step.With["path"])
		}
	}
}
