// Package protect keeps a command from overwriting the files that it reads.
package protect

import (
	"context"
	"fmt"
	"os"
	"sync"
)

// protectedKey finds a context's protected paths, which are the keys of a [sync.Map].
type protectedKey struct{}

// Files returns a context in which [CheckOutput] refuses the given files.
// If ctx is such a context already, the files are added to it.
func Files(ctx context.Context, paths ...string) context.Context {
	protected, ok := ctx.Value(protectedKey{}).(*sync.Map)
	if !ok {
		protected = new(sync.Map)
		ctx = context.WithValue(ctx, protectedKey{}, protected)
	}
	for _, path := range paths {
		protected.Store(path, nil)
	}
	return ctx
}

// CheckOutput returns an error if path leads to a file that [Files] was given, by whatever name or link.
func CheckOutput(ctx context.Context, path string) error {
	protected, ok := ctx.Value(protectedKey{}).(*sync.Map)
	output, err := os.Stat(path)
	if !ok || err != nil || !output.Mode().IsRegular() {
		return nil // there is nothing to lose
	}
	for key := range protected.Range {
		name := key.(string)
		input, err := os.Stat(name)
		if name == "-" {
			input, err = os.Stdin.Stat()
		}
		if err == nil && os.SameFile(input, output) {
			return fmt.Errorf("it would overwrite the input %s", name)
		}
	}
	return nil
}
