package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// floor only opens, reads and closes each file, in three system calls.
func floor(_ context.Context, paths []string) error {
	buffer := make([]byte, 64<<10)
	for _, path := range paths {
		fd, err := syscall.Open(path, syscall.O_RDONLY, 0)
		if err != nil {
			return err
		}
		_, err = syscall.Read(fd, buffer)
		if err := errors.Join(err, syscall.Close(fd)); err != nil {
			return err
		}
	}
	return nil
}

// peak runs a command without its output, and prints the most bytes that it had resident. It takes
// a small process to ask: a child's figure starts at its parent's.
func peak(ctx context.Context, command []string) error {
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Stderr = os.Stderr
	if err := cmd.Run(); err != nil {
		return err
	}
	fmt.Println(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss << 10)
	return nil
}
