// Package simd says which assembly kernels this processor runs.
package simd

// These are set at start-up, unless the build has the tag purego.
var (
	// AVX2 makes a package take its kernels for amd64 in place of their twins.
	AVX2 bool
	// NEON does so for arm64.
	NEON bool
	// AVX512 is read by the kernels themselves: one that has a body for AVX-512 jumps there.
	AVX512 bool
)

// PureGo is the [Path] without assembly.
const PureGo = "purego"

// Path names the kernels in use.
func Path() string {
	switch {
	case AVX512:
		return "avx512"
	case AVX2:
		return "avx2"
	case NEON:
		return "neon"
	}
	return PureGo
}
