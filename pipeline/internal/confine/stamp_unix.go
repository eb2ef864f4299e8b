//go:build unix

package confine

import "golang.org/x/sys/unix"

const withoutWaiting = unix.O_NONBLOCK

// stampOf is zero for a path that cannot be reached. It follows no link.
func stampOf(path string) stamp {
	var stat unix.Stat_t
	if unix.Lstat(path, &stat) != nil {
		return stamp{}
	}
	mode := uint32(stat.Mode) //nolint:unconvert // it is narrower on macOS
	return stamp{Inode: stat.Ino, Mode: mode, Size: stat.Size, Modified: stat.Mtim.Nano(), Changed: stat.Ctim.Nano()}
}
