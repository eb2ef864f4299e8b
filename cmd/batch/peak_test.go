//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// The process may take the limit, 32 MiB beside its jobs, and its own code.
const limitMiB, allowedMiB = 24, 24 + 32 + 12

// largeInputs are such that each command below would take far more than is allowed, if it ignored the limit.
const largeInputs = `set -e
	scenario() { file=$1; model=$2; shift 2; { echo "model = '$model'"; printf '%s\n' "$@"; } > "$file"; }
	mkdir lists; batch gen aunts --aunts 200000 > lists/0; for i in 1 2 3 4 5 6 7; do ln lists/0 lists/$i; done
	mkdir short; head -n 40000 lists/0 > short/0; for i in $(seq 40); do ln short/0 short/$i; done
	batch gen aunts --aunts 500 --count 30 --out days
	yes "$(printf %2000s | sed 's/ /L./g')" | head -n 4000 > grid.txt
	scenario mandala.toml mandala width=4000 height=4000 generations=1
	scenario canvas.toml life width=6000 height=6000 generations=1
	scenario boards.toml mandala width=1000 height=1000 generations=1 [sweep] 'scale={from=1,to=8}'
	scenario soups.toml life width=512 height=512 generations=2 [sweep] 'seed={from=1,to=100}'
	scenario search.toml life soups=50 [sweep] 'seed={from=1,to=8}'
	scenario seeds.toml life soups=1000 'rule="B2/S"'
	scenario many.toml life width=8 height=8 generations=1 [sweep] 'seed={from=1,to=20000}'
	scenario histories.toml life width=16 height=16 generations=20000 [sweep] 'seed={from=1,to=36}'
	for n in 20000 100000; do scenario clicks$n.toml mandala generations=1 clicks=[ "$(yes '{x=1,y=2},' | head -n $n)" ]; done
	printf 'x = 2, y = 2, rule = B2/S\n2o$2o!' > seeds.rle
	echo 'b2o$2o$bo!' > r.rle
	printf '[[solver]]\nname = "yes"\nrun = "yes | head -c 100000000"' > solvers.toml
	batch -o search.log search.toml
	batch -o many.log many.toml
	batch check -o checked.log --solver 'echo 1 1' days || true
	batch --history 1 -o histories.log histories.toml
	batch --pictures soups -o soups.log soups.toml`

// largeCases have every command and flag that is not listed as harmless. Each must succeed, or name --max-memory.
var largeCases = []string{
	"run lists grid.txt mandala.toml --workers 8 --bands 4",
	"run clicks20000.toml clicks100000.toml",
	"run boards.toml canvas.toml --pictures shown --save saved --workers 8",
	"run histories.toml --history 1 --ordered --format csv --workers 8",
	"run many.toml --output many2.log --resume --progress-every 10ms",
	"run search.toml seeds.toml --workers 8 --bands 4",
	"run many.toml --tidy --ordered",
	"run seeds.rle --generations 100000 --engine hashlife --timeout 1s",
	"run seeds.rle --rule B2/S --generations 100000 --classify --timeout 1s",
	"compare histories.log --format json --workers 16",
	"compare histories.log --html histories.html",
	"compare histories.log --tidy --section sweeps --include '*'",
	"compare many.log --format table --html many.html --baseline many.log",
	"compare soups.log --html soups.html",
	"compare search.log --html search.html",
	"compare histories.toml --history 8",
	"compare lists boards.toml --pictures shown2 --save saved2 --workers 8 --bands 4",
	"check lists short --build true --solver true --raw --repeat 2 --workers 2 --bands 4 --ordered --format csv",
	"check --inputs 'days/*-00000{day}.txt' --solvers solvers.toml --include '*1.txt' --output check.log --resume --progress-every 10ms",
	"check days --solver 'echo 1 1' --baseline checked.log",
	"check days --solver 'echo 1 1' --shrink small --dir days --input-name input",
	"render mandala.toml --output a.png --workers 8 --bands 4",
	"render canvas.toml --output b.png",
	"render grid.txt --part 2 --output c.gif",
	"render r.rle --generations 3 --zoom 1000 --output d.gif",
	"render r.rle --generations 30 --from 10 --every 10 --view 0,0,9000,9000 --output e.gif",
	"render seeds.rle --generations 400 --loop --output f.gif",
	"render seeds.rle --rule B2/S --generations 500 --engine hashlife --output g.mc",
	"render seeds.toml --soup 1 --generations 400 --view 0,0,9000,9000 --output h.png",
	"play mandala.toml --no-browser --workers 8 --bands 4",
}

// harmless says why commands, and flags of any command, need no large case.
var harmless = map[string]string{
	"it has no --max-memory":       "gen init help completion",
	"it only chooses among inputs": "--include --exclude --kind --only --shard --day --year --pick --no-examples --fail-fast --digest",
	"it only sets a limit":         "--max-memory --max-file-size --max-cells --max-sweep --timeout",
	"it changes only a few words":  "--owner --no-time --verbose --strict --force --title --hide-answers --fail-on --help",
	"it names a small file":        "--files-from --expect --tape --answers --accept --examples",
	"only the solver is affected":  "--no-final-newline --answer --time --part --rebuild --unconfined --warmup --solver-memory",
	"it only runs other commands":  "nightly",
	"it only repeats the command":  "--watch",
	"it only says where to listen": "--port",
}

func init() { programs["peak"] = printPeak }

// printPeak runs its arguments, and prints their peak in MiB. A child of the large test process would inherit that one's peak.
func printPeak() {
	cmd := exec.Command(os.Args[1], os.Args[2:]...) //nolint:noctx // the test ends it
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	status := statusOf(cmd.Run())
	fmt.Fprintf(os.Stderr, "\npeak %d, status %d\n", cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss>>10, status)
}

func TestEveryModeKeepsToMaxMemory(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector has memory of its own")
	}
	dir := t.TempDir()
	if out, status := shell(t, dir, largeInputs); status != 0 {
		t.Fatal(out)
	}
	measured := regexp.MustCompile(`peak (\d+), status (\d+)`)
	for _, line := range largeCases {
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			// On a busy machine the collector falls behind now and then. A mode that ignores the limit is over it every time.
			var peaks []int
			for try := range 3 {
				own := strings.Replace(line, ".log --resume", fmt.Sprintf("-%d.log --resume", try), 1)
				out, _ := shell(t, dir, fmt.Sprintf("peak timeout 20 batch %s --max-memory %dMiB | tail -c 2000", own, limitMiB))
				found := measured.FindStringSubmatch(out)
				if found == nil || found[2] != "0" && found[2] != "1" && !strings.Contains(out, "see --max-memory") {
					t.Fatalf("the case did not run: %s", out)
				}
				mebibytes, _ := strconv.Atoi(found[1])
				if peaks = append(peaks, mebibytes); mebibytes <= allowedMiB {
					t.Logf("peaks of %v MiB", peaks)
					return
				}
			}
			t.Errorf("it took %v MiB under a limit of %d", peaks, limitMiB)
		})
	}
}

// A scenario is parsed before its size is known, so the estimate is tried at the least limit that lets it in.
func TestManyClicksKeepToMaxMemory(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector has memory of its own")
	}
	const script = `{ echo 'model = "mandala"'; echo 'clicks = ['; yes '{x=1,y=2},' | head -n 100000 | tr -d '\n'; echo ']'; } > a.toml
		need=$(batch --max-memory 8MiB a.toml | grep -o '[0-9]* MiB' | head -n 1); limit=$((${need% *} + 2))
		echo "limit $limit"; peak batch --max-memory ${limit}MiB a.toml`
	out, _ := shell(t, t.TempDir(), script)
	found := regexp.MustCompile(`(?s)limit (\d+).*peak (\d+), status 0`).FindStringSubmatch(out)
	if found == nil {
		t.Fatal(out)
	}
	limit, _ := strconv.Atoi(found[1])
	if mebibytes, _ := strconv.Atoi(found[2]); mebibytes > limit+32 {
		t.Errorf("it took %d MiB under a limit of %d", mebibytes, limit)
	}
}

// The limit of the large cases is too low to let a search in.
func TestSearchesKeepToMaxMemory(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector has memory of its own")
	}
	const limit = 32
	script := fmt.Sprintf(`printf 'model = "life"\nsoups = 100\n[sweep]\nrule = ["B3/S23", "B2/S"]\nseed = { from = 1, to = 8 }' > a.toml
		peak batch --workers 8 --bands 4 --max-memory %dMiB a.toml | tail -n 1`, limit)
	out, _ := shell(t, t.TempDir(), script)
	found := regexp.MustCompile(`peak (\d+), status 1`).FindStringSubmatch(out)
	if found == nil || !strings.Contains(out, `"ok":8,"errors":8`) {
		t.Fatal(out)
	}
	if mebibytes, _ := strconv.Atoi(found[1]); mebibytes > limit+allowedMiB-limitMiB {
		t.Errorf("it took %d MiB under a limit of %d", mebibytes, limit)
	}
	t.Logf("a peak of %s MiB", found[1])
}

func TestHistoriesThatWaitInFilesStayTheSame(t *testing.T) {
	const script = `printf 'model = "mandala"\nwidth = 9\nheight = 9\ngenerations = 3000\nhistory = 1\n[sweep]\nscale = [1, 2, 3]' > a.toml
		mkdir tmp; batch --ordered --no-time a.toml > roomy
		TMPDIR=tmp batch --ordered --no-time --max-memory 2MiB a.toml | cmp - roomy && rmdir tmp`
	if out, status := shell(t, t.TempDir(), script); status != 0 {
		t.Error(out)
	}
}

func TestEveryModeHasALargeCase(t *testing.T) {
	var excused []string
	for _, names := range harmless {
		excused = append(excused, strings.Fields(names)...)
	}
	covered := map[string][]string{}
	for _, line := range largeCases {
		words := strings.Fields(line)
		covered[words[0]] = append(covered[words[0]], words...)
	}
	// The options of the kinds do the same under compare as under run.
	covered["compare"] = append(covered["compare"], "--generations", "--rule", "--classify", "--engine")
	covered["play"] = append(covered["play"], "--rule")

	inHelp := func(command, pattern string) (names []string) {
		help, _ := shell(t, ".", "batch "+command+" --help")
		for _, found := range regexp.MustCompile(pattern).FindAllStringSubmatch(help, -1) {
			names = append(names, found[1])
		}
		if len(names) < 5 {
			t.Fatalf("too little matches %s in %s", pattern, help)
		}
		return slices.DeleteFunc(names, func(name string) bool { return slices.Contains(excused, name) })
	}
	for _, command := range inHelp("", `(?m)^  ([a-z-]+) +[A-Z]\w`) {
		for _, flag := range inHelp(command, `(?m)^  (?:-\w,|   ) (--[a-z-]+)`) {
			if !slices.Contains(covered[command], flag) {
				t.Errorf("%s %s needs a line in largeCases, or a reason in harmless", command, flag)
			}
		}
	}
}
