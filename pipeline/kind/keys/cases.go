package keys

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/record"
)

const (
	casesTable  = "cases"
	casesPrefix = casesTable + "."
	caseParam   = "case"
	caseNameKey = "name"

	maxCases      = 10_000
	maxNameLength = 64
)

var (
	errCasesForm = errors.New("cases must be tables: write [[cases]], in double brackets, above each one's name and keys")
	// A case's name is part of the names of jobs and of their pictures.
	caseWord = text.Pattern(`^[\pL\pN_.+-]+$`)
)

// A scenarioCase is one of a file's [[cases]].
type scenarioCase[S any] struct {
	name     record.Param
	doc      *Document // only the case's own table
	settings S         // the top level's, with the case's over them
}

// takesCases is false for a model that has a key of its own under either name.
func (m *Model[S]) takesCases() bool { return m.key(casesTable) == nil && m.key(caseParam) == nil }

// takeCases makes the cases an axis of the sweep. The top level and the sweep must have been taken.
func (s *Scenario[S]) takeCases() error {
	list, _ := s.doc.values[casesTable].([]Value)
	switch {
	case len(list) == 0 || len(list) != len(s.doc.caseOffsets):
		return s.doc.fault(casesTable, errCasesForm)
	case len(list) > maxCases:
		return s.doc.fault(casesTable, fmt.Errorf("the scenario is past the limit of %d cases", maxCases))
	}
	a := &axis[S]{key: &Key[S]{Name: caseParam}, length: int64(len(list)), list: list}
	seen := map[string]bool{}
	for i, item := range list {
		table, ok := item.(map[string]Value)
		if !ok {
			return s.doc.fault(casesTable, errCasesForm)
		}
		c, err := s.readCase(table, s.doc.caseOffsets[i])
		if err != nil {
			return err
		}
		if seen[c.name.Value] {
			return c.doc.fault(caseNameKey, fmt.Errorf("two cases have the name %s", c.name.Value))
		}
		seen[c.name.Value] = true
		s.cases = append(s.cases, c)
		a.shown = append(a.shown, c.name.Value)
	}
	a.list = make([]Value, len(list)) // the settings have replaced the tables
	s.caseAxis = a
	s.axes = append(s.axes, a)
	return nil
}

func (s *Scenario[S]) readCase(table map[string]Value, at caseOffsets) (*scenarioCase[S], error) {
	doc := &Document{family: s.doc.family, data: s.doc.data, values: map[string]Value{}, offsets: at.keys}
	if err := doc.flatten("", table); err != nil {
		return nil, err
	}
	c := &scenarioCase[S]{doc: doc, settings: s.base}
	for _, name := range doc.names() {
		if err := s.takeForCase(c, name, doc.values[name]); err != nil {
			return nil, doc.fault(name, err)
		}
	}
	if c.name.Value == "" {
		return nil, doc.faultAt(at.start, errors.New(`the case has no name; give it a number or a word, such as name = 0.5 or name = "calm"`))
	}
	for name := range doc.values {
		doc.values[name] = true // only the names are still needed
	}
	gives := func(key string) bool { return doc.gives(key) || s.doc.gives(key) }
	for _, k := range s.model.Keys {
		for _, other := range k.Excludes {
			if !gives(k.Name) || !gives(other) {
				continue
			}
			inCase := k.Name
			if !doc.gives(inCase) {
				inCase = other
			}
			return nil, doc.fault(inCase, errEither(k.Name, other))
		}
	}
	return c, nil
}

func (s *Scenario[S]) takeForCase(c *scenarioCase[S], name string, v Value) (err error) {
	table, _, _ := strings.Cut(name, ".")
	k := s.model.key(name)
	switch {
	case name == caseNameKey:
		c.name, err = caseName(v)
		return err
	case table == "model", table == sweepTable, table == casesTable:
		return fmt.Errorf("a case cannot have its own %s", table)
	case k == nil:
		return s.model.explainUnknown(name, caseNameKey)
	case s.doc.values[sweepPrefix+name] != nil:
		return fmt.Errorf("%s is swept, so a case cannot give it too", name)
	}
	return k.assign(&c.settings, v)
}

func caseName(v Value) (record.Param, error) {
	var name record.Param
	switch v := v.(type) {
	case int64:
		name = record.Int(caseParam, v)
	case float64:
		if !math.IsNaN(v) && !math.IsInf(v, 0) {
			name = record.Float(caseParam, v+0) // -0 is 0
		}
	case string:
		name = record.Text(caseParam, v)
	}
	if len(name.Value) > maxNameLength || !caseWord().MatchString(name.Value) {
		return name, fmt.Errorf("name must be a number, or a word of letters, digits and _.+- of at most %d bytes", maxNameLength)
	}
	return name, nil
}

// caseOf is nil if the file has no cases.
func (s *Scenario[S]) caseOf(job int64) *scenarioCase[S] {
	if s.caseAxis == nil {
		return nil
	}
	for i := len(s.axes) - 1; s.axes[i] != s.caseAxis; i-- {
		job /= s.axes[i].length
	}
	return s.cases[job%s.caseAxis.length]
}

// Case returns the parameter "case" of a job, if the file has cases. It is only a name, so no digest covers it.
func (s *Scenario[S]) Case(job int64) (name record.Param, ok bool) {
	if c := s.caseOf(job); c != nil {
		return c.name, true
	}
	return name, false
}

// Place is like [Document.Place], but looks for the key in the job's case first.
func (s *Scenario[S]) Place(job int64, err error) error {
	b, isBlamed := errors.AsType[blamed](err)
	if c := s.caseOf(job); isBlamed && c != nil && c.doc.gives(b.key) {
		return c.doc.Place(err)
	}
	return s.doc.Place(err)
}
