//go:build !purego

package simd

import "golang.org/x/sys/cpu"

func init() {
	x := cpu.X86
	AVX2, NEON = x.HasAVX2, cpu.ARM64.HasASIMD
	// These came with Ice Lake and Zen 4. Earlier processors slow their clock for AVX-512.
	AVX512 = AVX2 && x.HasAVX512F && x.HasAVX512VL && x.HasAVX512BW && x.HasAVX512DQ && x.HasAVX512VBMI2 && x.HasAVX512BITALG
}
