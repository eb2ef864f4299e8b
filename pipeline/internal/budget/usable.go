package budget

import "github.com/KimMachineGun/automemlimit/memlimit"

// Usable is the least of the machine's memory, what a limit on the address
// space leaves, and the limit of the control group that a container or Slurm
// sets. It is 0 if none of them is known.
func Usable() int64 { return least(memlimit.FromSystem, memlimit.FromCgroup, addressSpaceLeft) }

func least(limits ...memlimit.Provider) int64 {
	var usable int64
	for _, limit := range limits {
		bytes, err := limit()
		if err == nil && (usable == 0 || int64(bytes) < usable) && int64(bytes) > 0 {
			usable = int64(bytes)
		}
	}
	return usable
}
