package cli

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim"
)

// solveFlags are the flags of every command that reads inputs.
type solveFlags struct {
	cfg               pipeline.Config
	filesFrom, expect string
	pathsOptional     bool
	options           optionFlags
}

func newSolveFlags(ks kinds) *solveFlags {
	return &solveFlags{cfg: pipeline.Config{Kinds: ks, Guard: new(inputs.Guard)}}
}

// addMachine comes last, with the options of the kinds that the command has a use for.
func (f *solveFlags) addMachine(cmd *cobra.Command, used kinds, leftOut ...string) {
	flags := cmd.Flags()
	flags.IntVarP(&f.cfg.Workers, "workers", "j", 0, "use `N` CPUs (default all)")
	flags.IntVar(&f.cfg.Bands, "bands", 0, "split each grid or aunt list into `N` pieces that run in parallel (default by size)")
	flags.Var(sizeValue(&f.cfg.MaxMemory, ""), "max-memory", "keep memory use within SIZE, such as 2GB; large jobs wait their turn (default 3/4 of the memory)")
	flags.Var(sizeValue(&f.cfg.MaxFileSize, humanize.IBytes(inputs.DefaultMaxSize)), "max-file-size", "refuse a file larger than SIZE")
	flags.Int64Var(&f.cfg.MaxCells, "max-cells", sim.DefaultMaxCells, "refuse a board of more than `N` cells")
	flags.Int64Var(&f.cfg.MaxSweep, "max-sweep", pipeline.DefaultMaxSweep, "refuse a sweep of more than `N` jobs")
	addChoice(cmd, &f.cfg.Kind, "kind", kinds(f.cfg.Kinds).names(), "read every input as this kind, instead of detecting it: %s")
	f.options = addOptions(cmd, used, leftOut...)
}

func (f *solveFlags) addSelection(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.cfg.Include, "include", nil, "read only files that match `GLOB` (repeatable)")
	flags.StringArrayVar(&f.cfg.Exclude, "exclude", nil, "skip files and directories that match `GLOB` (repeatable)")
	flags.StringVar(&f.filesFrom, "files-from", "", "also read the paths listed in `FILE`, separated by newlines or NUL bytes")
	flags.Var(patternValue(&f.cfg.Owner), "owner", "take each input's owner from the first group of REGEX, matched on its path")
}

func (f *solveFlags) addSolving(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.expect, "expect", "", "check the answers against a CSV `FILE` of path,part1,part2")
	flags.StringVar(&f.cfg.Pictures, "pictures", "", "save a PNG of each job's last generation in `DIR`")
	flags.StringVar(&f.cfg.Boards, "save", "", "save each Life job's last board in `DIR`, as RLE or macrocell")
	flags.DurationVar(&f.cfg.Timeout, "timeout", 0, "stop a job after `DURATION`, such as 90s or 5m")
}

// config reads the files that the flags name, and sets the runtime to the CPUs and memory chosen.
func (f *solveFlags) config(cmd *cobra.Command, paths []string) (pipeline.Config, error) {
	ctx := cmd.Context()
	cfg := f.cfg
	if len(paths) == 0 && f.filesFrom == "" && !f.pathsOptional {
		return cfg, fmt.Errorf("name a file or a directory, or - for standard input; see '%s --help'", cmd.CommandPath())
	}
	listed, err := readPathList(ctx, f.filesFrom)
	if err != nil {
		return cfg, fmt.Errorf("--files-from: %w", err)
	}
	cfg.Paths = slices.Concat(expandWildcards(paths), listed)
	cfg.Guard.Protect(f.filesFrom, f.expect)
	for _, option := range f.options {
		cfg.Guard.Protect(option.text) // it may name a file
	}
	if err := f.options.apply(ctx); err != nil {
		return cfg, err
	}
	if f.expect != "" {
		if cfg.Expect, err = inputs.ReadAnswerTable(ctx, f.expect, inputs.WholeNumbers); err != nil {
			return cfg, fmt.Errorf("--expect %s: %w", f.expect, err)
		}
	}
	if file := standardOutputFile(); file != nil {
		cfg.Avoid = append(cfg.Avoid, file)
	}
	if err := cfg.Validate(); err != nil {
		return cfg, err
	}
	if err := checkUsableMemory(); err != nil {
		return cfg, err
	}
	cfg.MaxMemory = limitMemory(cfg.MaxMemory)
	cfg.Reclaim = runtime.GC
	if cfg.Workers > 0 {
		runtime.GOMAXPROCS(cfg.Workers)
	}
	return cfg, nil
}

// hintAfter names what has had no effect in a run.
func (f *solveFlags) hintAfter(cmd *cobra.Command, summary record.Summary) {
	if summary.Complete {
		hint(cmd, summary.Hints...)
		hint(cmd, f.options.hints()...)
	}
}

// standardOutputFile is nil unless the output goes to a file, which is then no input.
func standardOutputFile() fs.FileInfo {
	info, err := os.Stdout.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	// A walk knows files by name, so find the real one where the system tells it.
	if path, err := filepath.EvalSymlinks("/dev/stdout"); err == nil {
		if named, err := os.Stat(path); err == nil && os.SameFile(named, info) {
			return named
		}
	}
	return info
}

func readPathList(ctx context.Context, path string) ([]string, error) {
	if path == "" {
		return nil, nil
	}
	file := os.Stdin
	if path != inputs.Stdin {
		opened, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer opened.Close()
		file = opened
	}
	raw, err := io.ReadAll(io.LimitReader(inputs.Interruptible(ctx, file), inputs.DefaultMaxSize))
	if len(raw) == inputs.DefaultMaxSize {
		return nil, fmt.Errorf("%s: the list is past the limit of %s", path, humanize.IBytes(inputs.DefaultMaxSize))
	}
	return inputs.ParsePathList(raw), err
}
