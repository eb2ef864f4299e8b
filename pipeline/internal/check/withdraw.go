package check

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"slices"

	"github.com/puzzlebatch/batch/pipeline/internal/check/solver"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// withdrawFailures takes back the resumed log's failures whose solver or input is gone, or they
// would fail every comparison. It is for a complete run. Other verdicts are only counted as left over.
func (p *plan) withdrawFailures(start record.Start, out record.Writer) {
	var gone []*record.Check
	for key, logged := range p.earlier.judged {
		if !p.earlier.seen[key] && logged.Failed() && p.isGone(logged.Check, start) {
			gone = append(gone, logged.Check)
			delete(p.earlier.judged, key)
		}
	}
	slices.SortFunc(gone, func(a, b *record.Check) int {
		return cmp.Or(cmp.Compare(a.Job, b.Job), cmp.Compare(a.Solver, b.Solver), cmp.Compare(a.Part, b.Part))
	})
	for _, c := range gone {
		out.Check(&record.Check{
			Source: c.Source, Solver: c.Solver, Puzzle: c.Puzzle, Part: c.Part,
			Verdict: record.Withdrawn, Reason: "its solver or its input is no longer there",
		})
	}
}

// isGone tells a logged run that no longer exists from one that this run was only not asked for.
func (p *plan) isGone(logged *record.Check, start record.Start) bool {
	if p.earlier.jobs[logged.Job] {
		solverExists := slices.ContainsFunc(p.solvers, func(s *solver.Solver) bool { return s.Label == logged.Solver })
		return !solverExists || p.opts.Part == 0 || p.opts.Part == logged.Part
	}
	_, err := os.Lstat(logged.Path)
	sameDir := p.cfg.Resume == nil || start.Dir == cmp.Or(p.cfg.Resume.Start.Dir, start.Dir)
	return errors.Is(err, fs.ErrNotExist) && sameDir && !start.Beside
}
