// Package discover finds people's trees, finds the inputs and solvers in each, and describes them as a solvers file.
//
// It knows no layout. Paths that differ only in their numbers have one shape, which becomes a pattern (shape.go).
// Each day then gets the programs of the commonest shape that has any, and the input that lies nearest to them.
package discover

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/internal/paths"
)

const lastDay = 25

var (
	isFetchedOrBuilt = text.Pattern(`^(?:\..+|node_modules|target|vendor|venv|__pycache__)$`)
	isAside          = text.Pattern(`(?:^|[^A-Za-z]|[iI]nput)(?i:test|spec\b|example|sample|demo\b|template|readme|bench|visuali)|Test|Spec\b|Example|Sample`)
	isAsideFolder    = text.Pattern(`(?i)^_*(?:test|example|sample|template|answer|output|expected|doc)s?_*$`)
	isAboutInput     = text.Pattern(`(?i)answer|output|result|expect|note|desc|instruct|problem|question|makefile|cmake|require|licen|(?:^|[^a-z])(?:ex|small|mini)(?:[^a-z]|$)`)
	isCalledInput    = text.Pattern(`(?i)input|\bin\b|data`)
)

// A Tree is one person's files.
type Tree struct {
	Year    int // that its name tells, or 0
	files   fs.FS
	has     map[string]bool
	shapes  []*shape
	asides  []*shape // tests, examples and the like
	solvers map[*file]*program
	inputs  map[task]*file
	spare   []*file // programs of days that have others
	unspelt []string
}

// A task is a puzzle, or one part if that has a folder of its own.
type task struct {
	puzzle
	part int
}

func (t *Tree) inputOf(solver *file) *file {
	return cmp.Or(t.inputs[task{solver.puzzle, 0}], t.inputs[task{solver.puzzle, solver.part}])
}

// A program is a source that can be run.
type program struct {
	*language
	project string
	source  []byte
}

// Open reads the tree in a folder.
func Open(dir string) (*Tree, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	return read(os.DirFS(dir), filepath.Base(dir))
}

func read(files fs.FS, name string) (*Tree, error) {
	t := &Tree{Year: yearIn(name), files: files, has: map[string]bool{}, solvers: map[*file]*program{}, inputs: map[task]*file{}}
	listing, err := t.list(".", true)
	for _, s := range shapesOf(listing) {
		if isAside().MatchString(s.pattern) {
			t.asides = append(t.asides, s)
		} else {
			t.shapes = append(t.shapes, s)
		}
	}
	markFirstParts(t.shapes)
	t.chooseInputs(t.chooseSolvers())
	return t, err
}

// list names what may be an input or a solver. It follows a link to a folder elsewhere, as to a private store of inputs, but none from there.
func (t *Tree) list(top string, followLinks bool) (listing []string, err error) {
	err = fs.WalkDir(t.files, top, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && isFetchedOrBuilt().MatchString(entry.Name()) && name != top:
			return fs.SkipDir
		case entry.IsDir():
		case followLinks && entry.Type() == fs.ModeSymlink && t.leadsToFolderElsewhere(name):
			below, err := t.list(name, false)
			listing = append(listing, below...)
			return err
		case !mayBeInput(name) && !isSource(name):
			t.has[name] = true
		case canSpell(name):
			listing = append(listing, name)
		default:
			t.unspelt = append(t.unspelt, name)
		}
		return nil
	})
	return listing, err
}

func (t *Tree) leadsToFolderElsewhere(link string) bool {
	target, _ := fs.ReadLink(t.files, link) // then it leads nowhere
	info, err := fs.Stat(t.files, link)
	isElsewhere := filepath.IsAbs(target) || !filepath.IsLocal(filepath.Join(path.Dir(link), target))
	return err == nil && info.IsDir() && isElsewhere && !isFetchedOrBuilt().MatchString(path.Base(link))
}

// LeftOut has a sentence for each reason.
func (t *Tree) LeftOut() (reasons []string) {
	if len(t.spare) > 0 {
		reasons = append(reasons, fmt.Sprintf("programs left out, since their days have other solvers: %d, such as %q", len(t.spare), t.spare[0].path))
	}
	if len(t.unspelt) > 0 {
		reasons = append(reasons, fmt.Sprintf("files left out, since a pattern cannot spell their paths: %d, such as %q", len(t.unspelt), t.unspelt[0]))
	}
	return reasons
}

var yearInName = text.Pattern(`(?i)(?:\b|\D)20([1-3]\d)(?:\D|$)|^(?:aoc|advent\D*|year|y)[-_ ]?(1[5-9]|2\d)$`)

// yearIn reads a folder's name, such as advent-2020 or aoc19.
func yearIn(name string) int {
	if found := yearInName().FindStringSubmatch(name); found != nil {
		return 2000 + paths.Number(found[1]+found[2])
	}
	return 0
}

// An Input is a puzzle's. Its year is 0 if nothing names it.
type Input struct {
	Path      string // slashed, and below its tree
	Year, Day int
}

// Inputs lists one for each puzzle, in no order.
func (t *Tree) Inputs() (list []Input) {
	for _, f := range t.inputs {
		list = append(list, Input{f.path, cmp.Or(f.year, t.Year), f.day})
	}
	return list
}

// HasSolvers reports whether any day has a program that we can run.
func (t *Tree) HasSolvers() bool { return len(t.solvers) > 0 }

// LooksLikeInput goes by one path alone, and so is only good for a count.
func LooksLikeInput(slashed string) bool {
	if !mayBeInput(slashed) || !isCalledInput().MatchString(slashed) || isAside().MatchString(slashed) || isAboutInput().MatchString(slashed) {
		return false
	}
	return slices.ContainsFunc(skeletonOf(slashed).numbers, func(n string) bool { return 1 <= paths.Number(n) && paths.Number(n) <= lastDay })
}

// canSpell is false for a path that a pattern or a line of TOML would take for something else.
func canSpell(path string) bool {
	return utf8.ValidString(path) && !strings.HasPrefix(path, "!") && !strings.ContainsAny(path, `{}*?[]\,`) && !strings.ContainsFunc(path, func(r rune) bool { return !strconv.IsPrint(r) })
}

func mayBeInput(file string) bool {
	return slices.Contains([]string{"", ".txt", ".in", ".input", ".dat"}, path.Ext(file)) && !inputs.IsAnswerFile(path.Base(file))
}

// head is as much of a file as shows what it is. A file that cannot be read is nothing.
func (t *Tree) head(f *file, size int64) []byte {
	if info, err := fs.Stat(t.files, f.path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	opened, err := t.files.Open(f.path)
	if err != nil {
		return nil
	}
	defer opened.Close()
	data, _ := io.ReadAll(io.LimitReader(opened, size))
	return data
}

// chooseSolvers returns one solver of each puzzle.
func (t *Tree) chooseSolvers() map[puzzle]*file {
	first, taken := map[puzzle]*file{}, map[puzzle][2]bool{}
	take := func(f *file, p *program) {
		if parts := taken[f.puzzle]; parts[0] && f.part != 2 || parts[1] && f.part != 1 {
			t.spare = append(t.spare, f)
		} else {
			t.solvers[f], first[f.puzzle] = p, cmp.Or(first[f.puzzle], f)
			taken[f.puzzle] = [2]bool{parts[0] || f.part != 2, parts[1] || f.part != 1}
		}
	}
	named := map[puzzle][]*file{}
	for _, s := range t.shapes {
		for _, f := range s.files {
			if p := t.programOf(f); p != nil && s.isImported(t) {
				named[f.puzzle] = append(named[f.puzzle], f)
			} else if p != nil {
				take(f, p)
			}
		}
	}
	// One with a name of its own is the solver after all, if its day has no other.
	for day, files := range named {
		if first[day] == nil {
			take(files[0], t.programOf(files[0]))
			t.spare = append(t.spare, files[1:]...)
		}
	}
	slices.SortFunc(t.spare, func(a, b *file) int { return strings.Compare(a.path, b.path) })
	return first
}

func (t *Tree) programOf(f *file) *program {
	l, project := t.languageOf(f)
	if l == nil || f.day < 1 || f.day > lastDay {
		return nil
	}
	if source := t.head(f, 256<<10); l.program().Match(source) {
		return &program{l, project, source}
	}
	return nil
}

// isImported is true of a helper such as grid.py, which may print to debug. It has a name of its own, and few days have it.
func (s *shape) isImported(t *Tree) bool {
	name := path.Base(s.pattern)
	isNumbered := strings.Contains(name, "{day}") || strings.Contains(name, "{part}")
	return !isNumbered && !isMain().MatchString(name) && 4*len(s.files) < len(t.shapes[0].files)
}

var isMain = text.Pattern(`(?i)^(?:main|index|run|sol|code|script|app|program|puzzle)`)

// chooseInputs also takes the inputs of days without a solver, if their shape is one of inputs.
func (t *Tree) chooseInputs(solvers map[puzzle]*file) {
	merit := func(f *file) (merit int) {
		if isCalledInput().MatchString(f.shape.pattern) {
			merit++
		}
		if solver := solvers[f.puzzle]; solver != nil && (merit > 0 || 4*len(f.shape.files) > len(solver.shape.files)) {
			merit += 2 + 2*len(foldersAbove(commonFolder(f.path, solver.path)))
		}
		return merit
	}
	for _, s := range t.shapes {
		if !mayBeInput(s.files[0].path) || isAboutInput().MatchString(s.pattern) {
			continue
		}
		for _, f := range s.files {
			best := t.inputs[task{f.puzzle, f.part}]
			if f.part != 0 && !strings.Contains(path.Dir(s.pattern), "{part}") || f.day < 1 || f.day > lastDay || best != nil && merit(f) <= merit(best) || best == nil && merit(f) == 0 {
				continue
			}
			if head := t.head(f, 512); len(head) > 0 && (isCalledInput().MatchString(s.pattern) || !bytes.Contains(head, []byte{0})) {
				t.inputs[task{f.puzzle, f.part}] = f
			}
		}
	}
	maps.DeleteFunc(t.inputs, func(key task, _ *file) bool { return key.part != 0 && t.inputs[task{key.puzzle, 0}] != nil })
}

// commonFolder is the deepest one that holds both files.
func commonFolder(a, b string) string {
	above := foldersAbove(b)
	for _, folder := range foldersAbove(a) {
		if slices.Contains(above, folder) {
			return folder
		}
	}
	return "."
}
