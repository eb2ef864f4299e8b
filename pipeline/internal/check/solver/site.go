package solver

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/internal/confine"
	"github.com/puzzlebatch/batch/pipeline/internal/paths"
	"github.com/puzzlebatch/batch/pipeline/internal/shell"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A placement is what a solver has at the site of a check.
type placement struct {
	site      *confine.Site
	scope     *confine.Scope
	needs     confine.Needs
	realFile  string
	variables []string
	terms     record.Hash
}

// wordsOf lists the words of the commands, with what the solver's pattern has captured.
func (r *Recipe) wordsOf(lines ...string) (words []string) {
	for _, line := range lines {
		words = append(words, shell.Words(shell.Expand(line, func(name string) string {
			if own := r.Field(name); own != nil && *own != "" {
				return *own
			}
			return paths.Unknown
		}))...)
	}
	return words
}

// Whereabouts says where the solver's files are.
func (s *Solver) Whereabouts() confine.Needs {
	if s.needs.Base != "" {
		return s.needs
	}
	n := confine.Needs{Base: confine.RealPath(s.Home), LeaveOut: s.LeaveOut, Opened: s.Opened, OwnFolder: s.IsGuest || s.Dir != "" || s.InputName != ""}
	if s.Dir != "" {
		n.Dir = confine.RealPath(s.Dir)
	}
	for _, path := range s.AlsoCopy {
		n.Copied = append(n.Copied, confine.RealPath(path))
	}
	if s.File != "" {
		s.realFile = filepath.Join(confine.RealPath(filepath.Dir(s.File)), filepath.Base(s.File))
		n.Named = append(n.Named, s.realFile)
	}
	for _, word := range s.words {
		// A path may be part of a word, as in -I../lib and --path=a:b.
		parts := strings.FieldsFunc(strings.TrimPrefix(word, "-I"), func(r rune) bool { return r == '=' || r == filepath.ListSeparator })
		for _, path := range parts {
			if path = paths.WithHome(path); !filepath.IsLocal(path) {
				n.Named = append(n.Named, paths.Resolve(cmp.Or(n.Dir, n.Base), path))
			}
		}
	}
	s.needs = n
	return n
}

// Place readies the solver to run at a site that was opened with its needs.
func (s *Solver) Place(site *confine.Site) {
	s.site, s.scope = site, site.Scope(s.Whereabouts())
	s.variables = site.Variables(slices.Concat(s.Env, shell.Variables(s.RunLine), shell.Variables(s.BuildLine)))
	s.Depends = slices.DeleteFunc(slices.Clone(s.Depends), func(path string) bool { return !s.scope.Shows(path) })
	s.terms = record.HashOf([]byte(s.Settings() + s.scope.Terms(s.variables)))
}

// Settings are all of the recipe that can change what a run gives, but for its time limit. They are the same in another checkout.
func (r *Recipe) Settings() string {
	var places []string
	for _, path := range slices.Concat([]string{r.File, r.Dir}, r.AlsoCopy, r.Depends) {
		relative, _ := filepath.Rel(r.Home, path) // empty for none
		places = append(places, filepath.ToSlash(relative))
	}
	commands := []string{r.RunLine, r.BuildLine, r.InputName, patternText(r.Answer), patternText(r.Clock), r.Name, r.Year, r.Day, r.Part}
	return fmt.Sprintf("%q %t %d", [][]string{commands, places, r.LeaveOut, r.Needs}, r.FinalNewline, r.Memory)
}

func patternText(p *regexp.Regexp) string {
	if p == nil {
		return ""
	}
	return p.String()
}

// Terms sum up all that a run on an input is given, but for that input's text and the files that it reads.
func (s *Solver) Terms(input paths.Captures) string {
	terms := []string{s.terms.String()}
	for _, name := range []string{"year", "day", "owner"} {
		if s.Uses(name) {
			terms = append(terms, s.captured(name, input))
		}
	}
	return fmt.Sprintf("%q", terms)
}

// WouldRead reports whether a run would now find what an earlier one has found. It is for one goroutine.
func (s *Solver) WouldRead(earlier record.Hash) bool { return s.scope.Holds(earlier) }

// Withheld lists the names of the user's variables that the solver does not get.
func (s *Solver) Withheld() []string { return s.site.Withheld(s.variables) }
