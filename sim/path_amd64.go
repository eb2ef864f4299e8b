//go:build !purego

package sim

import "golang.org/x/sys/cpu"

func init() { avx2 = cpu.X86.HasAVX2 }
