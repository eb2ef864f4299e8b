package keys

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A Model is a kind whose jobs are described by settings of type S, which are copied as a value.
type Model[S any] struct {
	Name   string   // as in the file's model = "…"
	Keys   []Key[S] // in the order of a record's params
	Family Family   // must have this model too

	// Defaults returns the settings of a file that gives no key.
	Defaults func(context.Context, kind.Input) S
	// Digest covers all that decides a job's result, and nothing of how the file spells it.
	Digest func(*S, record.Params) record.Hash
	// Job needs to set no digest or params. Its error, for settings that do not go
	// together, fails that job alone; see [Blame].
	Job func(*S) (*kind.Job, error)
}

// Params lists the settings that apply, defaults included.
func (m *Model[S]) Params(s *S) record.Params {
	params := make(record.Params, 0, 8)
	for i := range m.Keys {
		k := &m.Keys[i]
		if k.Param == nil || k.fraction != nil && *k.fraction(s) == Unset {
			continue
		}
		if p := k.Param(s); p.Value != "" {
			p.Name = k.Name
			params = append(params, p)
		}
	}
	return params
}

// ParamNames lists those that a job's params may have.
func (m *Model[S]) ParamNames() (names []string) {
	for _, k := range m.Keys {
		if k.Param != nil {
			names = append(names, k.Name)
		}
	}
	if m.takesCases() {
		names = append(names, caseParam)
	}
	return names
}

// Form reads the model's scenarios.
func (m *Model[S]) Form() kind.Form {
	return kind.Form{
		What:      "a scenario",
		MayBe:     m.mayBe,
		Open:      m.open,
		Resembles: func(path string, text []byte) bool { return isTOML(path) || m.Family.Resembles(text) },
		Sweeps:    true,
	}
}

func isTOML(path string) bool { return strings.EqualFold(filepath.Ext(path), ".toml") }

// mayBe lets in a TOML file with a model that nobody knows, to be told why it is none.
func (m *Model[S]) mayBe(path string, head []byte) bool {
	named := ModelOf(head)
	return named == m.Name || m.isForeign(named) && isTOML(path)
}

func (m *Model[S]) isForeign(model string) bool { return model != "" && !m.Family.has(model) }

func (m *Model[S]) open(ctx context.Context, in kind.Input) (kind.Work, error) {
	if m.isForeign(ModelOf(in.Text)) {
		return nil, m.Family.noModel() // some other program's file, which may be of any size
	}
	doc, err := m.Family.Read(in.Text, in.Budget.Hold)
	switch {
	case err != nil:
		return nil, err
	case !m.Family.has(doc.Model):
		return nil, m.Family.noModel()
	case doc.Model != m.Name:
		return nil, kind.Other(fmt.Sprintf("the scenario's model is %s, not %s", doc.Model, m.Name))
	}
	s, err := m.Parse(doc, m.Defaults(ctx, in), in.MaxSweep)
	if err != nil {
		return nil, err
	}
	in.Budget.Drop(doc.forgetValues())
	if !s.Swept() {
		return s.job(0), nil
	}
	return &kind.Sweep{Size: s.Size(), Name: s.Name, Find: s.find, Job: s.job}, nil
}
