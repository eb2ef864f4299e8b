package check

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/puzzlebatch/batch/pipeline/internal/paths"
	"github.com/puzzlebatch/batch/pipeline/internal/shell"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// commandAgain checks one solver on one input, or else the whole puzzle if the verdict rests on votes.
func (p *plan) commandAgain(a *attempt, check *record.Check) string {
	s, votes := a.solver, a.needsVotes() && check.HasAnswered()
	words := slices.Clone(p.opts.Again)
	if p.opts.File != "" {
		words = append(words, "--solvers", fromHere(p.opts.File))
	}
	var named, lines []string
	for _, dir := range p.roster.Named {
		named = append(named, fromHere(dir))
	}
	for _, other := range p.solvers {
		if !other.FromFile && (votes || other == s) {
			lines = append(lines, other.RunLine)
		}
	}
	for _, line := range slices.Compact(lines) {
		words = append(words, "--solver", line)
	}
	if check.Lost || slices.ContainsFunc(check.Parts[:], func(part *record.CheckedPart) bool { return part != nil && part.Earlier != "" }) {
		words = append(words, "--baseline", fromHere(p.opts.Baseline))
	}
	if votes {
		words = append(words, p.wordsForPuzzle(a.testCase.place)...)
		if len(named) > 0 {
			words = append(append(words, "--"), named...)
		}
		return shell.Join(words)
	}
	if p.opts.File != "" || s.FromFile {
		words = append(words, "--pick", s.Label)
	}
	if s.Part != "" && p.opts.Part == 0 {
		words = append(words, "--part", fmt.Sprint(paths.Number(s.Part)))
	}
	if check.Shrunk != "" && p.places != nil { // the pattern would not match it
		words = append(words, "--inputs", check.Path)
	}
	return shell.Join(slices.Concat(words, []string{"--"}, named, []string{fromHere(check.Path)}))
}

// fromHere keeps the folders above the working directory out of a command, which may be passed on in a report.
func fromHere(path string) string {
	here, _ := filepath.EvalSymlinks(paths.Absolute(".")) // ".." goes by the real one; without it, Rel fails
	if relative, err := filepath.Rel(here, path); err == nil && filepath.IsAbs(path) {
		return relative
	}
	return path
}

func (p *plan) wordsForPuzzle(place paths.Captures) (words []string) {
	if place.Year != "" && p.opts.Year == 0 {
		words = append(words, "--year", place.Year)
	}
	if place.Day != "" {
		words = append(words, "--day", fmt.Sprint(paths.Number(place.Day)))
	}
	return words
}
