package check

import (
	"context"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
)

// shellCommand passes the input's path in the environment: cmd.exe has no arguments for a command line.
func shellCommand(ctx context.Context, solver, path, _ string) *exec.Cmd {
	line := referToInput(solver)
	cmd := exec.CommandContext(ctx, "cmd.exe")
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /d /s /c "` + line + `"`}
	cmd.Env = append(os.Environ(), "BATCH_INPUT="+path)
	return cmd
}

// killGroup ends a process tree, which can be found only while its root lives.
func killGroup(cmd *exec.Cmd) error {
	if cmd.ProcessState != nil {
		return nil
	}
	return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run() //nolint:noctx // the context has ended
}

var cannotRun = []int{9009}

// referToInput adds quotes only where the placeholder does not stand in some already.
func referToInput(solver string) string {
	pieces := strings.Split(solver, `"`)
	for i, piece := range pieces {
		reference := `"%BATCH_INPUT%"`
		if i%2 == 1 {
			reference = `%BATCH_INPUT%`
		}
		pieces[i] = strings.ReplaceAll(piece, placeholder, reference)
	}
	return strings.Join(pieces, `"`)
}
