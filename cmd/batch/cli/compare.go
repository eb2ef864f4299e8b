package cli

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/puzzlebatch/batch/pipeline/compare"
)

func newCompare(ks kinds) *cobra.Command {
	solve := newSolveFlags(ks)
	var format, section, page string
	var baseline []string
	cmd := &cobra.Command{
		Use:   "compare PATH...",
		Short: "Put results side by side",
		Long: `Show a row for each input, who shares an input or an answer, how the answers spread, the odd
ones out, and each sweep's medians. A PATH is a result log (- reads one from standard input),
or inputs, which are solved first.

Exits with 1 if an input failed or is wrong, a log or shard is missing or incomplete, or an
unchanged input changed its answer since the baseline.`,
		Example: `  $batch compare inputs/ --html report.html
  $batch compare tonight.jsonl --baseline last-night.jsonl --section changes`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			cfg, err := solve.config(cmd, paths)
			if err != nil {
				return err
			}
			report, err := compare.New(cmd.Context(), cfg, baseline)
			if err != nil {
				return err
			}
			if format == "" && (page == "" || section != "") {
				format = "json"
				if section != "" || isTerminal(os.Stdout) {
					format = "table"
				}
			}
			if err := writeReport(cmd, report, format, section, page); err != nil {
				return err
			}
			hint(cmd, report.Hints...)
			hint(cmd, solve.options.hints()...)
			hintIdle(cmd, "section", format == "json", "on JSON, which always holds the whole report")
			if !report.Succeeded() {
				return errFailed
			}
			return nil
		},
	}
	addChoice(cmd, &format, "format", compare.Formats(), "one of %s (default table on a terminal, else json)")
	addChoice(cmd, &section, "section", compare.Sections(), "show only one of %s")
	cmd.Flags().StringVar(&page, "html", "", "write a self-contained page to `FILE`")
	cmd.Flags().StringArrayVar(&baseline, "baseline", nil, "show what changed since the log in `FILE` (repeatable, for shards)")
	solve.addSelection(cmd)
	solve.addSolving(cmd)
	solve.addMachine(cmd, ks)
	return cmd
}

func writeReport(cmd *cobra.Command, report *compare.Report, format, section, page string) error {
	// A report takes no notice of the context, and has nothing to save on a signal.
	defer exitOnSignal(cmd.Context())()
	if page != "" {
		if err := report.SaveHTML(page); err != nil {
			return err
		}
	}
	if format != "" {
		if err := report.Write(cmd.OutOrStdout(), format, section); err != nil {
			return err
		}
	}
	for _, warning := range report.Warnings {
		complain(cmd, errors.New(warning))
	}
	if len(report.Results)+len(report.Checks) == 0 {
		complain(cmd, errors.New("no results were found; name inputs, or each log of a run by itself"))
	}
	return nil
}
