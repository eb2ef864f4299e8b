package budget

import (
	"fmt"
	"os"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"golang.org/x/sys/unix"
)

// addressSpaceLeft is for ulimit -v. That counts what the runtime has reserved and will never touch.
func addressSpaceLeft() (uint64, error) {
	var space unix.Rlimit
	if err := unix.Getrlimit(unix.RLIMIT_AS, &space); err != nil || space.Cur == unix.RLIM_INFINITY {
		return 0, memlimit.ErrNoLimit
	}
	statm, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		return 0, err
	}
	var pages uint64
	if _, err := fmt.Sscan(string(statm), &pages); err != nil {
		return 0, err
	}
	// The heap grows by arenas of 64 MiB, and reserves twice that to align one.
	const slack, smallest = 128 << 20, 16 << 20
	taken := pages*uint64(os.Getpagesize()) + slack
	return max(space.Cur, taken+smallest) - taken, nil
}
