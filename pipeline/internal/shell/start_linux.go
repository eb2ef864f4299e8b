package shell

import (
	"errors"
	"os"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/puzzlebatch/batch/pipeline/internal/awake"
)

// launcherScript forks a child that reports on descriptor 3, waits for an answer there, and becomes the command.
// The final exit keeps the shell from sparing the fork. With "&", the command would ignore SIGINT.
const launcherScript = `(echo >&3 && read -r _ <&3 && exec "$@" 3>&-); exit`

// startApart runs the command as the child of a small shell, and adopts it. Linux counts the size of
// the process that forks into the peak of its child, and tells that peak only to the parent.
func (launch *Launch) startApart(argv []string, attr *os.ProcAttr) (*process, error) {
	if _, err := isSubreaper(); err != nil { // as under qemu-user
		return launch.startDirectly(argv[0], argv, attr)
	}
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	ours, theirs := pair[0], os.NewFile(uintptr(pair[1]), "launcher")
	defer unix.Close(ours)

	p := &process{ownPeak: true}
	attr.Files = append(attr.Files, theirs)
	err = unix.SetsockoptInt(ours, unix.SOL_SOCKET, unix.SO_PASSCRED, 1)
	if err == nil {
		p.leader, err = launch.Spawn(argv[0], append([]string{argv[0], "-c", launcherScript, "sh"}, argv...), attr)
	}
	_ = theirs.Close() // the launcher has its own
	if err != nil {
		return nil, err
	}

	p.shell, err = sender(ours)
	if err == nil {
		err = adoptChildren(p.leader)
	}
	if err == nil {
		p.started = awake.Now()
		_, err = unix.Write(ours, []byte{'\n'})
	}
	if err != nil {
		_ = syscall.Kill(-p.leader.Pid, syscall.SIGKILL)
		_, _ = p.leader.Wait()
		return nil, err
	}
	return p, nil
}

// sender waits for a byte on a socket, and returns the process that wrote it.
func sender(socket int) (*os.Process, error) {
	control := make([]byte, unix.CmsgSpace(unix.SizeofUcred))
	n, _, _, _, err := unix.Recvmsg(socket, make([]byte, 1), control, 0) //nolint:dogsled // the call has five results
	switch {
	case errors.Is(err, unix.EINTR):
		return sender(socket)
	case err != nil:
		return nil, err
	case n == 0:
		return nil, errors.New("the shell could not fork")
	}
	header, data, _, err := unix.ParseOneSocketControlMessage(control)
	if err != nil {
		return nil, err
	}
	credentials, err := unix.ParseUnixCredentials(&unix.SocketControlMessage{Header: header, Data: data})
	if err != nil {
		return nil, err
	}
	return os.FindProcess(int(credentials.Pid))
}

// adoption guards the subreaper attribute, which all threads share.
var adoption sync.Mutex

// adoptChildren kills a child of ours, whose children become ours. We are a subreaper only
// for that moment, or the orphans of everything else that this program runs would be ours to reap.
func adoptChildren(parent *os.Process) error {
	adoption.Lock()
	defer adoption.Unlock()
	if already, _ := isSubreaper(); !already {
		if err := unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0); err != nil {
			return err
		}
		defer unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 0, 0, 0, 0) //nolint:errcheck // it has just worked
	}
	if err := parent.Kill(); err != nil {
		return err
	}
	for {
		err := unix.Waitid(unix.P_PID, parent.Pid, new(unix.Siginfo), unix.WEXITED|unix.WNOWAIT, nil)
		if !errors.Is(err, unix.EINTR) {
			return err
		}
	}
}

func isSubreaper() (bool, error) {
	var set int32
	_, _, errno := unix.Syscall(unix.SYS_PRCTL, unix.PR_GET_CHILD_SUBREAPER, uintptr(unsafe.Pointer(&set)), 0) //nolint:gosec // the kernel fills it in
	if errno != 0 {
		return false, errno
	}
	return set != 0, nil
}
