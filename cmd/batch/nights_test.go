//go:build linux

package main

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestTenNights(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	const setUp = `batch gen seating --count 40 --out in; batch gen aunts --out lists; mv lists/* in/list.txt; printf '283\n261\n' > in/list.refout
		mkdir -p group tools; cd group; echo 1 > day1.txt; echo 2 > day2.txt; echo 3 > day3.txt
		for day in 1 2 3; do echo 1$day > day$day.refout; done
		printf '#!/bin/sh\n[ -e hang ] && sleep 60; read -r n; echo 1$n\n' > ../tools/tool; chmod +x ../tools/tool
		printf 'inputs = "day{day}.txt"\n[[solver]]\nname = "ann"\nneeds = "tool"\nrun = "tool"\n' > solvers.toml`
	if out, status := shell(t, dir, setUp); status != 0 {
		t.Fatal(out)
	}
	const lost = `^3 failing: ann on day1.txt.*\nann on day1.txt: unavailable: it needs "?tool`
	for i, night := range []struct {
		before, wrapper string
		status          int
		want            string
	}{
		{want: `^$`},
		{before: "mv tools/tool .", status: 1, want: lost},
		{status: 1, want: `^3 still failing: ann on day1.txt \(since 2020-12-02\).*\nThe log is logs/2020-12-03.check.jsonl;.*\n$`},
		{before: "mv tool tools; rm in/*07.txt group/day3.txt", status: 1, want: `(?s)^1 gone: seating-1-000007.txt\n.*2 gone: day3.txt, ann on 3\n.*2 mended`},
		{before: "rm in/list.refout group/day2.refout", status: 1, want: `(?s)^1 expected gone: list.txt\n.*1 expected gone: day2.txt\n`},
		{before: "sed -i 's/echo 1/echo 9/' tools/tool; echo 91 > group/day1.refout", status: 1, want: `(?s)^1 expected changed: day1.txt\n.*1 failing: ann on day2.txt`},
		{before: "echo 92 > group/day2.refout; touch group/hang", wrapper: "timeout -s KILL 2", status: 137, want: `^(Killed\n)?$`},
		{before: "rm group/hang; ulimit -f 8", status: 2, want: `(?s)The night of 2020-12-07 did not finish.*file too large`},
		{status: 1, want: `^The night of 2020-12-08 did not finish`},
		{want: `^$`},
	} {
		const asCron = `%s
			%s env -i HOME="$PWD/home" PATH="/usr/bin:/bin:$PWD/tools" BATCH="$(command -v batch)" sh %s --date 2020-12-%02d in group/solvers.toml logs`
		out, status := shell(t, dir, fmt.Sprintf(asCron, night.before, night.wrapper, inRepository(t, "docs/recipes/nightly.sh"), i+1))
		if status != night.status || !regexp.MustCompile(night.want).MatchString(out) {
			t.Errorf("night %d: exit code %d, with\n%s", i+1, status, out)
		}
	}
	if log := readFile(t, filepath.Join(dir, "logs/2020-12-09.jsonl")); strings.Count(log, `"event":"result"`) != 40 || strings.Contains(log, `"resumed":0`) {
		t.Errorf("the night after a full disk has not gone on from it:\n%s", log)
	}
	if !strings.Contains(readFile(t, filepath.Join(dir, "logs/report.html")), `"id":"standings"`) {
		t.Error("the page has no standings")
	}
}
