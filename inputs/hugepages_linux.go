package inputs

import "golang.org/x/sys/unix"

// adviseHugePages spares a large buffer a page fault for every 4 KiB. It is only advice.
func adviseHugePages(buffer []byte) {
	if len(buffer) >= pieceSize {
		_ = unix.Madvise(buffer, unix.MADV_HUGEPAGE)
	}
}
