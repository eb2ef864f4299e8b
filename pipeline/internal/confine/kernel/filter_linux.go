//go:build amd64 || arm64

package kernel

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// The places of a call's fields in what a filter reads.
const (
	numberAt       = 0
	architectureAt = 4
	argumentsAt    = 16
)

func load(offset int) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: uint32(offset)}
}

func decide(verdict uint32) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: verdict}
}

// when does the steps if a test of the loaded word holds.
func when(test uint16, value uint32, steps ...unix.SockFilter) []unix.SockFilter {
	return append([]unix.SockFilter{{Code: unix.BPF_JMP | test | unix.BPF_K, K: value, Jf: uint8(len(steps))}}, steps...)
}

// filter picks the calls that the guard is asked about.
func filter() []unix.SockFilter {
	allow, ask := decide(unix.SECCOMP_RET_ALLOW), decide(unix.SECCOMP_RET_USER_NOTIF)
	// askUnless takes a test of one argument.
	askUnless := func(argument int, test uint16, value uint32) []unix.SockFilter {
		steps := append([]unix.SockFilter{load(argumentsAt + 8*argument)}, when(test, value, allow)...)
		return append(steps, ask)
	}

	native := []unix.SockFilter{load(numberAt)}
	for number, operands := range pathCalls() {
		steps := []unix.SockFilter{ask}
		if o := operands[0]; o.action == Look && o.flags != none { // libc's fstat is such a call, about a file that is open already
			steps = askUnless(o.flags, unix.BPF_JSET, unix.AT_EMPTY_PATH)
		}
		native = append(native, when(unix.BPF_JEQ, number, steps...)...)
	}
	for _, number := range missingCalls {
		native = append(native, when(unix.BPF_JEQ, number, decide(unix.SECCOMP_RET_ERRNO|uint32(unix.ENOSYS)))...)
	}
	native = append(native, when(unix.BPF_JEQ, unix.SYS_SOCKET, askUnless(0, unix.BPF_JEQ, unix.AF_UNIX)...)...)
	native = append(native, when(unix.BPF_JEQ, unix.SYS_EXIT_GROUP, ask)...)
	native = append(native, allow)

	program := append([]unix.SockFilter{load(architectureAt)}, when(unix.BPF_JEQ, architecture, native...)...)
	return append(program, ask) // a 32-bit program, whose calls the guard is blind to
}

// applyFilter returns the descriptor on which the calls of this thread and its children are reported.
func applyFilter() (listener int, ok bool) {
	steps := filter()
	program := unix.SockFprog{Len: uint16(len(steps)), Filter: &steps[0]}
	// Without SPEC_ALLOW, older kernels would slow the solver down to guard it against speculation.
	const basic = unix.SECCOMP_FILTER_FLAG_NEW_LISTENER | unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW
	for _, flags := range []uintptr{basic | unix.SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV, basic | unix.SECCOMP_FILTER_FLAG_TSYNC_ESRCH} {
		// The second choice has a flag without effect, by which kernels before 5.7 refuse: some cannot let a call go ahead.
		fd, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, flags, uintptr(unsafe.Pointer(&program)))
		if errno == 0 {
			return int(fd), true
		}
	}
	return 0, false
}
