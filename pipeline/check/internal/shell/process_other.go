//go:build !linux

package shell

import "os/exec"

// CanLimitMemory reports whether Launch.Memory is kept on this system.
const CanLimitMemory = false

func start(cmd *exec.Cmd) (*process, error) { return startDirectly(cmd) }

// sessionMemory has no way to list a session here.
func sessionMemory(int, int64) int64 { return 0 }
