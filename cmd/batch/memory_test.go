//go:build linux

package main

import (
	"fmt"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

// peak runs a script, and says how much memory its largest process had.
func peak(t *testing.T, dir, script string) (output string, mebibytes int64) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "sh", "-c", script)
	cmd.Dir = dir
	out, _ := cmd.CombinedOutput()
	return string(out), cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss >> 10
}

func TestMemoryStaysNearItsLimit(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector has memory of its own")
	}
	dir := t.TempDir()
	setup := `mkdir lists && batch gen aunts --aunts 450000 | gzip -1 > lists/0.gz && for i in 1 2 3 4 5 6 7; do cp lists/0.gz lists/$i.gz; done
		mkdir plain && batch gen aunts --aunts 1250000 > plain/0 && for i in 1 2 3; do ln plain/0 plain/$i; done
		{ echo 'model = "life"'; yes a | head -n 60000 | tr '\n' .; echo 'a = 1'; } > deep.toml
		{ echo 'model = "life"'; echo 'immortal = ['; yes '[1, 2],' | head -n 1000000; echo ']'; } > immortal.toml
		printf 'model = "mandala"\nwidth = 4000\nheight = 4000\ngenerations = 2' > large.toml
		printf 'model = "life"\nwidth = 4000\nheight = 4000\ngenerations = 2' > canvas.toml`
	if out, status := shell(t, dir, setup); status != 0 {
		t.Fatal(out)
	}
	for script, want := range map[string]string{
		"batch -j 8 --max-memory 50MiB lists":                   `"ok":8,`,
		"batch --max-memory 60MiB plain":                        `"ok":4,`,
		"batch deep.toml":                                       "line 2, column 17: keys are nested past the limit of 8",
		"batch --max-memory 50MiB immortal.toml":                "(see --max-memory)",
		"batch --max-memory 9MiB lists/0.gz":                    `memory of 9.0 MiB (see --max-memory)"`,
		"gunzip < lists/0.gz | batch --max-memory 9MiB -":       `memory of 9.0 MiB (see --max-memory)"`,
		"batch render --max-memory 50MiB large.toml -o a.png":   "memory of 50 MiB (see --max-memory)\n",
		"batch render --max-memory 50MiB canvas.toml -o a.png":  "memory of 50 MiB (see --max-memory)\n",
		"batch --max-memory 50MiB --pictures shown canvas.toml": "memory of 50 MiB (see --max-memory)",
	} {
		if out, mebibytes := peak(t, dir, script); !strings.Contains(out, want) || mebibytes > 100 {
			t.Errorf("%s: %d MiB, %s", script, mebibytes, out)
		}
	}
	if out, _ := shell(t, dir, "ulimit -v 2000000; batch large.toml"); !strings.Contains(out, `"complete":true`) {
		t.Errorf("with little address space: %s", out)
	}
}

// The command is shown made-up control groups, in a mount namespace of its own.
func TestTheLimitOfAControlGroupIsObeyed(t *testing.T) {
	if _, status := shell(t, ".", "unshare -rm true"); status != 0 {
		t.Skip("there are no mount namespaces")
	}
	for version, group := range map[string]struct{ entry, filesystem, files string }{
		"v1": {"4:memory:/job", "cgroup cgroup rw,memory", "echo 67108864 > memory.limit_in_bytes; echo hierarchical_memory_limit 67108864 > memory.stat"},
		"v2": {"0::/job", "cgroup2 cgroup2 rw", "echo 67108864 > memory.max"},
	} {
		script := fmt.Sprintf(`mkdir -p groups/job && (cd groups/job; %s) && echo %s > cgroup && echo "1 0 0:1 / $PWD/groups rw - %s" > mountinfo
			printf 'model = "mandala"\nwidth = 4000\nheight = 4000\ngenerations = 1' > large.toml
			unshare -rm sh -c 'mount --bind cgroup /proc/$$/cgroup && mount --bind mountinfo /proc/$$/mountinfo && exec batch large.toml'`,
			group.files, group.entry, group.filesystem)
		if out, _ := shell(t, t.TempDir(), script); !strings.Contains(out, "past the limit on memory of 48 MiB") {
			t.Errorf("%s: got %s", version, out)
		}
	}
}

// What the runtime reserves differs from run to run, and it may die before the command begins. So several limits are tried.
func TestTooLittleAddressSpaceIsRefusedAtTheStart(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector has memory of its own")
	}
	script := `printf 'x=2,y=2,rule=B2/S\n2o$obo$3bo!' > seeds.rle
		for kB in $(seq 800000 100000 1500000); do
			(ulimit -v $kB; batch --timeout 50ms --engine hashlife --generations 20000 seeds.rle 2>&1 | head -n 2)
		done`
	if out, _ := shell(t, t.TempDir(), script); !strings.Contains(out, "too little memory to run") {
		t.Errorf("got %s", out)
	}
}
