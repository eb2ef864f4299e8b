// Package simdtest holds what the tests of assembly kernels share.
package simdtest

import (
	"testing"

	"github.com/puzzlebatch/batch/sim/internal/simd"
)

// eachPath calls test with the kernels in use, and after AVX-512 once more with AVX2.
func eachPath(test func(path string)) {
	test(simd.Path())
	if simd.AVX512 {
		simd.AVX512 = false
		defer func() { simd.AVX512 = true }()
		test(simd.Path())
	}
}

// Run calls test on each assembly path that this processor runs, and logs which.
func Run(t *testing.T, test func()) {
	t.Helper()
	eachPath(func(path string) {
		t.Log("on the path", path)
		test()
	})
}

// WithTwin calls test on each assembly path, and then with a pure Go twin in place of the kernel in use.
func WithTwin[Kernel any](inUse *Kernel, twin Kernel, test func(path string)) {
	eachPath(test)
	if simd.Path() != simd.PureGo {
		defer func(saved Kernel) { *inUse = saved }(*inUse)
		*inUse = twin
		test(simd.PureGo)
	}
}
