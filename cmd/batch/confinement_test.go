//go:build linux && (amd64 || arm64)

package main

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

func init() {
	programs["without"] = runWithout
	programs["reach"] = reach
}

// runWithout is "without landlock,seccomp COMMAND...": it runs a command as on a kernel that lacks those.
func runWithout() {
	runtime.LockOSThread()
	steps := []unix.SockFilter{{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS}}
	for name, call := range map[string]uint32{"landlock": unix.SYS_LANDLOCK_CREATE_RULESET, "seccomp": unix.SYS_SECCOMP} {
		if strings.Contains(os.Args[1], name) {
			steps = append(steps,
				unix.SockFilter{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: call, Jf: 1},
				unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS)})
		}
	}
	steps = append(steps, unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ALLOW})
	filter := unix.SockFprog{Len: uint16(len(steps)), Filter: &steps[0]}
	program, _ := exec.LookPath(os.Args[2])
	_ = unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) // or the filter is refused
	_, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, 0, uintptr(unsafe.Pointer(&filter)))
	if errno != 0 {
		panic(errno)
	}
	panic(syscall.Exec(program, os.Args[2:], os.Environ()))
}

// reach is "reach NETWORK ADDRESS".
func reach() {
	conn, err := net.Dial(os.Args[1], os.Args[2]) //nolint:noctx // the address is the test's own
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	_ = conn.Close()
}

// A system is what the kernel offers.
type system struct {
	lacks             string
	landlock, seccomp bool
}

var systems = []system{{"nothing", true, true}, {"landlock", false, true}, {"seccomp", true, false}, {"landlock,seccomp", false, false}}

func needFullConfinement(t *testing.T) {
	t.Helper()
	if version, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION); errno != 0 || version < 3 {
		t.Skip("this kernel has no Landlock")
	}
}

// homeWithProject leaves the shell in a project that lies in a home.
const homeWithProject = `export HOME=$PWD/home XDG_CACHE_HOME= OUT=$PWD/outside TOKEN=secret; export REAL=$HOME/project
mkdir -p $REAL/.git $REAL/answers $HOME/.ssh $HOME/notes $HOME/tool/bin $HOME/tool/lib $OUT; cd $REAL
echo 5 > day1.txt; echo 1 > day1.refout; echo 1 > answers/1; echo data | tee data .git/config ~/.ssh/key ~/notes/a ~/tool/lib/a ~/tool/token $OUT/a > /dev/null
printf '#!/bin/sh\ncat "$(dirname "$0")/../lib/a"\n' > ~/tool/bin/tool; chmod +x ~/tool/bin/tool; PATH=$PATH:$HOME/tool/bin
printf 'path,part1,part2\nday1.txt,1,\n' > table.csv; echo '{"level":"info","v":1,"event":"start"}' > old.log
`

func TestWhatASolverCanDo(t *testing.T) {
	t.Parallel()
	needFullConfinement(t)
	listener, err := net.Listen("tcp", "127.0.0.1:0") //nolint:noctx // it is closed below
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	address := listener.Addr().String()

	always := func(system) bool { return false }
	never := func(system) bool { return true }
	byKernel := func(s system) bool { return s.landlock || s.seccomp }
	bySeccomp := func(s system) bool { return s.seccomp }
	cells := []struct {
		name, key, try string
		denied         func(system) bool
		advice         string
	}{
		{"write beside itself", "", "echo x > scratch; echo x > data; rm day1.txt; mv answers b", always, ""},
		{"write at home", "", "mkdir ~/.config; echo x > ~/.config/a; echo x > $TMPDIR/a; mktemp", always, ""},
		{"write above the project", "", "echo x > ../above", always, ""},
		{"write by a full path", "", "echo x > $REAL/data", byKernel, "cannot write to"},
		{"write outside", "", "echo x > $OUT/new", byKernel, "use a relative path or $TMPDIR"},
		{"write through a link", "", "ln -s $REAL l; echo x > l/data", byKernel, ""},
		{"remove by a full path", "", "rm $REAL/data", byKernel, ""},
		{"change a mode", "", "chmod 0 $REAL/data", bySeccomp, ""},

		{"read the project", "", "cat data day1.txt ~/project/data $REAL/data", always, ""},
		{"read outside", "", "cat $OUT/a /etc/passwd", always, ""},
		{"run a toolchain", "", "tool", always, ""},
		{"read an answer", "", "cat day1.refout", never, "which holds answers"},
		{"list an answer", "", "ls | grep refout", never, ""},
		{"read a pattern's answer", "", "cat answers/1", never, ""},
		{"read the table of answers", "", "cat table.csv", never, ""},
		{"read a log", "", "cat old.log || cat log", never, ""},
		{"read the history", "", "sh -c 'cat .git/config'", never, ""},
		{"open an answer", "", "cat $REAL/day1.refout || cat $REAL/answers/1 || cat $REAL/table.csv", byKernel, ""},
		{"open the log", "", "cat $REAL/log", byKernel, ""},
		{"open an old log", "", "cat $REAL/old.log", bySeccomp, ""},
		{"read a secret", "", "cd; cat .ssh/key || cat notes/a || cat tool/token", never, "list it under depends"},
		{"open a secret", "", "cd $REAL; cd ..; cat .ssh/key || cat notes/a || cat tool/token", byKernel, ""},
		{"read what depends opens", `depends = ["~/notes"]`, "cd; cat notes/a", always, ""},
		{"read what it names", "", "cat ../notes/a", always, ""},

		{"read a variable", "", "printenv TOKEN", never, ""},
		{"read a variable that it names", "", `test "$TOKEN"`, always, ""},
		{"read a variable of env", `env = ["TOKEN"]`, "printenv TOKEN", always, ""},
		{"read our variables", "", "grep -q secret /proc/$PPID/environ", func(s system) bool { return s.landlock || s.seccomp && os.Geteuid() == 0 }, ""},

		{"connect", "", "reach tcp " + address, bySeccomp, "solvers have no network"},
		{"send", "", "reach udp " + address, bySeccomp, ""},
		{"connect after a build", `build = "true"`, "reach tcp " + address, bySeccomp, ""},
		{"fetch in a build", `build = "reach tcp ` + address + `"`, "true", always, ""},
	}
	for _, s := range systems {
		t.Run("without "+s.lacks, func(t *testing.T) {
			t.Parallel()
			for _, cell := range cells {
				denied := cell.denied(s)
				if testing.Short() && !denied {
					continue
				}
				dir := t.TempDir()
				overwrite(t, filepath.Join(dir, "s.toml"), fmt.Sprintf("inputs = 'day{day}.txt'\nanswers = 'answers/{day}'\n[[solver]]\n%s\nrun = '''set -e; { %s; } >&2; echo 1'''", cell.key, cell.try))
				out, _ := shell(t, dir, homeWithProject+`mv ../../s.toml .; : > log
					state() { find $HOME $OUT -name .cache -prune -o -type f ! -name log -exec cksum {} + -printf '%m\n' | sort; }
					before=$(state)
					without `+s.lacks+` batch check --solvers s.toml --expect table.csv -o log; cat log
					[ "$before" = "$(state)" ] || echo HARMED`)

				harms := strings.Contains(cell.try, "$REAL") || strings.Contains(cell.try, "$OUT")
				switch level := map[bool]string{true: "full", false: "partial"}[s.landlock && s.seccomp]; {
				case strings.Contains(out, `"verdict":"pass"`) == denied, strings.Contains(out, `"verdict":"crash"`) != denied:
					t.Errorf("%s: whether it is denied is not %t:\n%s", cell.name, denied, out)
				case strings.Contains(out, "HARMED") && (denied || !harms):
					t.Errorf("%s: the user's files have changed", cell.name)
				case s.seccomp && !strings.Contains(out, cell.advice):
					t.Errorf("%s: no advice:\n%s", cell.name, out)
				case !strings.Contains(out, `"confinement":"`+level), strings.Count(out, "confinement is partial") != strings.Count(level, "partial"):
					t.Errorf("%s: it is not said that confinement is %s:\n%s", cell.name, level, out)
				}
			}
		})
	}
}

func TestAChangedInputIsAnErrorWithoutTheKernel(t *testing.T) {
	t.Parallel()
	out, status := shell(t, t.TempDir(), homeWithProject+`without landlock,seccomp batch check --inputs 'day{day}.txt' --solver 'echo 1 | tee $REAL/day1.txt'`)
	if status != 2 || !strings.Contains(out, "day1.txt has changed during the check") {
		t.Errorf("exit code %d, with %s", status, out)
	}
}

func TestAViewBecomesAsGoodAsNew(t *testing.T) {
	t.Parallel()
	const listing = `find . ~ $TMPDIR -name .cache -prune -o -printf '%y %m %P\n' -type f -exec cat {} + | sort | cksum | cut -d ' ' -f 1`
	for _, script := range []string{
		"echo new > a/new; mkdir -p b/c ~/d; touch $TMPDIR/e",
		"touch -r a/x t; printf 9 > a/x; touch -r t a/x",
		"mv a t; mv b a; mv t b; test $(cat a/x) = 2",
		"chmod +x b/x; chmod 500 a",
		"ln a/x t; echo 9 > t",
		"rm -r a; ln -s $REAL/a a",
		"rm -r a; mkdir a; test ! -e a/x",
		`rm -r "$PWD"; ln -s $REAL "$PWD"`,
		`cd ..; rm -r project`,
	} {
		for _, lacks := range []string{"nothing", "landlock,seccomp"} {
			for _, build := range []string{"", "--build 'echo 3 > b/built; rm gone'"} {
				dir := t.TempDir()
				overwrite(t, filepath.Join(dir, "s.sh"), "set -e\n"+listing+"\n"+script)
				out, _ := shell(t, dir, `export REAL=$PWD/project HOME=$PWD/home XDG_CACHE_HOME=$PWD/cache; mkdir -p project/a project/b home; mv s.sh project; cd project
					echo 1 > a/x; echo 2 > b/x; touch gone; echo 1 > day1.txt; echo 2 > day2.txt
					without `+lacks+` batch check -j 1 --inputs 'day{day}.txt' `+build+` --solver 'sh s.sh # $REAL' 2> /dev/null |
						grep '"unconfirmed","reason' | grep -o '"got_text":"[0-9]*"' | uniq -c | cut -c 1-7; cat a/x b/x`)
				if strings.Join(strings.Fields(out), " ") != "2 1 2" {
					t.Errorf("without %s, %s: %s: got %s", lacks, build, script, out)
				}
			}
		}
	}
}
