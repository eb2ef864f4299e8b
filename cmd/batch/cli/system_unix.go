//go:build !windows

package cli

import "os"

func obeysEscapes(*os.File) bool { return os.Getenv("TERM") != "dumb" }

func expandWildcards(args []string) []string { return args }
