package cli

import (
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// obeysEscapes asks a console to, which it does not by default. An old one cannot.
func obeysEscapes(terminal *os.File) bool {
	var mode uint32
	handle := windows.Handle(terminal.Fd())
	return windows.GetConsoleMode(handle, &mode) == nil &&
		windows.SetConsoleMode(handle, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}

// expandWildcards does what the shell does elsewhere. A pattern that matches nothing stays, to be reported.
func expandWildcards(args []string) (paths []string) {
	for _, arg := range args {
		matches, _ := filepath.Glob(arg)
		if _, err := os.Lstat(arg); err == nil || len(matches) == 0 {
			matches = []string{arg}
		}
		paths = append(paths, matches...)
	}
	return paths
}
