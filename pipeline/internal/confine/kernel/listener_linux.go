//go:build amd64 || arm64

package kernel

import (
	"bytes"
	"errors"
	"os"
	"strconv"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A notice is the kernel's struct seccomp_notif.
type notice struct {
	id           uint64
	thread       uint32
	_            uint32
	number       uint32
	architecture uint32
	_            uint64
	args         [6]uint64
}

// A reply is the kernel's struct seccomp_notif_resp.
type reply struct {
	id    uint64
	_     int64
	errno int32
	flags uint32
}

// A listener puts the calls that the filter has stopped before a guard.
type listener struct {
	fd     int
	guard  Guard
	calls  map[uint32][]operand
	buffer [unix.PathMax]byte
}

func ioctl[T notice | reply](fd int, request uintptr, value *T) syscall.Errno {
	for {
		_, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(fd), request, uintptr(unsafe.Pointer(value)))
		if errno != unix.EINTR {
			return errno
		}
	}
}

// serve returns when the other end of the socket peer is closed.
func (l *listener) serve(peer int) {
	defer unix.Close(l.fd)
	// This has the caller and us take turns on one processor, which is several times quicker. It needs Linux 6.6.
	_ = unix.IoctlSetInt(l.fd, unix.SECCOMP_IOCTL_NOTIF_SET_FLAGS, unix.SECCOMP_USER_NOTIF_FD_SYNC_WAKE_UP)
	events := []unix.PollFd{{Fd: int32(l.fd), Events: unix.POLLIN}, {Fd: int32(peer), Events: unix.POLLRDHUP}}
	var n notice
	var r reply
	for {
		if _, err := unix.Poll(events, -1); errors.Is(err, unix.EINTR) {
			continue
		}
		if events[0].Revents&unix.POLLIN == 0 || events[1].Revents != 0 {
			return
		}
		n = notice{}
		if ioctl(l.fd, unix.SECCOMP_IOCTL_NOTIF_RECV, &n) != 0 {
			continue // the caller has been killed
		}
		r = reply{id: n.id, errno: -int32(l.decide(&n))}
		if r.errno == 0 {
			r.flags = unix.SECCOMP_USER_NOTIF_FLAG_CONTINUE
		}
		_ = ioctl(l.fd, unix.SECCOMP_IOCTL_NOTIF_SEND, &r) // likewise
	}
}

func (l *listener) decide(n *notice) syscall.Errno {
	switch {
	case n.architecture != architecture:
		l.guard.Blind()
		return 0
	case n.number == unix.SYS_EXIT_GROUP:
		l.guard.Exit(l.peakOf(n))
		return 0
	case n.number == unix.SYS_SOCKET && n.args[0] == unix.AF_NETLINK: // libc asks which addresses the machine has
		return 0
	case n.number == unix.SYS_SOCKET:
		program, _ := n.link("exe")
		return l.guard.Connect(program)
	}
	for _, o := range l.calls[n.number] {
		access := o.access(&n.args)
		path, err := l.pathOf(n, &o)
		switch {
		case errors.Is(err, os.ErrPermission):
			l.guard.Blind()
		case err == nil && strings.HasPrefix(path, "/"): // else the call fails by itself, or is about a pipe
			access.Path = path
			if errno := l.guard.Access(access); errno != 0 {
				return errno
			}
		}
	}
	return 0
}

func (l *listener) pathOf(n *notice, o *operand) (path string, err error) {
	if o.path != none && n.args[o.path] != 0 {
		path, err = l.readText(int(n.thread), uintptr(n.args[o.path]))
		if err != nil || strings.HasPrefix(path, "/") {
			return path, err
		}
	}
	start := "cwd"
	if o.dir != none && int32(n.args[o.dir]) != unix.AT_FDCWD {
		start = "fd/" + strconv.Itoa(int(int32(n.args[o.dir])))
	}
	dir, err := n.link(start)
	if path == "" {
		return dir, err
	}
	return dir + "/" + path, err
}

// peakOf is 0 if it cannot be read.
func (l *listener) peakOf(n *notice) int64 {
	fd, err := unix.Open("/proc/"+strconv.Itoa(int(n.thread))+"/status", unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return 0
	}
	defer unix.Close(fd)
	size, _ := unix.Read(fd, l.buffer[:])
	_, rest, _ := bytes.Cut(l.buffer[:max(size, 0)], []byte("VmHWM:"))
	number, _, _ := bytes.Cut(rest, []byte("kB"))
	kibibytes, _ := strconv.ParseInt(string(bytes.TrimSpace(number)), 10, 64)
	return kibibytes << 10
}

func (n *notice) link(name string) (string, error) {
	return os.Readlink("/proc/" + strconv.Itoa(int(n.thread)) + "/" + name)
}

// readText reads a little first, since most paths are short. A read stops by itself where the memory ends.
func (l *listener) readText(thread int, address uintptr) (string, error) {
	for _, size := range []int{256, len(l.buffer)} {
		n, err := readMemory(thread, address, l.buffer[:size])
		if err != nil {
			return "", err
		}
		if text, _, ends := bytes.Cut(l.buffer[:n], []byte{0}); ends {
			return string(text), nil
		}
	}
	return "", unix.ENAMETOOLONG
}

func readMemory(thread int, address uintptr, to []byte) (int, error) {
	local := []unix.Iovec{{Base: &to[0], Len: uint64(len(to))}}
	return unix.ProcessVMReadv(thread, local, []unix.RemoteIovec{{Base: address, Len: len(to)}}, 0)
}
