// Package hugepages spares large tables that are read at random most of their page faults and misses.
package hugepages

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// Advise is only advice.
func Advise[T any](table []T) {
	const hugePage = 2 << 20
	if size := uintptr(len(table)) * unsafe.Sizeof(*new(T)); size >= hugePage {
		_ = unix.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&table[0])), size), unix.MADV_HUGEPAGE)
	}
}
