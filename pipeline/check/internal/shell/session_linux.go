package shell

import (
	"bytes"
	"os"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

func sessionAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGKILL}
}

// killSession also reaches those that have made a process group of their own, as "timeout" does.
func killSession(session int) {
	const rounds = 5 // one that is being ended may still start another
	for range rounds {
		found := false
		for _, pid := range startedAfter(session) {
			if id, err := unix.Getsid(pid); err == nil && id == session {
				found = true
				_ = syscall.Kill(pid, syscall.SIGKILL) // it may just have ended
			}
		}
		if !found {
			return
		}
	}
}

// startedAfter lists at least all processes that are younger than the given one.
// After a short run these are a few numbers, which spares listing every process.
func startedAfter(first int) (pids []int) {
	const few = 500
	load, _ := os.ReadFile("/proc/loadavg") // its last word is the latest process
	last, _ := strconv.Atoi(string(bytes.TrimSpace(load[bytes.LastIndexByte(load, ' ')+1:])))
	if last >= first && last-first < few {
		for pid := first + 1; pid <= last; pid++ {
			pids = append(pids, pid)
		}
		return pids
	}
	entries, _ := os.ReadDir("/proc") // without it, the process group must do
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			pids = append(pids, pid)
		}
	}
	return pids
}
