package cli

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/puzzlebatch/batch/pipeline/command"
)

func newInit() *cobra.Command {
	return &cobra.Command{
		Use:   "init",
		Short: "Write a solvers file for the repository that you are in",
		Long: `Finds your inputs and solvers by the days in their paths, and writes solvers.toml for you to edit.
It runs nothing, and never replaces a file.`,
		Example: `  # See what check would run, and change it
  $batch init`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			content, err := command.Discover()
			if err != nil {
				return err
			}
			file, err := os.OpenFile(command.SolversFile, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
			if err != nil {
				return err
			}
			_, err = file.Write(content)
			if err = errors.Join(err, file.Close()); err != nil {
				return errors.Join(err, os.Remove(command.SolversFile))
			}
			hint(cmd, "wrote "+command.SolversFile)
			return nil
		},
	}
}
