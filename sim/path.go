package sim

import "github.com/puzzlebatch/batch/sim/internal/simd"

// Path names the kernels in use: "avx512", "avx2", "neon" or "purego". All give the same bits.
func Path() string { return simd.Path() }

// AVX2 reports whether the models use their assembly kernels for amd64: the [Path] is "avx2" or "avx512".
func AVX2() bool { return simd.AVX2 }
