package shell

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"strconv"
	"time"
)

// CanLimitMemory reports whether Launch.Memory is kept on this system.
const CanLimitMemory = true

// sessionMemory is the greater of what a session's processes hold together, and the peak of any one of them.
// Pages that they share are slow to tell apart, so they count once only where that decides about the limit.
func sessionMemory(session int, limit int64) int64 {
	var together, largest int64
	resident := map[int]int64{}
	for _, pid := range sessionMembers(session) {
		status := readProc(pid, "status")
		if procField(status, "Tgid") != int64(pid) { // a thread
			continue
		}
		resident[pid] = procField(status, "VmRSS") << 10
		together += resident[pid]
		largest = max(largest, procField(status, "VmHWM")<<10)
	}
	if together > limit {
		together = 0
		for pid, size := range resident {
			share := procField(readProc(pid, "smaps_rollup"), "Pss") << 10
			together += cmp.Or(share, size) // a process may hide its pages from us
		}
	}
	return max(together, largest)
}

// readProc is empty for a process that has ended.
func readProc(pid int, name string) []byte {
	data, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, name))
	return data
}

// procField is the number on a line such as "VmRSS: 12 kB", or 0 without that line.
func procField(data []byte, name string) (n int64) {
	_, rest, _ := bytes.Cut(data, []byte("\n"+name+":"))
	_, _ = fmt.Fscan(bytes.NewReader(rest), &n)
	return n
}

// sessionCPU is the time of a session's living processes, and of those that they have waited for.
func sessionCPU(session int) (cpu time.Duration) {
	const firstTime, tick = 11, 10 * time.Millisecond // of the fields after the name
	for _, pid := range sessionMembers(session) {
		stat := readProc(pid, "stat")
		fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])
		for i := firstTime; i < min(firstTime+4, len(fields)) && procField(readProc(pid, "status"), "Tgid") == int64(pid); i++ {
			ticks, _ := strconv.Atoi(string(fields[i])) // the kernel has written it
			cpu += time.Duration(ticks) * tick
		}
	}
	return cpu
}
