package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/command"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// outputFlags are the flags of the commands that stream records.
type outputFlags struct {
	format, path                        string
	force, resume, noTime, strict, tidy bool
	newCSV                              func(io.Writer, record.Style) record.Writer
	progressEvery                       time.Duration
}

func (f *outputFlags) add(cmd *cobra.Command, cfg *pipeline.Config) {
	flags := cmd.Flags()
	addChoice(cmd, &f.format, "format", []string{"json", "table", "csv"}, "the output format: %s (default table on a terminal, else json)")
	flags.StringVarP(&f.path, "output", "o", "", "write the records to `FILE` (default standard output)")
	flags.BoolVar(&f.force, "force", false, "with -o: overwrite an existing log")
	flags.BoolVar(&cfg.Ordered, "ordered", false, "write the records in input order")
	flags.BoolVar(&f.noTime, "no-time", false, "leave out times and durations; with --ordered, every run gives the same bytes")
	flags.BoolVarP(&cfg.Verbose, "verbose", "v", false, "also write a record for each skipped file")
	flags.DurationVar(&f.progressEvery, "progress-every", 0, "write a progress record every `DURATION`, in JSON only")
	flags.BoolVar(&f.resume, "resume", false, "with -o: keep the log's results, and run only the jobs that are new or have changed")
	flags.BoolVar(&f.strict, "strict", false, "exit with 1 if there is a warning")
	flags.Var(&parsed{placeholder: "I/N", parse: func(text string) error { return cfg.Shard.UnmarshalText([]byte(text)) }}, "shard", "split the jobs into N shards and run shard I, counted from 0")
}

// formatFor takes --tidy to mean CSV.
func formatFor(tidy bool, format string) (string, error) {
	switch {
	case !tidy:
		return format, nil
	case format != "" && format != "csv":
		return "", errors.New("--tidy writes CSV, so it cannot be used with another --format")
	}
	return "csv", nil
}

const tidyUsage = "write CSV with one value in each cell, and a column for each parameter"

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

func wantsColor() bool { return os.Getenv("NO_COLOR") == "" && obeysEscapes(os.Stdout) }

// stream opens the output, has write fill it, and closes it.
func (f *outputFlags) stream(cmd *cobra.Command, cfg pipeline.Config, write func(pipeline.Config, record.Writer) error) (err error) {
	if err := protectInputs(cfg.Guard, cfg.Paths, f.path); err != nil {
		return err
	}
	var out io.Writer = os.Stdout
	onTerminal := f.toStdout() && isTerminal(os.Stdout)
	f.format, err = formatFor(f.tidy, f.format)
	switch {
	case err != nil:
		return err
	case f.progressEvery < 0:
		return errors.New("--progress-every cannot be negative")
	case f.resume && (f.toStdout() || f.force || !f.writesJSON()):
		return errors.New("--resume needs -o FILE and the JSON format, and cannot be used with --force")
	case !f.toStdout():
		log, openErr := f.openLog(cmd)
		if openErr != nil {
			return openErr
		}
		defer func() {
			if closeErr := log.Close(); closeErr != nil {
				err = closeErr
			}
		}()
		out = log
		cfg.Resume = log.Index()
		cfg.Avoid = append(cfg.Avoid, log.Files()...)
	}

	hintIdle(cmd, "force", f.toStdout(), "without -o FILE")
	hintIdle(cmd, "progress-every", f.format == "csv" || f.format == "table" || f.format == "" && onTerminal, "in this format: only JSON has progress records")
	writer := f.newWriter(out, onTerminal)
	cfg.ProgressEvery = f.progressEvery
	if isTerminal(os.Stderr) && obeysEscapes(os.Stderr) {
		// Records in a pipe may end up on the same terminal, where the line could not make way.
		if info, err := os.Stdout.Stat(); !f.toStdout() || onTerminal || err == nil && info.Mode().IsRegular() {
			writer = &record.Meter{Writer: writer, Terminal: os.Stderr, Width: terminalWidth, Shared: onTerminal, Forward: f.progressEvery}
			if cfg.ProgressEvery == 0 || cfg.ProgressEvery > record.MeterInterval {
				cfg.ProgressEvery = record.MeterInterval
			}
		}
	}
	return write(cfg, writer)
}

func (f *outputFlags) toStdout() bool { return f.path == "" || f.path == "-" }

// writesJSON is for output to a file.
func (f *outputFlags) writesJSON() bool { return f.format == "" || f.format == "json" }

func (f *outputFlags) openLog(cmd *cobra.Command) (*command.Log, error) {
	mode := command.CreateLog
	if f.force {
		mode = command.OverwriteLog
	} else if f.resume {
		mode = command.ResumeLog
		expectLargeHeap()
	}
	log, err := command.OpenLog(cmd.Context(), f.path, mode)
	if errors.Is(err, command.ErrLogExists) {
		if f.writesJSON() && command.IsLog(f.path) {
			return nil, fmt.Errorf("%w; use --resume to continue it, or --force to overwrite it", err)
		}
		return nil, fmt.Errorf("%w; use --force to overwrite it", err)
	}
	return log, err
}

func (f *outputFlags) newWriter(out io.Writer, onTerminal bool) record.Writer {
	style := record.Style{NoTime: f.noTime, Color: onTerminal && wantsColor()}
	if f.toStdout() {
		style.Width = tableWidth()
	}
	switch {
	case f.tidy:
		return record.NewTidyCSV(out, style)
	case f.format == "csv":
		return f.newCSV(out, style)
	case f.format == "table", f.format == "" && onTerminal:
		return record.NewTable(out, style)
	}
	return record.NewJSON(out, style)
}

func terminalWidth() int {
	if width, _, err := term.GetSize(int(os.Stderr.Fd())); err == nil && width > 0 {
		return width
	}
	return 80
}

// conclude turns a summary into the exit code, with hints on standard error.
func (f *outputFlags) conclude(cmd *cobra.Command, summary record.Summary, err error) error {
	if _, signalled := errors.AsType[interrupted](err); signalled && !f.toStdout() {
		complain(cmd, fmt.Errorf("%s; see %s", summary, f.path))
	}
	if err != nil {
		return err
	}
	if summary.LeftOver > 0 {
		complain(cmd, fmt.Errorf("%s also keeps %d earlier jobs that this run did not find: they were removed or left out, or other arguments gave them other names", f.path, summary.LeftOver))
	}
	if f.format == "csv" || !f.toStdout() || summary.Empty {
		hint(cmd, summary.Warnings...)
	}
	switch {
	case summary.Empty && len(summary.Warnings) > 0 && summary.Skipped == 0, summary.Empty && summary.OK+summary.Resumed > 0:
	case summary.Empty && summary.Skipped == 0:
		complain(cmd, errors.New("no input was found: the paths hold no files, or the filters left none"))
	case summary.Empty && cmd.Flags().Changed("verbose"):
		complain(cmd, fmt.Errorf("no input was found (skipped files: %d)", summary.Skipped))
	case summary.Empty:
		complain(cmd, fmt.Errorf("no input was found (skipped files: %d); use -v to see why", summary.Skipped))
	case !f.toStdout() && (isTerminal(os.Stderr) || !summary.Succeeded(f.strict)):
		complain(cmd, fmt.Errorf("%s; see %s", summary, f.path))
	}
	if !summary.Succeeded(f.strict) {
		return errFailed
	}
	return nil
}
