//go:build !purego

package simd

import "golang.org/x/sys/cpu"

func init() { detect() }

func detect() {
	x := cpu.X86
	AVX2, NEON = x.HasAVX2, cpu.ARM64.HasASIMD
	skylake := x.HasAVX512F && x.HasAVX512VL && x.HasAVX512BW && x.HasAVX512DQ
	// Zen 4 has these too. Earlier processors slow their clock for AVX-512.
	iceLake := x.HasAVX512VBMI2 && x.HasAVX512BITALG && x.HasAVX512VPOPCNTDQ
	AVX512 = AVX2 && skylake && iceLake
}
