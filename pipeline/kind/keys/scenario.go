package keys

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/kind"
)

// A Scenario is the settings of one job, or of a sweep of many.
type Scenario[S any] struct {
	model *Model[S]
	doc   *Document
	base  S
	axes  []*axis[S] // by name, so that rearranging a sweep does not rename its jobs
	size  int64

	cases    []*scenarioCase[S]
	caseAxis *axis[S] // among the axes, if there are cases
}

// Parse checks every value that a document, its cases or its sweep give. A fault at a place in the file is a [*text.Error].
func (m *Model[S]) Parse(doc *Document, defaults S, maxJobs int64) (*Scenario[S], error) {
	s := &Scenario[S]{model: m, doc: doc, base: defaults, size: 1}
	for _, name := range doc.names() {
		if err := s.take(name, doc.values[name]); err != nil {
			return nil, doc.fault(name, err)
		}
	}
	for _, k := range m.Keys {
		if other := slices.IndexFunc(k.Excludes, doc.gives); other >= 0 && doc.gives(k.Name) {
			return nil, doc.Place(Blame(k.Name, errEither(k.Name, k.Excludes[other])))
		}
	}
	if doc.values[casesTable] != nil && m.takesCases() {
		if err := s.takeCases(); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(s.axes, func(a, b *axis[S]) int { return cmp.Compare(a.key.Name, b.key.Name) })
	for _, a := range s.axes {
		if a.length > maxJobs/s.size {
			tooMany := fmt.Errorf("the sweep is past the limit of %d jobs", maxJobs)
			table := sweepTable
			if a == s.caseAxis {
				table = casesTable
			}
			return nil, doc.fault(table, &kind.LimitError{Limit: kind.MaxSweep, Err: tooMany})
		}
		s.size *= a.length
	}
	return s, nil
}

func errEither(key, other string) error {
	return fmt.Errorf("give either the key %s or the key %s, not both", key, other)
}

func (s *Scenario[S]) take(name string, v Value) error {
	name, swept := strings.CutPrefix(name, sweepPrefix)
	k := s.model.key(name)
	switch {
	case name == "model" && !swept:
		return nil
	case name == "model", k != nil && k.List && swept:
		return fmt.Errorf("%s cannot be swept", name)
	case name == sweepTable && !swept:
		return errors.New("sweep must be one table: write [sweep], in single brackets, and its keys below")
	case name == casesTable && !swept && s.model.takesCases():
		return nil // they come last, since they build on the rest
	case k == nil && strings.HasPrefix(name+".", casesPrefix) && s.model.takesCases():
		return errCasesForm
	case k == nil:
		return s.model.explainUnknown(name, sweepTable, casesTable)
	case !swept:
		return k.assign(&s.base, v)
	}
	a, err := newAxis(k, v, s.base)
	s.axes = append(s.axes, a)
	return err
}

func (m *Model[S]) key(name string) *Key[S] {
	for i := range m.Keys {
		if m.Keys[i].Name == name {
			return &m.Keys[i]
		}
	}
	return nil
}

// explainUnknown may suggest one of the model's keys, or another name that is known in that place.
func (m *Model[S]) explainUnknown(name string, known ...string) error {
	if owners := m.Family.owners(name); owners != nil {
		return fmt.Errorf("%s is not a key of %s, but of %s", name, m.Name, strings.Join(owners, " and "))
	}
	table, inner, _ := strings.Cut(name, ".")
	if m.key(inner) != nil {
		return fmt.Errorf("%s is in [%s], but belongs above the first table or in [sweep]", inner, table)
	}
	switch {
	case table == sweepTable:
		return errors.New("a sweep cannot hold another")
	case m.key(table) != nil:
		return fmt.Errorf("%s is not a table, so it has no key %s", table, text.Quote(inner))
	}
	var inTable []string
	for _, k := range m.Keys {
		outer, inner, _ := strings.Cut(k.Name, ".")
		known = append(known, outer)
		if outer == table && inner != "" {
			inTable = append(inTable, inner)
		}
	}
	if inTable != nil {
		return fmt.Errorf("[%s] is a table, with keys from %s to %s", table, inTable[0], inTable[len(inTable)-1])
	}
	slices.Sort(known)
	nearest := slices.MinFunc(known, func(a, b string) int {
		return cmp.Compare(levenshtein.ComputeDistance(table, a), levenshtein.ComputeDistance(table, b))
	})
	return fmt.Errorf("unknown key %s; did you mean %q?", text.Quote(name), nearest)
}

// Swept reports whether the file has a sweep or cases, even one of a single job.
func (s *Scenario[S]) Swept() bool { return len(s.axes) > 0 }

// Size is the number of jobs.
func (s *Scenario[S]) Size() int64 { return s.size }

// Settings are those of a job, counted from 0. The last key varies fastest.
func (s *Scenario[S]) Settings(job int64) *S {
	settings := s.base
	if c := s.caseOf(job); c != nil {
		settings = c.settings
	}
	for _, a := range slices.Backward(s.axes) {
		if a != s.caseAxis {
			_ = a.key.assign(&settings, a.at(job%a.length)) // Parse has tried it
		}
		job /= a.length
	}
	return &settings
}

// Name is a job's combination, such as "birth.2=1,seed=7".
func (s *Scenario[S]) Name(job int64) string {
	pairs := make([]string, len(s.axes))
	jobs := s.size // that share the values so far
	for i, a := range s.axes {
		jobs /= a.length
		pairs[i] = a.key.Name + "=" + a.show(job/jobs%a.length)
	}
	return strings.Join(pairs, ",")
}

// find is the inverse of Name. A value may hold a comma, so it ends where the next key starts.
func (s *Scenario[S]) find(combination string) (job int64, found bool) {
	rest, ok := strings.CutPrefix(combination, s.axes[0].key.Name+"=")
	for i, a := range s.axes {
		shown := rest
		if ok && i+1 < len(s.axes) {
			shown, rest, ok = strings.Cut(rest, ","+s.axes[i+1].key.Name+"=")
		}
		at, has := a.find(shown)
		if !ok || !has {
			return 0, false
		}
		job = job*a.length + at
	}
	return job, true
}

func (s *Scenario[S]) job(i int64) *kind.Job {
	settings := s.Settings(i)
	job, err := s.model.Job(settings)
	if err != nil {
		job = kind.Failing(s.Place(i, err))
	}
	job.Params = s.model.Params(settings)
	job.Digest = s.model.Digest(settings, job.Params)
	if name, ok := s.Case(i); ok {
		job.Params = append(job.Params, name)
	}
	job.IgnoredLines = s.doc.IgnoredLines
	return job
}
