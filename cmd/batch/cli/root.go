package cli

import (
	"fmt"
	"os"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/command"
	"github.com/puzzlebatch/batch/sim"
)

// extraCommands are those that a build tag adds.
var extraCommands []*cobra.Command

// newRoot builds the commands under the name that the program was started by.
func newRoot(name string, ks kinds) *cobra.Command {
	root := newRun(ks)
	root.Use = name + " [run] PATH..."
	root.Short = "Solve and compare puzzle inputs, test solvers, and run cellular automata"
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetHelpFunc(showHelp)
	root.SuggestionsMinimumDistance = 2
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see '%s --help'", err, cmd.CommandPath())
	})
	root.AddCommand(newRun(ks), newCompare(ks), newCheck(ks), newInit(), newNightly(ks), newGen(ks), newRender(ks), newPlay(ks))
	root.AddCommand(extraCommands...)
	for _, cmd := range append(root.Commands(), root) {
		cmd.Example = strings.ReplaceAll(cmd.Example, "$batch", name)
		cmd.Flags().BoolP("help", "h", false, "print this help")
		cmd.Flags().SortFlags = false
		watchRepeats(cmd)
	}
	addVersionFlag(root)
	return root
}

// addVersionFlag does without cobra's version template: with text/template in the program,
// the linker keeps every exported method of every type, which is megabytes.
func addVersionFlag(root *cobra.Command) {
	asked := root.Flags().Bool("version", false, "print the version, and the vector instructions in use")
	run := root.RunE
	root.RunE = func(cmd *cobra.Command, args []string) error {
		if !*asked {
			return run(cmd, args)
		}
		_, err := fmt.Printf("%s %s (%s, %s/%s, %s)\n", root.Name(), pipeline.Version(), sim.Path(), runtime.GOOS, runtime.GOARCH, runtime.Version())
		return err
	}
}

// checkSpelling catches two slips that would otherwise start a run: a misspelt
// command is a path, and "-ordered" is "-o rdered".
func checkSpelling(root *cobra.Command, args []string) error {
	cmd, _, err := root.Find(args)
	if err != nil || len(args) == 0 || strings.HasPrefix(args[0], cobra.ShellCompRequestCmd) {
		return nil //nolint:nilerr // running the command reports it
	}
	if _, err := os.Lstat(args[0]); err != nil && cmd == root && len(args[0]) > 2 && !strings.ContainsAny(args[0], "./-") {
		if near := root.SuggestionsFor(args[0]); len(near) > 0 {
			return fmt.Errorf("%q is neither a file nor a command; did you mean %q?", args[0], near[0])
		}
	}
	for _, arg := range args {
		name, _, _ := strings.Cut(arg, "=")
		if arg == "--" {
			break
		}
		if len(name) > 2 && name[0] == '-' && cmd.Flags().Lookup(name[1:]) != nil {
			return fmt.Errorf("%s needs two dashes", name)
		}
	}
	return nil
}

// complain writes one line to standard error. Errors quote file names, which may hold anything.
func complain(cmd *cobra.Command, err error) {
	cmd.PrintErrf("%s: %s\n", cmd.Root().Name(), command.Printable(err.Error()))
}
