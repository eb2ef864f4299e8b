package cli

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/puzzlebatch/batch/pipeline/command"
)

func newCompare(ks kinds) *cobra.Command {
	solve := newSolveFlags(ks)
	var format, section, page string
	var opts command.CompareOptions
	cmd := &cobra.Command{
		Use:   "compare PATH...",
		Short: "Put results side by side",
		Long: `A PATH is a result log (- reads one from standard input), or a file or directory of inputs,
which are solved first. The report has a row for each job. It also shows who shares an input
or an answer, how the answers spread, the outliers, and each sweep's medians and means. For a
log of check, it ranks the solvers.

Exits with 1 if a job failed or is wrong, if a log or a shard is missing or incomplete, or if
an unchanged input has changed its answer since the baseline. --fail-on adds more reasons.
A failure that check --baseline has marked as old does not count.`,
		Example: `  # Solve a directory, and write the report as a web page
  $batch compare inputs/ --html report.html
  # Show what has changed between two runs
  $batch compare tonight.jsonl --baseline last-night.jsonl --section changes`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			cfg, err := solve.config(cmd, paths)
			if err != nil {
				return err
			}
			if err := protectInputs(cfg.Guard, slices.Concat(cfg.Paths, opts.Baseline), page); err != nil {
				return err
			}
			format, err = formatFor(opts.Tidy, format)
			if err != nil {
				return err
			}
			if format == "" && (page == "" || section != "") {
				format = "json"
				if section != "" || isTerminal(os.Stdout) {
					format = "table"
				}
			}
			if page == "" && command.HasSections(format) {
				opts.Section = section
			}
			opts.Width = tableWidth()
			done := showProgress(&cfg)
			expectLargeHeap()
			defer runtime.KeepAlive(make([]byte, 2*ballast))
			report, err := command.Compare(cmd.Context(), cfg, opts)
			done()
			if err != nil {
				return err
			}
			defer report.Close()
			if why := whyNoPage(report, cfg.Paths); why != "" && page != "" {
				complain(cmd, fmt.Errorf("%s, so %s was not written", why, page))
				page = ""
			}
			if err := writeReport(cmd, report, format, section, page); err != nil {
				return err
			}
			hint(cmd, report.Hints...)
			hint(cmd, solve.options.hints()...)
			hintIdle(cmd, "section", !command.HasSections(format), "on "+strings.Replace(format, "json", "JSON", 1)+", which has no sections")
			hintIdle(cmd, "title", page == "" && (format == "csv" || format == "brief"), "in this format")
			if !report.Succeeded() {
				return errFailed
			}
			return nil
		},
	}
	addChoice(cmd, &format, "format", command.ReportFormats(), "the report's format: %s (default table on a terminal, else json)")
	addChoice(cmd, &section, "section", command.ReportSections(), "show only this section: %s")
	cmd.Flags().StringVar(&page, "html", "", "write the report as a self-contained web page to `FILE`")
	cmd.Flags().StringArrayVar(&opts.Baseline, "baseline", nil, "show what changed since the log in `FILE` (repeat it for each shard)")
	cmd.Flags().StringSliceVar(&opts.FailOn, "fail-on", nil, "also exit with 1 for the changes in a comma-separated `LIST`: "+strings.Join(command.ReportFailures(), ", "))
	cmd.Flags().StringVar(&opts.Title, "title", "", "use `TEXT` as the report's title")
	cmd.Flags().BoolVar(&opts.HideAnswers, "hide-answers", false, "leave the puzzles' answers out of the report")
	cmd.Flags().BoolVar(&opts.NoExamples, "no-examples", false, "leave out grids and lists that are far smaller than real inputs, such as the puzzles' examples")
	cmd.Flags().BoolVar(&opts.Tidy, "tidy", false, tidyUsage)
	solve.addSelection(cmd)
	solve.addSolving(cmd)
	solve.addMachine(cmd, ks)
	return cmd
}

// whyNoPage is not empty if the arguments look mistyped. An earlier page is then worth more than a new one.
func whyNoPage(report *command.Report, paths []string) string {
	for _, path := range paths {
		if _, err := os.Stat(path); path != "-" && errors.Is(err, os.ErrNotExist) && report.HasFailedOn(path) {
			return path + " does not exist"
		}
	}
	if report.Empty() {
		return "there is nothing to show"
	}
	return ""
}

func writeReport(cmd *cobra.Command, report *command.Report, format, section, page string) error {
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
	hint(cmd, report.Warnings...)
	if report.Examples > 0 {
		hint(cmd, fmt.Sprintf("examples left out: %d", report.Examples))
	}
	if report.Empty() {
		complain(cmd, errors.New("no results were found; name inputs or log files (a directory is not searched for logs)"))
	}
	return nil
}
