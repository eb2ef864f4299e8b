package simdtest

import (
	"bytes"
	"testing"
	"unsafe"
)

const (
	margin  = 1024 // bytes, at least
	pattern = 0xA5 // has set and clear bits, so that a stray read tends to change the result too
)

// Slice copies values, which must hold no pointers, to a place between canary bytes.
// The test fails at its end if any of those has changed: the race detector does not see what assembly writes.
func Slice[T any](tb testing.TB, values []T) []T {
	tb.Helper()
	size := int(unsafe.Sizeof(values[0]))
	spare := margin/size + 1
	all := make([]T, spare+len(values)+spare)
	raw := unsafe.Slice((*byte)(unsafe.Pointer(&all[0])), len(all)*size)
	intact := bytes.Repeat([]byte{pattern}, spare*size)
	before, after := raw[:len(intact)], raw[len(raw)-len(intact):]
	copy(before, intact)
	copy(after, intact)
	tb.Cleanup(func() {
		if !bytes.Equal(before, intact) || !bytes.Equal(after, intact) {
			tb.Errorf("bytes around a %T of length %d were overwritten", values, len(values))
		}
	})
	return append(all[spare:spare:spare+len(values)], values...)
}

// Value is [Slice] for one value.
func Value[T any](tb testing.TB, value T) *T {
	tb.Helper()
	return &Slice(tb, []T{value})[0]
}
