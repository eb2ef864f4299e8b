package check

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/internal/check/roster"
	"github.com/puzzlebatch/batch/pipeline/internal/check/solver"
	"github.com/puzzlebatch/batch/pipeline/internal/paths"
	"github.com/puzzlebatch/batch/pipeline/kind"
)

// findFiles finds the answers, the inputs and the examples. The paths that were given choose among the solvers, or narrow down the inputs.
func (p *plan) findFiles() error {
	if err := p.findAnswers(); err != nil {
		return err
	}
	found, examples, err := p.roster.Find()
	if err != nil {
		return err
	}
	p.assumeYear(found.Matches, examples.Matches)
	examples.Matches, p.exampleDir = p.inputsAmong(examples.Matches), examples.Dir
	if pattern := p.roster.Trees[0].Examples; pattern != nil && len(examples.Matches) == 0 {
		p.hints = append(p.hints, noExamplesHint(pattern.String()))
	}
	for _, example := range examples.Matches {
		p.leftOut = append(p.leftOut, example.Path)
	}
	matches := p.inputsAmong(found.Matches)

	given := p.pickSolvers(slices.Concat(matches, examples.Matches))
	switch {
	case found.Dir != "":
		err = p.takeInputs(found.Dir, matches, given)
	case len(given) == 0 && p.solvers[0].FromFile:
		err = errors.New("there are no inputs: name a directory, or use --inputs PATTERN, or inputs in the solvers file")
	default:
		p.cfg.Paths = given
	}
	p.takeExamples(examples.Matches, given)
	return cmp.Or(err, p.haveOwnFiles())
}

func (p *plan) findAnswers() (err error) {
	p.answers = map[*roster.Tree]*answerFiles{}
	for _, tree := range p.roster.Trees {
		p.answers[tree], err = findAnswerFiles(tree.Answers)
		if err == nil && p.opts.Accept {
			err = canAccept(tree)
		}
		if err != nil {
			return err
		}
		p.leftOut = slices.AppendSeq(p.leftOut, maps.Values(p.answers[tree].paths))
	}
	return nil
}

// assumeYear gives the trees that name no year the only one that the others name. If those name several, such trees keep to themselves.
func (p *plan) assumeYear(inputs, examples []paths.Match) {
	years := map[string]bool{}
	for _, m := range inputs {
		years[m.Year] = true
	}
	for _, s := range p.solvers {
		years[s.Year] = true
	}
	switch {
	case len(p.roster.Trees) == 1 || !years[""]:
	case len(years) == 1:
		p.hints = append(p.hints, "no path names a year, so all were taken for one year; if they are not, put the year in each folder's name")
	case len(years) > 2:
		p.hints = append(p.hints, "some paths name no year, so those solvers and inputs were kept from the years of the others; use --year")
	case len(years) == 2:
		year := slices.Max(slices.Collect(maps.Keys(years)))
		for _, matches := range [][]paths.Match{inputs, examples} {
			for i := range matches {
				matches[i].Year = year
			}
		}
		for _, s := range p.solvers {
			s.Year = year
		}
	}
}

func noExamplesHint(pattern string) string {
	hint := fmt.Sprintf("no examples match %q", pattern)
	if info, err := os.Stat(pattern); err == nil && info.IsDir() {
		hint += fmt.Sprintf(", which is a directory; give a pattern such as %q", filepath.Join(pattern, "*"))
	}
	return hint
}

// inputsAmong leaves out the files that are known to be something else.
func (p *plan) inputsAmong(matches []paths.Match) []paths.Match {
	other := map[string]bool{}
	for _, path := range p.leftOut {
		other[paths.Absolute(path)] = true
	}
	return slices.DeleteFunc(matches, func(m paths.Match) bool {
		return inputs.IsAnswerFile(filepath.Base(m.Path)) || len(other) > 0 && other[paths.Absolute(m.Path)]
	})
}

// pickSolvers picks the solvers that the given paths lead to, and returns the other paths. A folder with inputs stands for those.
func (p *plan) pickSolvers(matches []paths.Match) (others []string) {
	picked := map[*solver.Solver]bool{}
	for _, given := range p.cfg.Paths {
		path := paths.Absolute(given)
		info, err := os.Stat(path)
		mayBeInputs := len(matches) == 0 && err == nil && info.IsDir() ||
			slices.ContainsFunc(matches, func(m paths.Match) bool { return paths.IsWithin(paths.Absolute(m.Path), path) })
		leadsToSolver := false
		for _, s := range p.solvers {
			own := cmp.Or(s.File, s.Dir)
			inItsFolder := len(matches) > 0 && s.File == "" && paths.IsWithin(path, own)
			if s.FromFile && own != "" && !mayBeInputs && (paths.IsWithin(own, path) || inItsFolder) {
				picked[s], leadsToSolver = true, true
			}
		}
		if !leadsToSolver {
			others = append(others, given)
		}
	}
	for _, s := range p.solvers {
		if len(picked) > 0 {
			s.Picked = picked[s] || s.Picked && len(p.opts.Pick) > 0
		}
	}
	return others
}

func isWithinAny(path string, given []string) bool {
	return slices.ContainsFunc(given, func(dir string) bool { return paths.IsWithin(paths.Absolute(path), paths.Absolute(dir)) })
}

func (p *plan) isChosen(place paths.Captures) bool {
	return (p.opts.Days == nil || p.opts.Days[paths.Number(place.Day)]) && (p.opts.Year == 0 || p.opts.Year == paths.Number(place.Year))
}

// takeInputs makes the matches within the given paths, or all of them, the run's paths.
func (p *plan) takeInputs(root string, matches []paths.Match, given []string) error {
	for _, path := range given {
		if _, err := os.Lstat(path); err != nil {
			return err
		}
	}
	p.hasPaths = len(given) > 0 && !isWithinAny(root, given)
	p.narrowed = len(given)+len(p.opts.Days) > 0
	p.cfg.Paths, p.cfg.Root = nil, root
	p.places, p.inputsOf, p.forms = map[string]paths.Captures{}, map[string][]string{}, map[string]solver.Form{}
	for _, m := range matches {
		p.places[m.Path] = m.Captures
		p.inputsOf[m.Puzzle()] = append(p.inputsOf[m.Puzzle()], m.Path)
		if !p.isChosen(m.Captures) || len(given) > 0 && !isWithinAny(m.Path, given) {
			p.leftOut, p.narrowed = append(p.leftOut, m.Path), true
		} else {
			p.cfg.Paths = append(p.cfg.Paths, m.Path)
		}
	}
	// What looks like an automaton is then a puzzle of some day.
	p.cfg.Kinds = slices.DeleteFunc(slices.Clone(p.cfg.AllKinds()), func(k *kind.Kind) bool { return k.Puzzle == nil })
	return nil
}

// takeExamples keeps, in a narrowed run, those that were given and those of its inputs' puzzles.
func (p *plan) takeExamples(examples []paths.Match, given []string) {
	days := map[string]bool{}
	for _, path := range p.cfg.Paths {
		days[p.places[path].Puzzle()] = true
	}
	p.examples = map[string]paths.Captures{}
	for _, m := range examples {
		if !p.narrowed || days[m.Puzzle()] || isWithinAny(m.Path, given) {
			p.examples[m.Path] = m.Captures
		}
	}
}
