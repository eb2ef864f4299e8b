package check

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/check/internal/depends"
	"github.com/puzzlebatch/batch/pipeline/check/internal/paths"
	"github.com/puzzlebatch/batch/pipeline/check/internal/solver"
	"github.com/puzzlebatch/batch/pipeline/internal/logstore"
	"github.com/puzzlebatch/batch/pipeline/internal/solved"
	"github.com/puzzlebatch/batch/pipeline/kind"
)

// A plan is what every run of a solver is done under. Its fields never change.
type plan struct {
	opts     Options
	group    Group
	cfg      pipeline.Config
	solvers  []*solver.Solver
	places   map[string]paths.Captures // of each input that a pattern has found, by its path; nil without a pattern
	narrowed bool                      // paths on the command line leave out some of the matches
	leftOut  []string                  // those matches
	earlier  *earlierRuns
	scratch  *solver.Scratch
}

func newPlan(ctx context.Context, cfg pipeline.Config, opts Options, scratch *solver.Scratch) (*plan, error) {
	roster, err := opts.loadRoster(ctx)
	if err == nil {
		err = cfg.Validate()
	}
	if err != nil {
		return nil, err
	}
	opts.Timeout = cmp.Or(opts.Timeout, DefaultTimeout)
	opts.Repeat = max(opts.Repeat, 1)
	cfg.Workers = cmp.Or(cfg.Workers, runtime.GOMAXPROCS(0))
	p := &plan{opts: opts, group: *cmp.Or(opts.Group, new(Group)), cfg: cfg, solvers: roster.Solvers, scratch: scratch}
	p.group.Year = cmp.Or(p.group.Year, roster.Year)
	p.group.Expect = cmp.Or(p.group.Expect, cfg.Expect)
	p.cfg.Expect = nil

	if roster.Inputs != nil {
		err = p.findInputs(roster.Inputs)
	} else if len(cfg.Paths) == 0 && p.group.File != "" {
		err = errors.New("there are no inputs: name a directory, or give a pattern of inputs")
	}
	if err == nil && opts.Shrink != "" {
		err = os.MkdirAll(opts.Shrink, 0o777)
	}
	if err != nil {
		return nil, err
	}
	notCode := p.inputsAndLogs()
	for _, s := range p.solvers {
		s.ReadCode(notCode)
	}
	solver.ReadDependencies(p.solvers, p.notCode())
	for _, s := range p.solvers {
		if opts.Rebuild && s.Picked {
			if err := s.DropBuilds(); err != nil {
				return nil, err
			}
		}
	}
	p.earlier, err = readEarlierRuns(ctx, (*logstore.Index)(cfg.Resume))
	return p, err
}

// findInputs makes the files that fit a pattern the run's paths. The paths that were given narrow them down.
func (p *plan) findInputs(pattern *paths.Pattern) error {
	matches, err := pattern.Find(false)
	if err != nil {
		return err
	}
	for _, path := range p.cfg.Paths {
		if _, err := os.Lstat(path); err != nil {
			return err
		}
	}
	given := p.cfg.Paths
	p.narrowed = len(given) > 0
	p.cfg.Paths, p.cfg.Root = nil, pattern.Dir
	p.places = map[string]paths.Captures{}
	for _, m := range matches {
		holdsMatch := func(dir string) bool { return paths.IsWithin(absolute(m.Path), absolute(dir)) }
		wanted := !p.narrowed || slices.ContainsFunc(given, holdsMatch)
		if wanted && !inputs.IsAnswerFile(filepath.Base(m.Path)) {
			p.cfg.Paths = append(p.cfg.Paths, m.Path)
			p.places[m.Path] = m.Captures
		} else {
			p.leftOut = append(p.leftOut, m.Path)
		}
	}
	// What looks like an automaton is then a puzzle of some day.
	p.cfg.Kinds = slices.DeleteFunc(slices.Clone(p.cfg.AllKinds()), func(k *kind.Kind) bool { return k.Puzzle == nil })
	p.cfg.Tape, p.cfg.Generations = nil, nil
	return nil
}

func absolute(path string) string {
	resolved, _ := filepath.Abs(path) // the roster has found the working directory
	return resolved
}

// notCode is what may lie among the shared code, and change without changing any solver.
func (p *plan) notCode() depends.NotCode {
	other := depends.NotCode{Paths: map[string]bool{p.scratch.Dir(): true}, Logs: p.cfg.Avoid}
	cache, _ := os.UserCacheDir() // empty if there is none
	for _, path := range append([]string{p.group.File, p.opts.Shrink, cache}, p.leftOut...) {
		if path != "" {
			other.Paths[absolute(path)] = true
		}
	}
	for _, path := range p.cfg.Paths {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			other.InputDirs = append(other.InputDirs, absolute(path))
		} else {
			other.Paths[absolute(path)] = true
		}
	}
	return other
}

// inputsAndLogs are left out of fingerprints. They may lie in a solver's folder, and change without changing the solver.
func (p *plan) inputsAndLogs() solver.FileFilter {
	folders := []string{p.scratch.Dir()}
	if p.opts.Shrink != "" {
		folders = append(folders, absolute(p.opts.Shrink))
	}
	files := map[string]bool{}
	for _, path := range p.cfg.Paths {
		files[absolute(path)] = true
	}
	return func(path string, info fs.FileInfo) bool {
		if info.IsDir() {
			return slices.Contains(folders, path)
		}
		isLog := func(avoided fs.FileInfo) bool { return os.SameFile(avoided, info) }
		return files[path] || filepath.Ext(path) == ".jsonl" || slices.ContainsFunc(p.cfg.Avoid, isLog)
	}
}

// request is what check needs of the pipeline.
func (p *plan) request() solved.Request {
	request := solved.Request{Puzzles: true, Raw: p.opts.Raw, TextDir: p.scratch.Dir()}
	if p.places != nil {
		request.DayOf = func(path string) (year, day int) {
			place := p.places[path]
			return cmp.Or(paths.Number(place.Year), p.group.Year), paths.Number(place.Day)
		}
	}
	return request
}
