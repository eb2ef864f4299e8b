package inputs

import (
	"fmt"
	"os"
	"sync"
)

// A Guard keeps a command from overwriting the files that it reads. It is safe for concurrent use. A nil Guard knows no file.
type Guard struct{ paths sync.Map }

// Protect notes files that are read.
func (g *Guard) Protect(paths ...string) {
	for i := 0; g != nil && i < len(paths); i++ {
		g.paths.Store(paths[i], nil)
	}
}

// CheckOutput returns an error if path leads to a protected file, by whatever name or link.
func (g *Guard) CheckOutput(path string) error {
	output, err := os.Stat(path)
	if g == nil || err != nil || !output.Mode().IsRegular() {
		return nil // there is nothing to lose
	}
	for key := range g.paths.Range {
		name := key.(string)
		input, err := os.Stat(name)
		if name == Stdin {
			input, err = os.Stdin.Stat()
		}
		if err == nil && os.SameFile(input, output) {
			return fmt.Errorf("it would overwrite the input %s", name)
		}
	}
	return nil
}
