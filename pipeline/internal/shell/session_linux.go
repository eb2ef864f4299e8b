package shell

import (
	"bytes"
	"os"
	"slices"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

func sessionAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGKILL}
}

// killSession also reaches those that have made a process group of their own, as "timeout" does.
// With reap, it collects those that became ours because they were orphaned during adoptChildren.
func killSession(session int, reap bool) {
	const rounds = 5 // one that is being ended may still start another
	for range rounds {
		members := slices.DeleteFunc(sessionMembers(session), func(pid int) bool { return pid == session })
		if len(members) == 0 {
			return
		}
		for _, pid := range members {
			_ = syscall.Kill(pid, syscall.SIGKILL) // it may just have ended
			if reap {
				_, _ = syscall.Wait4(pid, nil, syscall.WNOHANG, nil) // most are not ours
			}
		}
	}
}

// sessionMembers lists a session's processes, and perhaps their threads.
func sessionMembers(session int) []int {
	return slices.DeleteFunc(startedSince(session), func(pid int) bool {
		id, err := unix.Getsid(pid)
		return err != nil || id != session
	})
}

// startedSince lists at least the given process and all that are younger.
// After a short run these are a few numbers, which spares listing every process.
func startedSince(first int) (pids []int) {
	const few = 500
	load, _ := os.ReadFile("/proc/loadavg") // its last word is the latest process
	last, _ := strconv.Atoi(string(bytes.TrimSpace(load[bytes.LastIndexByte(load, ' ')+1:])))
	if last >= first && last-first < few {
		for pid := first; pid <= last; pid++ {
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
