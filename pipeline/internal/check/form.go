package check

import (
	"bytes"
	"cmp"
	"os"
	"slices"
	"unicode/utf8"

	"github.com/puzzlebatch/batch/pipeline/internal/check/solver"
	"github.com/puzzlebatch/batch/pipeline/internal/paths"
)

// ownInput is the path of the input that a solver was written for: its author's, or else the puzzle's only one. It may be empty.
func (p *plan) ownInput(s *solver.Solver, puzzle string) string {
	known, isKnown := p.ownInputs.Load(solverAndPuzzle{s, puzzle})
	own, _ := known.(string)
	if !isKnown {
		own = p.findOwnInput(s, puzzle)
		p.ownInputs.Store(solverAndPuzzle{s, puzzle}, own)
	}
	return own
}

func (p *plan) findOwnInput(s *solver.Solver, puzzle string) (own string) {
	all := p.inputsOf[puzzle]
	isForOtherPart := func(path string) bool {
		part := p.places[path].Part
		return part != "" && paths.Number(part) != paths.Number(s.Part)
	}
	if s.Part != "" && slices.ContainsFunc(all, isForOtherPart) {
		all = slices.DeleteFunc(slices.Clone(all), isForOtherPart)
	}
	if len(all) == 1 {
		return all[0]
	}
	for _, path := range all {
		if place := p.places[path]; s.Name == "" || cmp.Or(place.Owner, place.Name) != s.Name {
			continue
		}
		if own != "" {
			return ""
		}
		own = path
	}
	return own
}

// formFor is how a solver expects an input to be saved, going by its own. It is for one goroutine.
func (p *plan) formFor(s *solver.Solver, c *testCase) solver.Form {
	own := p.ownInput(s, c.puzzleName())
	switch {
	case s.Raw != nil && *s.Raw:
		return solver.Form{Raw: true}
	case s.Raw != nil, own == "":
		return solver.Form{}
	}
	form, known := p.forms[own]
	if !known {
		form = formOf(own, p.cfg.MaxFileSize)
		p.forms[own] = form
	}
	form.Raw = form.Raw && own == c.source.Path && !c.isOurKind()
	return form
}

// formOf is the clean form for a file that is packed or in another encoding, which no solver reads as it is.
func formOf(path string, maxSize int64) solver.Form {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || maxSize > 0 && info.Size() > maxSize {
		return solver.Form{} // the pipeline reports it
	}
	data, err := os.ReadFile(path)
	if err != nil || !utf8.Valid(data) {
		return solver.Form{}
	}
	return solver.Form{Raw: true, CRLF: bytes.Contains(data, []byte("\r\n")), Unended: !bytes.HasSuffix(data, []byte("\n"))}
}
