package check

import (
	"cmp"
	"context"
	"maps"
	"os"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/internal/check/roster"
	"github.com/puzzlebatch/batch/pipeline/internal/check/solver"
	"github.com/puzzlebatch/batch/pipeline/internal/confine"
	"github.com/puzzlebatch/batch/pipeline/internal/paths"
	"github.com/puzzlebatch/batch/pipeline/internal/solved"
)

// A plan is what every run of a solver is done under. Once the run has begun, its fields never change unless they say so.
type plan struct {
	started       time.Time
	opts          Options
	cfg           pipeline.Config
	solvers       []*solver.Solver
	places        map[string]paths.Captures // of each input that a pattern has found, by its path; nil without a pattern
	inputsOf      map[string][]string       // those paths, by puzzle
	forms         map[string]solver.Form    // of solvers' own inputs, by path; the dispatcher's
	narrowed      bool                      // paths on the command line leave out some of the matches
	hasPaths      bool                      // and not only --day or --year
	witnesses     map[string]bool           // by path; see [testCase.isWitness]
	filesOf       map[string]int            // how many files are asked for, by puzzle
	leftOut       []string                  // those matches, all examples and the files of answers
	examples      map[string]paths.Captures // by their paths
	exampleDir    string
	answers       map[*roster.Tree]*answerFiles
	accepted      []string // the files that the writer has recorded answers in
	probes        sync.Map // of *probe, by probeKey
	ownInputs     sync.Map // of paths, by solverAndPuzzle
	failedSolvers sync.Map // under --fail-fast
	hints         []string
	roster        *roster.Roster
	evidence      evidence // before any solver has run
	site          *confine.Site
	resumes       bool // a log, or a watch's earlier round
	waiting       journal
	logs
}

// newPlan finds the solvers and the files. It changes nothing.
func newPlan(ctx context.Context, cfg pipeline.Config, opts Options) (*plan, error) {
	started := time.Now()
	roster, err := opts.loadRoster(ctx, cfg.Paths)
	if err == nil {
		err = cfg.Validate()
	}
	if err != nil {
		return nil, err
	}
	opts.Repeat = max(opts.Repeat, 1)
	cfg.Paths = roster.Paths
	cfg.Workers = cmp.Or(cfg.Workers, runtime.GOMAXPROCS(0))
	p := &plan{opts: opts, cfg: cfg, solvers: roster.Solvers, started: started, roster: roster, resumes: cfg.Resume != nil, hints: roster.Hints}
	return p, p.findFiles()
}

// openSite readies the solvers to run. The caller closes the site. With remember, it lists what they read even without a log.
func (p *plan) openSite(ctx context.Context, remember bool) (err error) {
	if p.opts.Shrink != "" {
		if err := os.MkdirAll(p.opts.Shrink, 0o777); err != nil {
			return err
		}
	}
	if err := p.findWitnesses(ctx); err != nil {
		return err
	}
	p.evidence = p.findEvidence(ctx, nil)
	opts := confine.Options{Logs: p.cfg.Avoid, Unconfined: p.opts.Unconfined, Fresh: p.opts.Rebuild, Workers: p.cfg.Workers}
	opts.Answers = slices.AppendSeq(p.answersToCome(), maps.Keys(p.evidence.answers))
	if p.opts.Log != "" {
		opts.Answers = append(opts.Answers, paths.Absolute(p.opts.Log), paths.Absolute(p.opts.Log+waitingSuffix))
	}
	if remember || p.opts.Log != "" || p.opts.Baseline != "" || p.cfg.Resume != nil {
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
	if !p.roster.Trees[0].IsSearched { // the search says what it has left out
		p.hints = append(p.hints, p.roster.Strays()...)
	}
	return nil
}

// request is what check needs of the pipeline.
func (p *plan) request() solved.Request {
	request := solved.Request{Puzzles: true, TextDir: p.site.Dir()}
	request.Raw = p.places != nil || slices.ContainsFunc(p.solvers, func(s *solver.Solver) bool { return s.Raw != nil })
	if p.places != nil {
		request.DayOf = func(path string) (year, day int) {
			place := p.places[path]
			return paths.Number(place.Year), paths.Number(place.Day)
		}
	}
	return request
}
