//go:build unix

package solver

import "golang.org/x/sys/unix"

// stampOf is zero for a path that cannot be read. It follows no link.
func stampOf(path string) stamp {
	var stat unix.Stat_t
	if unix.Lstat(path, &stat) != nil {
		return stamp{}
	}
	return stamp{inode: stat.Ino, mode: uint32(stat.Mode), changed: stat.Ctim.Nano()} //nolint:unconvert // the mode is narrower on macOS
}
