//go:build !unix

package confine

import "os"

const withoutWaiting = 0

// stampOf is zero for a path that cannot be reached. It follows no link.
func stampOf(path string) stamp {
	info, err := os.Lstat(path)
	if err != nil {
		return stamp{}
	}
	modified := info.ModTime().UnixNano()
	return stamp{Mode: uint32(info.Mode()), Size: info.Size(), Modified: modified, Changed: modified}
}
