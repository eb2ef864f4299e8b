//go:build unix && !linux

package shell

import "syscall"

func sessionAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

// killSession has no way to list a session here, so only the process group is ended.
func killSession(int, bool) {}

func sessionMembers(int) []int { return nil }
