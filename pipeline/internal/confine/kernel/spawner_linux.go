//go:build amd64 || arm64

package kernel

import (
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// A Spawner starts processes under the limits. They are children of ours, not of its own process.
type Spawner struct {
	Limited bool // by Landlock
	Guarded bool // the guard sees their calls

	process *os.Process
	link    *link
	serving sync.WaitGroup
}

// A link is one end of the socket between us and a spawner's process.
type link struct {
	*os.File
	*gob.Encoder
	*gob.Decoder
}

func newLink(fd int) *link {
	file := os.NewFile(uintptr(fd), "spawner")
	return &link{file, gob.NewEncoder(file), gob.NewDecoder(file)}
}

// The messages. Each of the first two comes after the descriptors that belong to it.
type (
	greeting struct{ Limited bool }
	request  struct {
		Program, Dir string
		Argv, Env    []string
	}
	response struct {
		Pid   int
		Errno syscall.Errno
	}
)

func (l *link) sendDescriptors(fds ...int) error {
	return unix.Sendmsg(int(l.Fd()), []byte{0}, unix.UnixRights(fds...), nil, unix.MSG_NOSIGNAL)
}

func (l *link) receiveDescriptors() ([]int, error) {
	const most = 4
	control := make([]byte, unix.CmsgSpace(4*most))
	_, size, _, _, err := unix.Recvmsg(int(l.Fd()), make([]byte, 1), control, unix.MSG_CMSG_CLOEXEC)
	if err != nil || size == 0 {
		return nil, err
	}
	header, data, _, err := unix.ParseOneSocketControlMessage(control[:size])
	if err != nil {
		return nil, err
	}
	return unix.ParseUnixRights(&unix.SocketControlMessage{Header: header, Data: data})
}

// NewSpawner applies as much as the kernel has. The rules may be nil. The guard is called from one goroutine.
func NewSpawner(rules *Ruleset, guard Guard) (*Spawner, error) {
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	s := &Spawner{link: newLink(pair[0])}
	theirs := os.NewFile(uintptr(pair[1]), "spawner")
	attr := &os.ProcAttr{
		Env:   []string{"GOMAXPROCS=1"},
		Files: []*os.File{2: os.Stderr, linkFD: theirs, rulesetFD: nil},
		Sys:   &syscall.SysProcAttr{Setsid: true}, // Ctrl-C is for us; it ends when we close the link
	}
	if rules != nil {
		attr.Files[rulesetFD] = rules.file
	}
	s.process, err = os.StartProcess("/proc/self/exe", []string{spawnerName}, attr)
	_ = theirs.Close() // the process has its own
	if err != nil {
		return nil, errors.Join(err, s.link.Close())
	}
	if err := s.greet(guard); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Spawner) greet(guard Guard) error {
	// The guard has to read the processes' memory. At the address 0, only a refusal is no EFAULT.
	_, err := readMemory(s.process.Pid, 0, make([]byte, 1))
	if err := s.link.Encode(errors.Is(err, unix.EFAULT)); err != nil {
		return err
	}
	fds, err := s.link.receiveDescriptors()
	if err != nil {
		return err
	}
	if s.Guarded = len(fds) > 0; s.Guarded {
		l, peer := &listener{fd: fds[0], guard: guard, calls: pathCalls()}, int(s.link.Fd())
		s.serving.Go(func() { l.serve(peer) })
	}
	var g greeting
	err = s.link.Decode(&g)
	s.Limited = g.Limited
	return err
}

// Spawn is like [os.StartProcess], for a process in a session of its own. It is for one goroutine at a time.
func (s *Spawner) Spawn(program string, argv []string, attr *os.ProcAttr) (*os.Process, error) {
	var fds []int
	for _, file := range attr.Files {
		fds = append(fds, int(file.Fd()))
	}
	var r response
	err := s.link.sendDescriptors(fds...)
	if err == nil {
		err = s.link.Encode(request{Program: program, Dir: attr.Dir, Argv: argv, Env: attr.Env})
	}
	if err == nil {
		err = s.link.Decode(&r)
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("the process that starts the solvers has gone: %w", err)
	case r.Errno != 0:
		return nil, r.Errno
	}
	return os.FindProcess(r.Pid)
}

// Close ends the spawner's process. Any call of a process that it has left behind fails from then on.
func (s *Spawner) Close() {
	_ = s.process.Kill() // it may have ended
	_, _ = s.process.Wait()
	s.serving.Wait()
	_ = s.link.Close()
}
