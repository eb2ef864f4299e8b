package check

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/check/internal/confine"
	"github.com/puzzlebatch/batch/pipeline/check/internal/paths"
	"github.com/puzzlebatch/batch/pipeline/check/internal/roster"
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
	roster        *roster.Roster
	evidence      evidence // before any solver has run
	catalog       *confine.Catalog
	site          *confine.Site
}

// newPlan finds the solvers and the files. It changes nothing.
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
	p := &plan{opts: opts, group: *cmp.Or(opts.Group, new(Group)), cfg: cfg, solvers: roster.Solvers, started: started, roster: roster}
	p.group.Year = cmp.Or(p.group.Year, roster.Year)
	p.group.Expect = cmp.Or(p.group.Expect, cfg.Expect)
	p.cfg.Expect = nil

	if err := p.findFiles(roster); err != nil {
		return nil, err
	}
	return p, nil
}

// readLogs reads the log that is resumed, the baseline, and the log of expected answers.
func (p *plan) readLogs(ctx context.Context) (err error) {
	p.catalog = new(confine.Catalog)
	p.earlier, err = readEarlierRuns(ctx, (*logstore.Index)(p.cfg.Resume), p.catalog)
	return cmp.Or(err, p.readBaseline(ctx), p.readExpectedLog(ctx))
}

// readLogsAgain goes on from another plan. It keeps what that has read from a pipe.
func (p *plan) readLogsAgain(ctx context.Context, before *plan) (err error) {
	p.catalog, p.baseline, p.expectedByLog = before.catalog, before.baseline, before.expectedByLog
	p.earlier = newEarlierRuns(before.earlier.latest, before.earlier.listed)
	isFile := func(path string) bool {
		info, err := os.Stat(path)
		return path != "" && (err != nil || info.Mode().IsRegular())
	}
	if isFile(p.group.Baseline) {
		err = p.readBaseline(ctx)
	}
	if isFile(p.group.ExpectLog) {
		err = cmp.Or(err, p.readExpectedLog(ctx))
	}
	if isFile(p.group.ExpectFile) {
		err = cmp.Or(err, p.readExpectedTable(ctx))
	}
	return err
}

func (p *plan) readBaseline(ctx context.Context) (err error) {
	if p.baseline, err = readBaseline(ctx, p.group.Baseline, p.catalog); err != nil {
		return fmt.Errorf("the baseline %s: %w", p.group.Baseline, err)
	}
	return nil
}

func (p *plan) readExpectedLog(ctx context.Context) (err error) {
	if p.expectedByLog, err = readLoggedAnswers(ctx, p.group.ExpectLog); err != nil {
		return fmt.Errorf("the expected answers in %s: %w", p.group.ExpectLog, err)
	}
	return nil
}

func (p *plan) readExpectedTable(ctx context.Context) error {
	data, err := inputs.ReadFile(ctx, p.group.ExpectFile)
	if err == nil {
		p.group.Expect, err = inputs.ParseTextAnswerTable(data, filepath.Dir(p.group.ExpectFile))
	}
	if err != nil {
		return fmt.Errorf("the expected answers in %s: %w", p.group.ExpectFile, err)
	}
	return nil
}

// openSite readies the solvers to run. The caller closes the site. With remember, it lists what they read even without a log.
func (p *plan) openSite(ctx context.Context, remember bool) (err error) {
	if p.opts.Shrink != "" {
		if err := os.MkdirAll(p.opts.Shrink, 0o777); err != nil {
			return err
		}
	}
	p.evidence = p.findEvidence(ctx, nil)
	opts := confine.Options{Logs: p.cfg.Avoid, Unconfined: p.opts.Unconfined, Fresh: p.opts.Rebuild, Workers: p.cfg.Workers}
	opts.Answers = slices.AppendSeq(p.answersToCome(), maps.Keys(p.evidence.answers))
	if p.group.Log != "" {
		opts.Answers = append(opts.Answers, absolute(p.group.Log))
	}
	if remember || p.group.Resumable || p.group.Baseline != "" || p.cfg.Resume != nil {
		opts.Catalog = p.catalog
	}
	for _, s := range p.solvers {
		opts.Needs = append(opts.Needs, s.Whereabouts())
	}
	if p.site, err = confine.Open(opts); err != nil {
		return err
	}
	for _, s := range p.solvers {
		s.Place(p.site)
	}
	p.cfg.Avoid = slices.Concat(p.cfg.Avoid, p.site.Folders())
	p.hints = append(p.hints, p.roster.Strays()...)
	return nil
}

func absolute(path string) string {
	resolved, _ := filepath.Abs(path) // the roster has found the working directory
	return resolved
}

// request is what check needs of the pipeline.
func (p *plan) request() solved.Request {
	request := solved.Request{Puzzles: true, Raw: p.opts.Raw, TextDir: p.site.Dir()}
	if p.places != nil {
		request.DayOf = func(path string) (year, day int) {
			place := p.places[path]
			return cmp.Or(paths.Number(place.Year), p.group.Year), paths.Number(place.Day)
		}
	}
	return request
}
