package discover

import (
	"bytes"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/internal/paths"
)

// SolversFile describes the tree.
func (t *Tree) SolversFile() []byte {
	out := fmt.Appendf(nil, "# Solvers found: %d. Days with an input: %d.\n", len(t.solvers), len(t.inputs))
	for _, reason := range t.LeftOut() {
		out = fmt.Appendf(out, "# %s.\n", strings.ToUpper(reason[:1])+reason[1:])
	}
	if t.Year != 0 {
		out = fmt.Appendf(out, "year = %d\n", t.Year)
	}
	if len(t.inputs) > 0 {
		out = t.appendInputs(out)
	}
	if s := t.recordedAnswers(); s != nil {
		out = fmt.Appendf(out, "answers = %q\n", s.pattern)
	}
	if s := t.examples(); s != nil {
		out = fmt.Appendf(out, "examples = %q\n", s.pattern)
	}
	for _, s := range t.shapes {
		out = t.appendSolvers(out, s)
	}
	return out
}

func (t *Tree) appendInputs(out []byte) []byte {
	isChosen := map[string]bool{}
	for _, f := range t.inputs {
		isChosen[f.path] = true
	}
	out = append(out, "inputs = [\n"...)
	for _, s := range t.shapes {
		others := s.pathsOf(func(f *file) bool { return !isChosen[f.path] })
		if len(others) == len(s.files) {
			continue
		}
		out = fmt.Appendf(out, "  %q,\n", s.pattern)
		for _, other := range append(others, t.lookalikes(s)...) {
			if !isChosen[other] {
				out = fmt.Appendf(out, "  %q,\n", "!"+other)
			}
		}
	}
	return append(out, "]\n"...)
}

var isCalledAnswers = text.Pattern(`(?i)answers/`)

// recordedAnswers is nil unless a pattern can name a file of answers for each input. Those beside an input need none.
func (t *Tree) recordedAnswers() *shape {
	for _, s := range t.shapes {
		first := s.files[0]
		isForInputs := t.inputOf(first) != nil && 2*len(s.files) >= len(t.inputs)
		if isForInputs && mayBeInput(first.path) && isCalledAnswers().MatchString(s.pattern) && !strings.Contains(s.pattern, "*") {
			return s
		}
	}
	return nil
}

// examples are only of use with their answers.
func (t *Tree) examples() *shape {
	for _, s := range t.asides {
		unanswered := s.pathsOf(func(f *file) bool { return !t.has[inputs.RefoutOf(f.path).Path] })
		if mayBeInput(s.files[0].path) && len(unanswered) < len(s.files) {
			return s
		}
	}
	return nil
}

func (s *shape) pathsOf(wanted func(*file) bool) (paths []string) {
	for _, f := range s.files {
		if wanted(f) {
			paths = append(paths, f.path)
		}
	}
	return paths
}

// A way is how a solver is started.
type way struct {
	levelsUp  int // from its file to the folder that it starts in
	takesPath bool
}

// commonWay goes by most of the solvers, since one person's are alike, and a single source may hide how it finds its input.
func (t *Tree) commonWay(solvers []*file) (common way) {
	votes := map[way]int{}
	for _, f := range solvers {
		w, _ := t.wayOf(f)
		if votes[w]++; t.inputOf(f) != nil {
			votes[w] += len(solvers) // the others only guess
		}
		if votes[w] > votes[common] {
			common = w
		}
	}
	return common
}

func (t *Tree) wayOf(solver *file) (w way, isEvident bool) {
	start, isEvident := t.startOf(solver)
	return way{slices.Index(foldersAbove(solver.path), start), takesPath().Match(t.solvers[solver].source)}, isEvident
}

func (t *Tree) appendSolvers(out []byte, s *shape) []byte {
	for i := range languages {
		isOther := func(f *file) bool { return t.solvers[f] == nil || t.solvers[f].language != &languages[i] }
		solvers := slices.DeleteFunc(slices.Clone(s.files), isOther)
		common := t.commonWay(solvers)
		isOdd := func(f *file) bool {
			w, isEvident := t.wayOf(f)
			return isEvident && w.levelsUp != common.levelsUp
		}
		if usual := slices.DeleteFunc(slices.Clone(solvers), isOdd); len(usual) > 0 {
			out = t.appendTable(out, s.pattern, usual[0], common)
			if others := append(s.pathsOf(func(f *file) bool { return isOther(f) || isOdd(f) }), t.lookalikes(s)...); len(others) > 0 {
				out = fmt.Appendf(out, "except = %q\n", "{"+strings.Join(others, ",")+"}")
			}
			if s.isFirstPart {
				out = append(out, "part = 1\n"...)
			}
		}
		for _, f := range solvers {
			if w, _ := t.wayOf(f); isOdd(f) {
				out = fmt.Appendf(t.appendTable(out, f.path, f, w), "year = %d\nday = %d\npart = %d\n", f.year, f.day, f.part)
			}
		}
	}
	return out
}

func (t *Tree) appendTable(out []byte, files string, first *file, w way) []byte {
	p := t.solvers[first]
	out = fmt.Appendf(out, "\n[[solver]]\nfiles = %q\n", files)
	if dir := foldersAbove(files)[w.levelsUp]; dir != "." {
		out = fmt.Appendf(out, "dir = %q\n", dir)
	}
	out = fmt.Appendf(out, "needs = %q\n", p.needs)
	build, run := p.commands(files, p.source)
	if build != "" {
		out = fmt.Appendf(out, "build = '%s'\n", build)
	}
	if w.takesPath {
		run += " {input} < {input}"
	}
	return fmt.Appendf(out, "run = '%s'\n", run)
}

// lookalikes are other shapes' files that the pattern would match, as day{day}{part} takes day12 for day 1.
func (t *Tree) lookalikes(s *shape) (others []string) {
	pattern, err := paths.NewPattern(".", s.pattern)
	if err != nil || !strings.Contains(s.pattern, "{day}{part}") && !strings.Contains(s.pattern, "*") {
		return nil
	}
	for _, other := range slices.Concat(t.shapes, t.asides) {
		others = append(others, other.pathsOf(func(f *file) bool { return other != s && pattern.Fits(f.path) })...)
	}
	return others
}

// startOf is the folder from which a solver's source names its input, or else the one that holds both.
func (t *Tree) startOf(solver *file) (folder string, isEvident bool) {
	p, input := t.solvers[solver], t.inputOf(solver)
	switch {
	case p.inProject:
		return p.project, true
	case input == nil:
		return path.Dir(solver.path), false
	}
	for _, folder := range slices.Backward(foldersAbove(solver.path)) {
		relative, _ := filepath.Rel(folder, input.path) // both are below the top
		relative = filepath.ToSlash(relative)
		// The rest of the path may be computed.
		below := strings.TrimLeft(relative, "./")
		if first, _, isDeeper := strings.Cut(below, "/"); isDeeper {
			relative = strings.TrimSuffix(relative, below) + first + "/"
		}
		for _, opening := range []string{`"`, `'`, "`", `"./`, `'./`, "`./"} {
			if bytes.Contains(p.source, []byte(opening+relative)) {
				return folder, true
			}
		}
	}
	return commonFolder(solver.path, input.path), false
}
