package cli

import (
	"fmt"
	"os"

	"github.com/puzzlebatch/batch/inputs"
)

// protectInputs refuses a log or a page that would take the place of an input, and keeps later outputs off the paths too.
func protectInputs(guard *inputs.Guard, paths []string, output string) error {
	// Among several paths, a shell's * may have named the last run's output, which is no
	// input. A log and a page replace only their own like, and so only an empty file is at risk.
	if info, err := os.Stat(output); len(paths) == 1 || err == nil && info.Size() == 0 {
		guard.Protect(paths...)
	}
	if err := guard.CheckOutput(output); err != nil {
		return fmt.Errorf("%s: %w", output, err)
	}
	guard.Protect(paths...)
	return nil
}
