package main

import (
	"fmt"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim"
)

// extraCommands are those that a build tag adds.
var extraCommands []*cobra.Command

// newRoot builds the commands under the name that the program was started by.
func newRoot(name string) *cobra.Command {
	root := newRun()
	root.Use = name + " [run] PATH..."
	root.Short = "Solve directories of puzzle inputs"
	root.Version = fmt.Sprintf("%s (%s, %s/%s, %s)", pipeline.Version(), kernelPath(), runtime.GOOS, runtime.GOARCH, runtime.Version())
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetVersionTemplate("{{.Name}} {{.Version}}\n")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see '%s --help'", err, cmd.CommandPath())
	})
	root.AddCommand(newRun(), newCompare(), newCheck(), newGen(), newRender())
	root.AddCommand(extraCommands...)
	for _, cmd := range append(root.Commands(), root) {
		cmd.Example = strings.ReplaceAll(cmd.Example, "$batch", name)
		cmd.Flags().SortFlags = false
	}
	return root
}

func kernelPath() string {
	if sim.AVX2() {
		return "avx2"
	}
	return "purego"
}

// complain writes one line to standard error. Errors quote file names, which may hold anything.
func complain(cmd *cobra.Command, err error) {
	cmd.PrintErrf("%s: %s\n", cmd.Root().Name(), record.Printable(err.Error()))
}
