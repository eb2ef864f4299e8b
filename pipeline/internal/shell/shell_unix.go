//go:build unix

package shell

import (
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"time"
)

// cannotRun are the shell's ways of saying that it could not run the command.
var cannotRun = []int{126, 127}

// ProgramSuffix ends the name of a program's file.
const ProgramSuffix = ""

// prepare makes a process in a session of its own, by which all that it starts can be found.
func (c *Command) prepare(values []string, attr *os.ProcAttr) (argv []string) {
	attr.Sys = sessionAttributes()
	return append([]string{"/bin/sh", "-c", c.script, "sh"}, values...)
}

func (p *process) killAll(running bool) {
	session := p.leader.Pid
	_ = syscall.Kill(-session, syscall.SIGKILL) // there may be nobody left
	_ = p.shell.Kill()                          // it may have left the session
	killSession(session, !running)
}

func (p *process) suspend(suspended bool) {
	signal := syscall.SIGCONT
	if suspended {
		signal = syscall.SIGSTOP
	}
	for _, pid := range append(sessionMembers(p.leader.Pid), -p.leader.Pid) {
		_ = syscall.Kill(pid, signal) // it may just have ended
	}
}

// contain has nothing to do, since the process has a session.
func (*process) contain() (release func() time.Duration) { return func() time.Duration { return 0 } }

// noteMissing has nothing to do, since the shell's exit code says it.
func (*Command) noteMissing(*Execution, *Launch) {}

func peakBytes(state *os.ProcessState) int64 {
	usage, ok := state.SysUsage().(*syscall.Rusage)
	if !ok {
		return 0
	}
	peak := int64(usage.Maxrss) //nolint:unconvert // narrower on 32-bit systems
	if runtime.GOOS != "darwin" {
		peak <<= 10
	}
	return peak
}

// watchdogScript waits until its input is closed, as it is however we end. It
// then ends the processes that have our mark in their environment, and removes the directory.
const watchdogScript = `read -r _
for round in 1 2 3 4 5; do
	left=$(grep -lszxF "$1" /proc/[0-9]*/environ | cut -d / -f 3)
	[ -n "$left" ] || break
	kill -9 $left
done
rm -rf "$2" || { chmod -R u+rwx "$2"; rm -rf "$2"; }`

// StartWatchdog sees to it that nothing is left of the solvers even if we are killed.
func StartWatchdog(mark, dir string) (stop func(), err error) {
	cmd := exec.Command("/bin/sh", "-c", watchdogScript, "sh", mark, dir) //nolint:noctx // it must outlive us
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	pipe, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	return func() {
		_ = pipe.Close()
		_ = cmd.Wait() // what it could not remove is only litter
	}, err
}
