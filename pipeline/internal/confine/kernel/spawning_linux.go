//go:build amd64 || arm64

package kernel

import (
	"errors"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// spawnerName is the name under which a spawner starts this program again.
const spawnerName = "batch-spawner"

// The descriptors that a spawner's process starts with.
const (
	linkFD    = 3
	rulesetFD = 4
)

// init takes over a spawner's process, so that no program's main has to know of it. It stays on the first thread.
func init() {
	if len(os.Args) == 1 && os.Args[0] == spawnerName {
		_ = serveRequests(newLink(linkFD))       // the other end sees that we have gone
		_ = unix.Kill(os.Getpid(), unix.SIGKILL) // to exit would take the leave of a guard, which may have gone too
	}
}

func serveRequests(l *link) error {
	syscall.CloseOnExec(linkFD)
	var mayGuard bool
	if err := errors.Join(l.Decode(&mayGuard), dropPrivileges(), unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)); err != nil {
		return err
	}
	_, _, errno := unix.Syscall(unix.SYS_LANDLOCK_RESTRICT_SELF, rulesetFD, 0, 0)
	if errno == 0 {
		syscall.CloseOnExec(rulesetFD)
	}
	var fds []int
	if mayGuard {
		if listener, ok := applyFilter(); ok {
			fds = append(fds, listener)
		}
	}
	err := errors.Join(l.sendDescriptors(fds...), l.Encode(greeting{Limited: errno == 0}))
	closeAll(fds)
	for err == nil {
		err = serveRequest(l)
	}
	return err
}

// dropPrivileges leaves root only its rights to files. With the others it could read our variables, among much else.
func dropPrivileges() error {
	const kept = 1<<unix.CAP_CHOWN | 1<<unix.CAP_DAC_OVERRIDE | 1<<unix.CAP_FOWNER
	header := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}
	var sets [2]unix.CapUserData
	if err := unix.Capget(&header, &sets[0]); err != nil {
		return err
	}
	sets = [2]unix.CapUserData{{Effective: sets[0].Effective & kept, Permitted: sets[0].Permitted & kept}}
	return unix.Capset(&header, &sets[0])
}

func serveRequest(l *link) error {
	fds, err := l.receiveDescriptors()
	if err != nil {
		return err
	}
	var r request
	if err := l.Decode(&r); err != nil {
		return err
	}
	attr := &syscall.ProcAttr{Dir: r.Dir, Env: r.Env, Sys: &syscall.SysProcAttr{Setsid: true, Cloneflags: unix.CLONE_PARENT}}
	for _, fd := range fds {
		attr.Files = append(attr.Files, uintptr(fd))
	}
	pid, err := syscall.ForkExec(r.Program, r.Argv, attr)
	closeAll(fds)
	errno, _ := errors.AsType[syscall.Errno](err)
	return l.Encode(response{Pid: pid, Errno: errno})
}

func closeAll(fds []int) {
	for _, fd := range fds {
		_ = unix.Close(fd)
	}
}
