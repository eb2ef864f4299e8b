//go:build !linux

package shell

import (
	"os"
	"time"
)

// CanLimitMemory reports whether Launch.Memory is kept on this system.
const CanLimitMemory = false

func (launch *Launch) startApart(argv []string, attr *os.ProcAttr) (*process, error) {
	return launch.startDirectly(argv[0], argv, attr)
}

// sessionMemory has no way to list a session here.
func sessionMemory(int, int64) int64 { return 0 }

func sessionCPU(int) time.Duration { return 0 }
