package main

import (
	"bytes"
	"os"
	"path"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// usableMemory is the least of the machine's memory, the limit on the address
// space, and the limits of the control groups that a container or Slurm sets.
func usableMemory() int64 {
	var info unix.Sysinfo_t
	if unix.Sysinfo(&info) != nil {
		return 0
	}
	usable := uint64(info.Totalram) * uint64(info.Unit) //nolint:unconvert // narrower on 32-bit systems
	var space unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_AS, &space) == nil {
		usable = min(usable, space.Cur/2) // the runtime reserves much that it never touches
	}
	groups, _ := os.ReadFile("/proc/self/cgroup") // without it there are no groups to look at
	_, group, _ := strings.Cut(string(groups), "0::")
	for dir := path.Join("/", strings.TrimSpace(group)); ; dir = path.Dir(dir) {
		limit, _ := os.ReadFile(path.Join("/sys/fs/cgroup", dir, "memory.max")) // absent or "max": no limit
		if n, err := strconv.ParseUint(string(bytes.TrimSpace(limit)), 10, 63); err == nil {
			usable = min(usable, n)
		}
		if dir == "/" {
			return int64(usable)
		}
	}
}
