//go:build !purego

package sim

import "golang.org/x/sys/cpu"

func init() {
	switch {
	case cpu.X86.HasAVX2:
		path = "avx2"
	case cpu.ARM64.HasASIMD:
		path = "neon"
	}
}
