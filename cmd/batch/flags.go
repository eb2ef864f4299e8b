package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strconv"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/match"
	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/sim"
)

// solveFlags are the flags of every command that reads inputs.
type solveFlags struct {
	cfg                     pipeline.Config
	filesFrom, tape, expect string
}

func (f *solveFlags) addMachine(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.IntVarP(&f.cfg.Workers, "workers", "j", 0, "use `N` CPUs (default all)")
	flags.IntVar(&f.cfg.Bands, "bands", 0, "force `N` row bands per grid and shards per aunt list (default by size)")
	addChoice(cmd, &f.cfg.Kind, "kind", pipeline.Kinds(), "treat every input as one of %s")
	flags.Var(sizeValue(&f.cfg.MaxMemory, ""), "max-memory", "let large jobs wait to stay within this (default 3/4 of the memory)")
	flags.Var(sizeValue(&f.cfg.MaxFileSize, humanize.IBytes(inputs.DefaultMaxSize)), "max-file-size", "refuse a larger file")
	flags.Int64Var(&f.cfg.MaxCells, "max-cells", sim.DefaultMaxCells, "refuse a board of more than `N` cells")
	flags.Int64Var(&f.cfg.MaxSweep, "max-sweep", pipeline.DefaultMaxSweep, "refuse a sweep of more than `N` jobs")
}

func (f *solveFlags) addSelection(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.cfg.Include, "include", nil, "take only files that match `GLOB` (repeatable)")
	flags.StringArrayVar(&f.cfg.Exclude, "exclude", nil, "leave out files and directories that match `GLOB` (repeatable)")
	flags.StringVar(&f.filesFrom, "files-from", "", "also take the paths in `FILE`, one a line or parted by NUL")
	flags.Var(patternValue(&f.cfg.Owner), "owner", "its first group, matched on the path, is the owner")
	flags.StringVar(&f.tape, "tape", "", "read the clues for aunt lists from `FILE`")
}

func (f *solveFlags) addSolving(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.expect, "expect", "", "check the answers against a CSV `FILE` of path,part1,part2")
	flags.Var(countValue(&f.cfg.Generations, strconv.Itoa(pipeline.DefaultGenerations)), "generations", "how far to run a Life pattern file")
	flags.StringVar(&f.cfg.Pictures, "pictures", "", "save each job's last frame in `DIR`")
	flags.DurationVar(&f.cfg.Timeout, "timeout", 0, "give up on a job after `D`, such as 90s or 5m")
}

// config reads the files that the flags name, and sets the runtime to the CPUs and memory chosen.
func (f *solveFlags) config(cmd *cobra.Command, paths []string) (cfg pipeline.Config, err error) {
	ctx := cmd.Context()
	cfg = f.cfg
	if cfg.Paths = paths; len(paths) == 0 && f.filesFrom == "" {
		return cfg, fmt.Errorf("name a file or a directory, or - for standard input; see '%s --help'", cmd.CommandPath())
	}
	if f.filesFrom != "" {
		listed, err := readPathList(ctx, f.filesFrom)
		if err != nil {
			return cfg, fmt.Errorf("--files-from: %w", err)
		}
		cfg.Paths = append(cfg.Paths, listed...)
	}
	if cfg.Tape, err = parseFile(ctx, "--tape", f.tape, match.ParseTape); err != nil {
		return cfg, err
	}
	cfg.Expect, err = parseFile(ctx, "--expect", f.expect, func(data []byte) (*inputs.AnswerTable, error) {
		return inputs.ParseAnswerTable(data, filepath.Dir(f.expect))
	})
	if err != nil {
		return cfg, err
	}
	if info, err := os.Stdout.Stat(); err == nil && info.Mode().IsRegular() {
		// A walk knows files by name, so find the real one where the system tells it.
		if path, err := filepath.EvalSymlinks("/dev/stdout"); err == nil {
			if named, err := os.Stat(path); err == nil && os.SameFile(named, info) {
				info = named
			}
		}
		cfg.Avoid = append(cfg.Avoid, info)
	}
	if cfg.MaxMemory > 0 {
		debug.SetMemoryLimit(cfg.MaxMemory + runtimeMemory)
	} else {
		cfg.MaxMemory = usableMemory() / 4 * 3
	}
	if err := cfg.Validate(); err != nil {
		return cfg, err
	}
	if cfg.Workers > 0 {
		runtime.GOMAXPROCS(cfg.Workers)
	}
	return cfg, nil
}

// runtimeMemory is what the process needs beside its large jobs.
const runtimeMemory = 32 << 20

func readPathList(ctx context.Context, path string) ([]string, error) {
	file := os.Stdin
	if path != inputs.Stdin {
		var err error
		if file, err = os.Open(path); err != nil {
			return nil, err
		}
		defer file.Close()
	}
	raw, err := io.ReadAll(io.LimitReader(inputs.Interruptible(ctx, file), inputs.DefaultMaxSize))
	if len(raw) == inputs.DefaultMaxSize {
		return nil, fmt.Errorf("%s: the list is too long", path)
	}
	return inputs.ParsePathList(raw), err
}

func parseFile[T any](ctx context.Context, flag, path string, parse func([]byte) (*T, error)) (value *T, err error) {
	if path == "" {
		return value, nil
	}
	data, err := inputs.ReadFile(ctx, path)
	if err == nil {
		value, err = parse(data)
	}
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w", flag, path, err)
	}
	return value, nil
}
