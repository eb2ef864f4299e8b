//go:build linux

package main

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
)

func succeed(t *testing.T, dir, script string) string {
	t.Helper()
	out, status := shell(t, dir, script)
	if status != 0 {
		t.Fatalf("%s: %s", script, out)
	}
	return out
}

func TestASearchAddsUpHoweverItIsCut(t *testing.T) {
	if testing.Short() {
		t.Skip("the search must last long enough to be killed")
	}
	dir := t.TempDir()
	succeed(t, dir, `mkdir in && printf 'model = "life"\nsoups = 30\n[sweep]\nseed = { from = 1, to = 40 }' > in/s.toml &&
		batch --no-time --workers 1 -o whole in && for i in 0 1 2; do batch --shard $i/3 -o shard$i in; done`)
	t.Logf("%d kills hit a running process", killAndResume(t, dir, 8))
	census := func(logs string) string {
		return succeed(t, dir, fmt.Sprintf("batch compare --tidy --section census %s && batch compare --tidy --section longest %[1]s", logs))
	}
	want := census("whole")
	if !strings.Contains(want, "B3/S23,C1,16,16,0.5,1200,") {
		t.Fatalf("not a census of 1200 soups: %s", want)
	}
	for _, logs := range []string{"log", "shard2 shard0 shard1", "whole log"} {
		if got := census(logs); got != want {
			t.Errorf("of %s:\n%s\nwant\n%s", logs, got, want)
		}
	}
}

func TestANamedSoupGivesWhatWasClaimed(t *testing.T) {
	dir := t.TempDir()
	succeed(t, dir, `printf 'model = "life"\nsoups = 50\n[sweep]\nseed = [1, 2]' > s.toml && batch -o log s.toml`)
	// row is the last cells of one row of a section.
	row := func(section string, index, cells int) []string {
		lines := strings.Split(strings.TrimSpace(succeed(t, dir, "batch compare --tidy log --section "+section)), "\n")
		all := strings.Split(lines[(index+len(lines))%len(lines)], ",")
		return all[len(all)-cells:]
	}
	classified := func(job, soup string) string {
		return succeed(t, dir, fmt.Sprintf("batch render '%s' --soup %s -o soup.rle && batch --classify --generations 50000 soup.rle", job, soup))
	}
	rarest := row("census", -1, 3)
	if out := classified(rarest[0], rarest[1]); !strings.Contains(out, strconv.Quote(rarest[2])) {
		t.Errorf("%v is not in %s", rarest, out)
	}
	longest := row("longest", 1, 3)
	if out := classified(longest[1], longest[2]); !strings.Contains(out, `"lifespan":`+longest[0]+",") {
		t.Errorf("%v is not in %s", longest, out)
	}
}
