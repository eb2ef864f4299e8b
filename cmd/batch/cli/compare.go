package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/puzzlebatch/batch/pipeline/compare"
)

func newCompare(ks kinds) *cobra.Command {
	solve := newSolveFlags(ks)
	var format, section, page string
	var opts compare.Options
	cmd := &cobra.Command{
		Use:   "compare PATH...",
		Short: "Put results side by side",
		Long: `Show a row for each input, who shares an input or an answer, how the answers spread, the odd
ones out, and each sweep's medians and means. A PATH is a result log (- reads one from standard
input), or inputs, which are solved first.

Exits with 1 if an input failed or is wrong, a log or shard is missing or incomplete, or an
unchanged input changed its answer since the baseline; --fail-on adds to that. A failure that
check --baseline has marked as old does not count.`,
		Example: `  $batch compare inputs/ --html report.html
  $batch compare tonight.jsonl --baseline last-night.jsonl --section changes`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			cfg, err := solve.config(cmd, paths)
			if err != nil {
				return err
			}
			if err := protectInputs(cmd.Context(), slices.Concat(cfg.Paths, opts.Baseline), page); err != nil {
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
			if page == "" && compare.HasSections(format) {
				opts.Section = section
			}
			opts.Width = tableWidth()
			done := showProgress(&cfg)
			expectLargeHeap()
			report, err := compare.Open(cmd.Context(), cfg, opts)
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
			hintIdle(cmd, "section", !compare.HasSections(format), "on "+strings.Replace(format, "json", "JSON", 1)+", which always holds the whole report")
			hintIdle(cmd, "title", page == "" && (format == "csv" || format == "brief"), "in this format")
			if !report.Succeeded() {
				return errFailed
			}
			return nil
		},
	}
	addChoice(cmd, &format, "format", compare.Formats(), "one of %s (default table on a terminal, else json)")
	addChoice(cmd, &section, "section", compare.Sections(), "show only one of %s")
	cmd.Flags().StringVar(&page, "html", "", "write a self-contained page to `FILE`")
	cmd.Flags().StringArrayVar(&opts.Baseline, "baseline", nil, "show what changed since the log in `FILE` (repeatable, for shards)")
	cmd.Flags().StringSliceVar(&opts.FailOn, "fail-on", nil, "fail on a `LIST` of changes: "+strings.Join(compare.Failures(), ","))
	cmd.Flags().StringVar(&opts.Title, "title", "", "put `TEXT` at the head of the report")
	cmd.Flags().BoolVar(&opts.HideAnswers, "hide-answers", false, "leave every puzzle's answers out")
	cmd.Flags().BoolVar(&opts.NoExamples, "no-examples", false, "leave out grids and lists far smaller than real ones")
	cmd.Flags().BoolVar(&opts.Tidy, "tidy", false, tidyUsage)
	solve.addSelection(cmd)
	solve.addSolving(cmd)
	solve.addMachine(cmd, ks)
	return cmd
}

// whyNoPage is not empty if the arguments look mistyped. An earlier page is then worth more than a new one.
func whyNoPage(report *compare.Report, paths []string) string {
	for _, path := range paths {
		failed := func(o compare.Oddity) bool { return o.Why == "failed" && filepath.Base(o.Job) == filepath.Base(path) }
		if _, err := os.Stat(path); path != "-" && errors.Is(err, os.ErrNotExist) && slices.ContainsFunc(report.Odd, failed) {
			return path + " does not exist"
		}
	}
	if report.Empty() {
		return "there is nothing to show"
	}
	return ""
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
	hint(cmd, report.Warnings...)
	if report.Examples > 0 {
		hint(cmd, fmt.Sprintf("examples left out: %d", report.Examples))
	}
	if report.Empty() {
		complain(cmd, errors.New("no results were found; name inputs, or each log of a run by itself"))
	}
	return nil
}
