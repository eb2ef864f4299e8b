package check

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/check/internal/judge"
	"github.com/puzzlebatch/batch/pipeline/check/internal/paths"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// Watch is like [Write], but checks again whenever a solver, an input or an answer is saved, until ctx
// ends. Each round runs only what has changed, and a save ends a round that it has made stale.
// ended gets the outcome of each other round, and mistakes such as one in the solvers file.
func Watch(ctx context.Context, cfg pipeline.Config, opts Options, out record.Writer, ended func(record.Summary, error)) error {
	saves, err := newSaves()
	if err != nil {
		return err
	}
	defer saves.Close()
	first, err := saves.newRound(ctx, cfg, opts)
	if err != nil {
		return err
	}
	if err := first.plan.readLogs(ctx); err != nil {
		first.plan.scratch.Close()
		return err
	}
	first.plan.hints = append(first.plan.hints, first.plan.watchHints()...)
	current := first
	defer func() { current.stop() }()
	current.start(ctx, out, ended)

	cfg.Resume, opts.Rebuild = nil, false
	for {
		answersSaved, err := saves.wait(ctx)
		if err != nil {
			return err
		}
		next, err := saves.newRound(ctx, cfg, opts)
		switch {
		case err != nil:
			current.stop()
			current.state = record.Hash{} // so that going back to it is a change
			ended(record.Summary{}, err)
		case next.state == current.state && !answersSaved:
			next.plan.scratch.Close()
		default:
			current.stop()
			if err := out.Err(); err != nil {
				next.plan.scratch.Close()
				return err
			}
			next.takeOver(current)
			current = next
			current.start(ctx, out, ended)
		}
	}
}

// A round is one check of one state of the files.
type round struct {
	plan    *plan
	state   record.Hash
	written map[runKey]*loggedRun
	stop    func() // waits for the round's end, and removes its files
}

// newRound watches the round's folders before it reads them for good, so that no save goes unseen.
func (s *saves) newRound(ctx context.Context, cfg pipeline.Config, opts Options) (*round, error) {
	for {
		p, err := newPlan(ctx, cfg, opts)
		if err != nil {
			return nil, err
		}
		added, err := s.watch(p.folders())
		if err == nil && !added {
			return &round{plan: p, state: p.state(ctx), written: map[runKey]*loggedRun{}}, nil
		}
		p.scratch.Close()
		if err != nil {
			return nil, err
		}
	}
}

func (r *round) start(ctx context.Context, out record.Writer, ended func(record.Summary, error)) {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	running.Go(func() {
		defer r.plan.scratch.Close()
		if summary, err := r.plan.write(ctx, out, r.written); ctx.Err() == nil {
			ended(summary, err)
		}
	})
	r.stop = func() {
		cancel()
		running.Wait()
	}
}

// takeOver resumes from the rounds before, which have ended.
func (r *round) takeOver(before *round) {
	runs := before.plan.earlier.latest
	maps.Copy(runs, before.written)
	r.plan.earlier, r.plan.baseline, r.plan.expectedByLog = newEarlierRuns(runs), before.plan.baseline, before.plan.expectedByLog
}

// state changes with any solver, input, example or file of answers. An editor's backups and a solver's caches leave it alone.
func (p *plan) state(ctx context.Context) record.Hash {
	places := map[paths.Captures]bool{{}: true}
	for _, place := range p.places {
		places[place] = true
	}
	var lines []string
	for _, s := range p.solvers {
		for place := range places {
			if s.Takes(place) || place == (paths.Captures{}) {
				lines = append(lines, fmt.Sprint(s.Label, s.Version(place), s.Digest(place), s.Timeout, isExecutable(s.File)))
			}
		}
	}
	files := slices.Concat(p.leftOut, []string{p.group.File})
	if finder, err := inputs.NewFinder(p.cfg.Selection); err == nil { // the round meets any error again
		for file := range finder.Walk(ctx, false) {
			files = append(files, file.Path)
		}
	}
	for _, path := range files {
		if info, err := os.Stat(path); err == nil {
			lines = append(lines, fmt.Sprint(path, info.Size(), info.ModTime()))
		}
	}
	slices.Sort(lines)
	return record.HashOf(fmt.Append(nil, lines))
}

// folders are those in or below which a file of the plan may be saved, the surest first.
func (p *plan) folders() (folders []string) {
	var homes, named []string
	for _, s := range p.solvers {
		folders = append(folders, s.Dir, filepath.Dir(s.File))
		homes = append(homes, s.Home)
		named = append(named, s.NamedPaths()...)
	}
	for _, path := range slices.Concat(named, p.cfg.Paths, p.leftOut) {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			path = filepath.Dir(path)
		}
		folders = append(folders, absolute(path))
	}
	return slices.DeleteFunc(append(folders, homes...), func(path string) bool { return !filepath.IsAbs(path) })
}

// watchHints tells of the first solver whose code may be saved unseen.
func (p *plan) watchHints() []string {
	for _, s := range p.solvers {
		var limit string
		switch {
		case !s.Picked:
			continue
		case s.Digest(paths.Captures{}) == record.Hash{}:
			limit = "its directory has too many files, so only the files that it names are watched"
		case s.File == "" && s.Dir == "" && s.Depends == nil && len(s.NamedPaths()) == 0:
			limit = "its commands name no file, so only the directory that it starts in is watched"
		default:
			continue
		}
		return []string{fmt.Sprintf("--watch may miss a change to the solver %s: %s; name its directory with --dir DIR", judge.Quote(s.Label), limit)}
	}
	return nil
}
