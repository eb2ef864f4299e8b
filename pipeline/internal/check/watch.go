package check

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/internal/check/solver"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// Watch looks at the files in turn. The system's notices would miss links and renamed folders, and there is a limit to them.
const (
	shortestPause = 25 * time.Millisecond
	// pauseFactor keeps looking to a twentieth of one processor, however many files there are.
	pauseFactor = 20
	// settleTime lets an editor finish a save, which may be a write, a rename and a change of mode.
	settleTime = 20 * time.Millisecond
)

// Watch is like [Write], but checks again whenever a file that a verdict rests on has changed, until ctx
// ends. Each round runs only what has changed, and a save ends a round that it has made stale.
// ended gets the outcome of each other round, and mistakes such as one in the solvers file.
func Watch(ctx context.Context, cfg pipeline.Config, opts Options, out record.Writer, ended func(record.Summary, error)) error {
	w := &watcher{cfg: cfg, opts: opts, out: out, tell: ended, stop: func() {}}
	if err := w.startRound(ctx); err != nil {
		return err
	}
	defer func() { w.stop() }()
	w.cfg.Resume, w.opts.Rebuild = nil, false

	for {
		if err := w.awaitChange(ctx); err != nil {
			return err
		}
		w.stop()
		if err := out.Err(); err != nil {
			return err
		}
		w.mistake = w.startRound(ctx)
		if w.mistake != nil && ctx.Err() == nil {
			ended(record.Summary{}, w.mistake)
		}
	}
}

type watcher struct {
	cfg  pipeline.Config
	opts Options
	out  record.Writer
	tell func(record.Summary, error)

	plan    *plan                 // of the latest round
	written map[runKey]*loggedRun // by that round
	stop    func()                // waits for its end
	seen    setting               // before the latest round, or the mistake that has kept one from starting
	mistake error
	ended   <-chan struct{} // closed when the latest round has
	ownWork []string        // the files that changed during the round before, if solvers may have done that
}

// A setting is all that a round rests on, but for what its solvers read.
type setting struct {
	solvers  []string
	evidence evidence
	mistake  string
}

func (w *watcher) look(ctx context.Context) (*plan, setting, error) {
	p, err := newPlan(ctx, w.cfg, w.opts)
	if err != nil {
		return nil, setting{mistake: err.Error()}, err
	}
	var now setting
	for _, s := range p.solvers {
		now.solvers = append(now.solvers, fmt.Sprint(s.Label, s.Settings(), s.Env, s.Timeout, s.Picked, s.Missing()))
	}
	if w.plan == nil {
		now.evidence = p.findEvidence(ctx, nil)
	} else {
		now.evidence = p.findEvidence(ctx, w.plan.site.Folders())
	}
	for _, tree := range p.roster.Trees {
		now.evidence.inputs.add(tree.File)
	}
	return p, now, nil
}

// changes lists what differs since it was last called, or since the round began.
func (w *watcher) changes(ctx context.Context) (changed []string) {
	_, now, _ := w.look(ctx) // the setting has the mistake
	if now.mistake != w.seen.mistake || !slices.Equal(now.solvers, w.seen.solvers) {
		changed = append(changed, fmt.Sprint(now.mistake, now.solvers))
	}
	changed = slices.Concat(changed, now.evidence.inputs.differences(w.seen.evidence.inputs), now.evidence.answers.differences(w.seen.evidence.answers))
	if w.seen = now; w.mistake == nil {
		changed = append(changed, w.plan.site.Changes()...)
	}
	return changed
}

func (w *watcher) awaitChange(ctx context.Context) error {
	if w.opts.Unconfined && w.mistake == nil {
		// Solvers may write among the user's files. A file that changes in two rounds in a row is taken for theirs.
		<-w.ended
		before := w.ownWork
		w.ownWork = w.changes(ctx)
		if slices.ContainsFunc(w.ownWork, func(path string) bool { return !slices.Contains(before, path) || solver.LanguageOf(path) != "" }) {
			return context.Cause(ctx)
		}
	}
	for pause := shortestPause; ; {
		if err := sleep(ctx, pause); err != nil {
			return err
		}
		start := time.Now()
		if len(w.changes(ctx)) > 0 {
			return sleep(ctx, settleTime)
		}
		pause = min(max(shortestPause, pauseFactor*time.Since(start)), 2*time.Second)
	}
}

func sleep(ctx context.Context, pause time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(pause):
	}
	return context.Cause(ctx)
}

// startRound resumes from the rounds before, which have ended.
func (w *watcher) startRound(ctx context.Context) error {
	p, seen, err := w.look(ctx)
	w.seen = seen
	if err != nil {
		return err
	}
	if w.plan == nil {
		err = p.readLogs(ctx, nil)
	} else {
		maps.Copy(w.plan.earlier.judged, w.written)
		p.resumes = true
		err = p.readLogs(ctx, &w.plan.logs)
	}
	if err == nil {
		err = p.openSite(ctx, true)
	}
	if err != nil {
		return err
	}

	written := map[runKey]*loggedRun{}
	ctx, cancel := context.WithCancel(ctx)
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		summary, err := p.write(ctx, w.out, written)
		p.site.Close()
		if ctx.Err() == nil {
			w.tell(summary, err)
		}
	}()
	w.plan, w.written, w.ended = p, written, ended
	w.stop = func() {
		cancel()
		<-ended
	}
	return nil
}
