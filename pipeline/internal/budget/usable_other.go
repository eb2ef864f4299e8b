//go:build !linux

package budget

import "github.com/KimMachineGun/automemlimit/memlimit"

func addressSpaceLeft() (uint64, error) { return 0, memlimit.ErrNoLimit }
