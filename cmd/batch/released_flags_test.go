package main

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// A releasedFlag has samples of its kind of value. A switch has none.
type releasedFlag struct {
	name, shorthand string
	values          []string
}

// releasedFlags lists, by command, the flags of commit 65a6c33. Scripts rely on them, so none may go.
func releasedFlags() map[string][]releasedFlag {
	number := []string{"1", "2"}
	largeNumber := []string{"1", "5000000000"}
	size := []string{"70000", "512MiB", "2GB"}
	duration := []string{"250ms", "1h30m"}
	path := []string{"a folder/a,b.txt"}
	glob := []string{"*.txt", "**/day{11,16}*"}
	pattern := []string{`(\d+) (\w+)`}
	puzzles := []string{"aunts", "seating"}

	machine := []releasedFlag{
		{name: "workers", shorthand: "j", values: number},
		{name: "bands", values: number},
		{name: "kind", values: []string{"aunts", "seating", "life", "unicolor", "mandala"}},
		{name: "max-memory", values: size},
		{name: "max-file-size", values: size},
		{name: "max-cells", values: largeNumber},
		{name: "max-sweep", values: largeNumber},
	}
	selection := []releasedFlag{
		{name: "include", values: glob},
		{name: "exclude", values: glob},
		{name: "files-from", values: path},
		{name: "owner", values: pattern},
		{name: "tape", values: path},
	}
	solving := []releasedFlag{
		{name: "expect", values: path},
		{name: "generations", values: []string{"0", "5000000000"}},
		{name: "pictures", values: path},
		{name: "timeout", values: duration},
	}
	output := []releasedFlag{
		{name: "output", shorthand: "o", values: path},
		{name: "force"},
		{name: "ordered"},
		{name: "no-time"},
		{name: "verbose", shorthand: "v"},
		{name: "progress-every", values: duration},
	}
	run := slices.Concat(machine, selection, solving, output, []releasedFlag{
		{name: "format", values: []string{"json", "table", "csv"}},
		{name: "resume"},
		{name: "strict"},
		{name: "shard", values: []string{"0/1", "6/7"}},
	})
	completion := []releasedFlag{{name: "no-descriptions"}}
	return map[string][]releasedFlag{
		"":    slices.Concat(run, []releasedFlag{{name: "version"}}),
		"run": run,
		"compare": slices.Concat(machine, selection, solving, []releasedFlag{
			{name: "format", values: []string{"table", "json", "csv", "markdown"}},
			{name: "section", values: []string{"results", "same-input", "same-answer", "spread", "sweeps", "odd", "changes"}},
			{name: "html", values: path},
			{name: "baseline", values: []string{"shard-0.jsonl", "shard-1.jsonl"}},
		}),
		"check": slices.Concat(machine, selection, output, []releasedFlag{
			{name: "format", values: []string{"json", "table"}},
			{name: "solver", values: []string{`python3 "day 11.py" {}`}},
			{name: "input-name", values: []string{"input.txt"}},
			{name: "raw"},
			{name: "answer", values: pattern},
			{name: "part", values: number},
			{name: "timeout", values: duration},
			{name: "shrink", values: path},
			{name: "only", values: puzzles},
		}),
		"gen": {
			{name: "count", values: number},
			{name: "seed", values: []string{"-1", "5000000000"}},
			{name: "out", values: path},
			{name: "width", values: number},
			{name: "height", values: number},
			{name: "aunts", values: number},
			{name: "any"},
		},
		"render": slices.Concat(machine, []releasedFlag{
			{name: "output", shorthand: "o", values: []string{"a.png", "a.gif"}},
			{name: "generations", values: []string{"0", "5000000000"}},
			{name: "every", values: largeNumber},
			{name: "zoom", values: number},
			{name: "part", values: number},
		}),
		"help":                  nil,
		"completion bash":       completion,
		"completion fish":       completion,
		"completion powershell": completion,
		"completion zsh":        completion,
	}
}

// spellings returns the flag in every way that it may be written.
func (f releasedFlag) spellings() []string {
	names := []string{"--" + f.name}
	if f.shorthand != "" {
		names = append(names, "-"+f.shorthand)
	}
	var args []string
	for _, name := range names {
		if f.values == nil {
			args = append(args, name+"=false", name)
		}
		for _, value := range f.values {
			args = append(args, name+"="+value, name, value)
		}
	}
	return args
}

// With --help, the flags are parsed but no work is done.
func TestReleasedFlagsAreAccepted(t *testing.T) {
	for command, flags := range releasedFlags() {
		usage := strings.TrimSpace("batch " + command)
		t.Run(usage, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			words := strings.Fields(command)
			help, status := runForReleased(t, dir, append(words, "-h"))
			if status != 0 || !strings.Contains(help, "Usage:\n  "+usage) {
				t.Fatalf("-h: exit code %d, output:\n%s", status, help)
			}
			for _, flag := range flags {
				// One flag at a time: a switch that has come to take a value then swallows --help.
				args := slices.Concat(words, flag.spellings(), []string{"--help"})
				got, status := runForReleased(t, dir, args)
				if status != 0 || got != help {
					t.Errorf("%q: exit code %d, and no help", args, status)
				}
				if flag.shorthand != "" && !strings.Contains(help, "-"+flag.shorthand+", --"+flag.name+" ") {
					t.Errorf("-%s no longer stands for --%s", flag.shorthand, flag.name)
				}
			}
		})
	}
}

// runForReleased runs the command in dir, and returns its standard output and exit code.
func runForReleased(t *testing.T, dir string, args []string) (stdout string, status int) {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "batch", args...)
	cmd.Dir = dir
	cmd.Stderr = &stderr
	// The race detector would wait a second at each exit.
	cmd.Env = append(os.Environ(), "GORACE=atexit_sleep_ms=0")
	out, err := cmd.Output()
	if stderr.Len() > 0 {
		t.Log(stderr.String())
	}
	return string(out), statusOf(err)
}
