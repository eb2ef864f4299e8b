package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// floor only opens, reads and closes each file, in three system calls.
func floor(_ context.Context, paths []string) {
	buffer := make([]byte, 64<<10)
	for _, path := range paths {
		fd := must(syscall.Open(path, syscall.O_RDONLY, 0))
		must(syscall.Read(fd, buffer))
		check(syscall.Close(fd))
	}
}

// peak runs a command without its output, and prints the most bytes that it had resident. It takes
// a small process to ask: a child's figure starts at its parent's.
func peak(ctx context.Context, command []string) {
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Stderr = os.Stderr
	check(cmd.Run())
	fmt.Println(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss << 10)
}
