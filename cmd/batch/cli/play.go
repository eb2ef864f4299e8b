package cli

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"github.com/puzzlebatch/batch/pipeline/command"
)

func newPlay(ks kinds) *cobra.Command {
	solve := newSolveFlags(ks)
	solve.pathsOptional = true
	var port uint16
	var noBrowser bool
	cmd := &cobra.Command{
		Use:   "play [PATH]",
		Short: "Watch the automata in a browser, paint, and save a scenario",
		Long: `PATH is a scenario, a Life pattern or a seating grid. The page is served only to this machine.
The first line of output is its address. The address holds a secret, and anyone on this machine
who has it can use the page. Stop the command with Ctrl-C.`,
		Example: `  # Start with a Mandala
  $batch play
  # Open a Life pattern
  $batch play acorn.rle`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			cfg, err := solve.config(cmd, paths)
			if err != nil {
				return err
			}
			return command.Play(cmd.Context(), cfg, port, func(address string) {
				fmt.Fprintln(cmd.OutOrStdout(), address)
				if !noBrowser {
					go openBrowser(cmd, address) // some do not return until they are closed
				}
			})
		},
	}
	cmd.Flags().Uint16Var(&port, "port", 0, "listen on port `N` (default any free port)")
	cmd.Flags().BoolVar(&noBrowser, "no-browser", false, "print the address without opening a browser")
	solve.addMachine(cmd, ks.drawn(), "generations", "classify", "history", "engine")
	return cmd
}

// openBrowser tries the commands that $BROWSER lists, or else the system's choice.
func openBrowser(cmd *cobra.Command, address string) {
	chosen := filepath.SplitList(os.Getenv("BROWSER"))
	for _, line := range chosen {
		words := browserCommand(line, address)
		program := exec.Command(words[0], words[1:]...) //nolint:noctx // a browser outlives the server
		program.Stdout, program.Stderr = cmd.ErrOrStderr(), cmd.ErrOrStderr()
		if program.Run() == nil {
			return
		}
	}
	browser.Stdout = cmd.ErrOrStderr()
	if len(chosen) > 0 {
		complain(cmd, errors.New("no browser of $BROWSER could be started; open the address above in one"))
	} else if browser.OpenURL(address) != nil {
		complain(cmd, errors.New("no browser could be started; open the address above in one"))
	}
}

// browserCommand puts the address in place of %s, or else last. A program's own path may hold spaces.
func browserCommand(line, address string) []string {
	if _, err := exec.LookPath(line); err == nil {
		return []string{line, address}
	}
	if !strings.Contains(line, "%s") {
		line += " %s"
	}
	return strings.Fields(strings.ReplaceAll(line, "%s", address))
}
