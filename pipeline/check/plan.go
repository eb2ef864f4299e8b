package check

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/check/internal/depends"
	"github.com/puzzlebatch/batch/pipeline/check/internal/paths"
	"github.com/puzzlebatch/batch/pipeline/check/internal/solver"
	"github.com/puzzlebatch/batch/pipeline/internal/logstore"
	"github.com/puzzlebatch/batch/pipeline/internal/solved"
)

// A plan is what every run of a solver is done under. Once the run has begun, its fields never change.
type plan struct {
	started       time.Time
	opts          Options
	group         Group
	cfg           pipeline.Config
	solvers       []*solver.Solver
	places        map[string]paths.Captures // of each input that a pattern has found, by its path; nil without a pattern
	narrowed      bool                      // paths on the command line leave out some of the matches
	leftOut       []string                  // those matches, all examples and the files of answers
	examples      map[string]paths.Captures // by their paths
	exampleDir    string
	answers       *answerFiles
	earlier       *earlierRuns
	baseline      *baseline
	expectedByLog loggedAnswers
	hints         []string
	scratch       *solver.Scratch
}

// newPlan finds the files and reads the solvers' code. The caller closes its scratch.
func newPlan(ctx context.Context, cfg pipeline.Config, opts Options) (*plan, error) {
	started := time.Now()
	roster, err := opts.loadRoster(ctx)
	if err == nil {
		err = cfg.Validate()
	}
	if err != nil {
		return nil, err
	}
	opts.Repeat = max(opts.Repeat, 1)
	cfg.Workers = cmp.Or(cfg.Workers, runtime.GOMAXPROCS(0))
	p := &plan{opts: opts, group: *cmp.Or(opts.Group, new(Group)), cfg: cfg, solvers: roster.Solvers, started: started, hints: roster.Hints}
	p.group.Year = cmp.Or(p.group.Year, roster.Year)
	p.group.Expect = cmp.Or(p.group.Expect, cfg.Expect)
	p.cfg.Expect = nil

	if err := p.findFiles(roster); err != nil {
		return nil, err
	}
	if opts.Shrink != "" {
		if err := os.MkdirAll(opts.Shrink, 0o777); err != nil {
			return nil, err
		}
	}
	for _, s := range p.solvers {
		if opts.Rebuild && s.Picked {
			if err := s.DropBuilds(); err != nil {
				return nil, err
			}
		}
	}
	p.scratch, err = solver.NewScratch()
	if err != nil {
		return nil, err
	}
	notCode := p.inputsAndLogs()
	for _, s := range p.solvers {
		s.ReadCode(notCode)
	}
	solver.ReadDependencies(p.solvers, p.notCode())
	return p, nil
}

// readLogs reads the log that is resumed, the baseline, and the log of expected answers.
func (p *plan) readLogs(ctx context.Context) (err error) {
	p.earlier, err = readEarlierRuns(ctx, (*logstore.Index)(p.cfg.Resume))
	if err != nil {
		return err
	}
	p.baseline, err = readBaseline(ctx, p.group.Baseline)
	if err != nil {
		return fmt.Errorf("the baseline %s: %w", p.group.Baseline, err)
	}
	p.expectedByLog, err = readLoggedAnswers(ctx, p.group.ExpectLog)
	if err != nil {
		return fmt.Errorf("the expected answers in %s: %w", p.group.ExpectLog, err)
	}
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
	for _, path := range append([]string{p.group.File, p.group.Baseline, p.group.ExpectLog, p.opts.Shrink, cache}, p.leftOut...) {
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
