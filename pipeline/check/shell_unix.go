//go:build unix

package check

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
)

// shellCommand runs the solver in a process group of its own. The input's path
// is the script's first argument, and the present directory its second.
func shellCommand(ctx context.Context, solver, path, inputName string) *exec.Cmd {
	here, _ := os.Getwd() // without it, the solver's own files are not found, and it says so
	cmd := exec.CommandContext(ctx, "/bin/sh", "-c", script(solver, inputName), "sh", path, here)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return cmd
}

func killGroup(cmd *exec.Cmd) error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }

// token splits a command into escapes, quoted strings, plain words and single characters.
var token = regexp.MustCompile(`(?s)\\.|'[^']*'|"(?:\\.|[^"\\])*"|\{\}|[\pL\pN_./+@=:,%$~-]+|.`)

// script replaces each placeholder by a reference to the first argument, quoted
// to suit where it stands. If the solver is to run elsewhere, words that name a
// file here, such as its own program, are made to lead back.
func script(solver, inputName string) string {
	var out strings.Builder
	for _, t := range token.FindAllString(solver, -1) {
		startsWord := out.Len() == 0 || strings.ContainsAny(out.String()[out.Len()-1:], " \t\n;&|(")
		switch {
		case t == placeholder:
			t = `"$1"`
		case inputName != "" && startsWord && namesOwnFile(strings.Trim(t, `"'`), inputName):
			t = `"$2"/` + t
		case t[0] == '"':
			t = strings.ReplaceAll(t, placeholder, `${1}`)
		case t[0] == '\'':
			t = strings.ReplaceAll(t, placeholder, `'"$1"'`)
		}
		out.WriteString(t)
	}
	return out.String()
}

func namesOwnFile(word, inputName string) bool {
	info, err := os.Stat(word)
	return err == nil && info.Mode().IsRegular() && strings.ContainsAny(word, "./") &&
		!filepath.IsAbs(word) && filepath.Clean(word) != filepath.Clean(inputName)
}

var cannotRun = []int{126, 127}
