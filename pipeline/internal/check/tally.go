package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/internal/check/solver"
	"github.com/puzzlebatch/batch/pipeline/internal/judge"
	"github.com/puzzlebatch/batch/pipeline/internal/natural"
	"github.com/puzzlebatch/batch/pipeline/internal/shell"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A tally is what shows only across the records of a run.
type tally struct {
	summary        record.Summary
	judged         int
	inputs         []string // their paths
	used           map[*solver.Solver]bool
	unserved       int // inputs without a solver
	firstUnserved  string
	answerWarnings []string
	unlimited      bool  // a limit on memory could not be kept
	accepted       int   // answers that were recorded
	acceptedAlone  int   // of those, the ones that nobody has confirmed
	oldInputErrors int64 // that the baseline had too

	answers   map[solverAndPuzzle]*answerHistory
	unclocked map[string]bool              // solvers whose own time was not found, by label
	failures  map[solverAndPuzzle]*failure // the first of each by job, for our own kinds
}

type solverAndPuzzle struct {
	solver *solver.Solver
	puzzle string
}

func newTally() *tally {
	return &tally{
		summary:   record.Summary{Verdicts: map[record.Verdict]int64{}},
		used:      map[*solver.Solver]bool{},
		answers:   map[solverAndPuzzle]*answerHistory{},
		unclocked: map[string]bool{},
		failures:  map[solverAndPuzzle]*failure{},
	}
}

func (t *tally) warnOfAnswers(warning string) {
	const most = 20
	if warning != "" && len(t.answerWarnings) < most && !slices.Contains(t.answerWarnings, warning) {
		t.answerWarnings = append(t.answerWarnings, warning)
	}
}

func (t *tally) noteCase(c *testCase) {
	t.warnOfAnswers(c.answerWarning)
	t.inputs = append(t.inputs, c.source.Path)
	if len(c.attempts) > 0 || c.isExample {
		return
	}
	if t.unserved == 0 || c.source.Path < t.firstUnserved {
		t.firstUnserved = c.source.Path
	}
	t.unserved++
}

// noteOrphan fails an input whose answer is recorded, and whose solver a search no longer finds, as when it has lost its last print.
func (t *tally) noteOrphan(p *plan, c *testCase) {
	if tree := p.roster.TreeOf(c.source.Path); !tree.IsSearched || len(p.roster.Trees) > 1 || c.isExample {
		return
	}
	for part, known := range c.known {
		isAsked := p.opts.Part == 0 || p.opts.Part == part+1
		if isAsked && known.JudgedBy == record.ByExpected && !slices.ContainsFunc(c.attempts, func(a *attempt) bool { return a.header.Wants(part) }) {
			t.summary.Errors++
			t.warnOfAnswers(fmt.Sprintf("Part %d of %s has a recorded answer, but no solver was found for it.", part+1, c.source.Path))
		}
	}
}

func (t *tally) noteUnusable(file unusableFile, inBaseline bool) {
	if file.byAnswers {
		t.summary.Errors++
	}
	if file.Error != "" && inBaseline {
		t.oldInputErrors++
	}
}

// hasRun is false if a program was missing, the build failed, or the shell could not run the command.
func hasRun(check *record.Check) bool {
	return check.Verdict != record.Unavailable && check.Verdict != record.Unbuilt && shell.WasFound(check.ExitCode)
}

func (t *tally) noteCheck(a *attempt, resumed bool) {
	check := a.judged
	t.count(check, resumed)
	t.used[a.solver] = true
	t.unlimited = t.unlimited || a.solver.Memory > 0 && !shell.CanLimitMemory
	if check.Verdict == record.NoAnswer {
		return
	}
	t.judged++
	if check.Example {
		return
	}
	key := solverAndPuzzle{a.solver, check.Puzzle + check.Kind}
	first := t.failures[key]
	shrinkable := a.testCase.isOurKind() && check.Failed() && hasRun(check)
	if shrinkable && (first == nil || check.Job < first.check.Job) {
		t.failures[key] = &failure{a, check}
	}
	if a.solver.Clock != nil && a.logged == nil && check.Reported == nil && !check.Failed() && hasRun(check) {
		t.unclocked[a.solver.Label] = true
	}
	if t.answers[key] == nil {
		t.answers[key] = new(answerHistory)
	}
	t.answers[key].add(check)
}

// noteDropped is for a run that --fail-fast has spared. It has no record of its own, so a resumed check does it.
func (t *tally) noteDropped(a *attempt) {
	t.used[a.solver] = true
	t.summary.Skipped++
}

func (t *tally) count(check *record.Check, resumed bool) {
	s := &t.summary
	s.Verdicts[check.Verdict]++
	if !check.InBaseline && (check.Verdict == record.Wrong || resumed && check.Failed()) {
		s.Wrong++
	}
	if check.Warned() {
		s.Warned++
	}
	switch {
	case check.InBaseline:
		s.InBaseline++
	case resumed:
		s.Resumed++
		if check.Failed() {
			s.StillFailing++
		}
	case check.Failed():
		s.Errors++
	case check.Verdict == record.Unavailable, check.Verdict == record.OwnOnly:
		s.Skipped++
	default:
		s.OK++
		if check.Verdict == record.Unconfirmed {
			s.Unconfirmed++
		}
	}
}

// finish completes the summary from that of the stream of inputs.
func (t *tally) finish(p *plan, inputSummary record.Summary, complete bool) record.Summary {
	s := &t.summary
	s.Errors += inputSummary.Errors - t.oldInputErrors
	s.InBaseline += t.oldInputErrors
	s.Timeouts = inputSummary.Timeouts
	s.Skipped += inputSummary.Skipped
	s.Complete = complete
	s.Warnings = append(t.warnings(), s.Warnings...)
	if complete {
		s.Inputs, s.Empty, s.Hints = inputSummary.Inputs, inputSummary.Empty, inputSummary.Hints
		s.Hints = slices.Concat(s.Hints, p.hints, p.baseline.lostSolvers(p.solvers))
		if p.opts.Accept {
			s.Hints = append(s.Hints, fmt.Sprintf("answers newly recorded: %d", t.accepted))
		}
		if t.acceptedAlone > 0 {
			s.Hints = append(s.Hints, fmt.Sprintf("%d of those come from one solver alone, and nobody has confirmed them", t.acceptedAlone))
		}
		s.LeftOver = int64(len(p.earlier.judged) - len(p.earlier.seen))
		if p.cfg.Shard.Count <= 1 {
			t.noteUnused(p)
		}
	}
	return *s
}

func (t *tally) warnings() []string {
	warnings := slices.Clone(t.answerWarnings)
	for key, history := range t.answers {
		if history.ignoresInput() {
			warnings = append(warnings, fmt.Sprintf("The solver %s gave the same answers for different inputs. %s", judge.Quote(key.solver.Label), adviceOnInput(key.solver)))
		}
	}
	for label := range t.unclocked {
		warnings = append(warnings, fmt.Sprintf("The time pattern matched nothing in the output of %s.", judge.Quote(label)))
	}
	if t.unlimited {
		warnings = append(warnings, "The solvers' memory was not limited: the limit works only on Linux.")
	}
	slices.Sort(warnings)
	return slices.Compact(warnings)
}

// noteUnused is only for a run that has seen all inputs.
func (t *tally) noteUnused(p *plan) {
	s := &t.summary
	if !p.narrowed {
		s.Warnings = append(s.Warnings, p.expected.Warnings()...)
	}
	if t.judged == 0 && !s.Empty && s.Errors == 0 {
		s.Empty = true
		s.Warnings = append(s.Warnings, "Nothing was checked: no input has both an answer and a solver.")
	}
	idle := slices.DeleteFunc(slices.Clone(p.solvers), func(s *solver.Solver) bool {
		return !s.Picked || t.used[s] || s.Day+s.Year == "" || !p.isChosen(s.Captures)
	})
	var days []string
	for _, s := range idle {
		days = append(days, cmp.Or(s.Puzzle(), s.Year))
	}
	slices.SortFunc(days, natural.Compare)
	if days = slices.Compact(days); len(days) > 0 && !p.hasPaths {
		s.Warnings = append(s.Warnings, fmt.Sprintf("These days were not checked, since a solver of theirs has no input: %s.", strings.Join(days, ", ")))
		s.Warned++
	}
	allPicked := !slices.ContainsFunc(p.solvers, func(s *solver.Solver) bool { return !s.Picked })
	if t.unserved > 0 && allPicked {
		s.Hints = append(s.Hints, fmt.Sprintf("%d of the inputs had no solver for their day, such as %s", t.unserved, t.firstUnserved))
	}
}
