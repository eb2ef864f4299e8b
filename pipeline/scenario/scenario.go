// Package scenario reads TOML files that describe a run of Life, Unicolor or
// Mandala, and expands their sweeps. docs/automata.md lists the keys.
package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/sim/life"
)

// The models.
const (
	Life     = "life"
	Unicolor = "unicolor"
	Mandala  = "mandala"
)

// Models lists them.
func Models() []string { return []string{Life, Unicolor, Mandala} }

// ErrNotScenario is the error for valid TOML whose top level names none of the models.
var ErrNotScenario = errors.New(`a scenario has model = "life", "unicolor" or "mandala" above its first table`)

// Options are what a scenario needs from its surroundings.
type Options struct {
	MaxJobs, MaxCells int64
	// LoadPattern reads a pattern file, by its slash-separated path below the scenario's folder.
	LoadPattern func(name string) (*life.Pattern, error)
}

// A Scenario is a parsed file: one job, or a sweep of many.
type Scenario struct {
	Model        string
	IgnoredLines int

	opts     Options
	doc      *document
	base     Settings
	axes     []axis // by name, so that rearranging a sweep does not rename its jobs
	patterns map[string]*life.Pattern
}

// Parse reads a scenario, and checks every value that it or its sweep gives.
// A fault at a place in the file is a [*text.Error].
func Parse(data []byte, opts Options) (*Scenario, error) {
	doc, err := parseDocument(data)
	if err != nil {
		return nil, err
	}
	model, _ := doc.values["model"].(string)
	if model = strings.ToLower(model); !slices.Contains(Models(), model) {
		return nil, ErrNotScenario
	}
	s := &Scenario{Model: model, IgnoredLines: doc.ignored, opts: opts, doc: doc, patterns: map[string]*life.Pattern{}}
	s.base = defaults(s)
	for _, name := range doc.names() {
		if err := s.take(name, doc.values[name]); err != nil {
			return nil, doc.fault(name, err)
		}
	}
	if s.gives("density") && s.gives("pattern") {
		return nil, s.fault("density", errors.New("give either a density or a pattern"))
	}
	slices.SortFunc(s.axes, func(a, b axis) int { return cmp.Compare(a.key.name, b.key.name) })
	if _, ok := s.size(); !ok {
		return nil, doc.fault("sweep", fmt.Errorf("the sweep is past the limit of %d jobs (see --max-sweep)", opts.MaxJobs))
	}
	return s, nil
}

func (s *Scenario) take(name string, v value) error {
	name, swept := strings.CutPrefix(name, sweepPrefix)
	if name == "model" && swept {
		return errors.New("model cannot be swept")
	} else if name == "model" {
		return nil
	}
	k, err := s.key(name)
	switch {
	case err != nil:
		return err
	case !swept:
		return k.assign(&s.base, v)
	case k.list:
		return fmt.Errorf("%s cannot be swept", name)
	}
	a, err := newAxis(k, v, s.base)
	s.axes = append(s.axes, a)
	return err
}

func (s *Scenario) key(name string) (*key, error) {
	own := map[string]*key{}
	for _, k := range keys {
		if k.models == nil || slices.Contains(k.models, s.Model) {
			own[k.name] = k
		} else if k.name == name {
			return nil, fmt.Errorf("%s is not a key of %s, but of %s", name, s.Model, strings.Join(k.models, " and "))
		}
	}
	if k, ok := own[name]; ok {
		return k, nil
	}
	table, inner, _ := strings.Cut(name, ".")
	if own[inner] != nil {
		return nil, fmt.Errorf("%s stands in [%s], but belongs above the first table or in [sweep]", inner, table)
	}
	if own[table+".0"] != nil {
		return nil, fmt.Errorf("[%s] is a table of chances, with keys from 0 to 8 neighbours", table)
	}
	names := slices.Sorted(maps.Keys(own))
	short := table[:min(len(table), 40)]
	nearest := slices.MinFunc(append(names, "sweep", "birth", "survival"), func(a, b string) int {
		return cmp.Compare(levenshtein.ComputeDistance(short, a), levenshtein.ComputeDistance(short, b))
	})
	return nil, fmt.Errorf("unknown key %s; did you mean %q?", text.Quote(name), nearest)
}

func (s *Scenario) gives(name string) bool {
	return s.doc.values[name] != nil || s.doc.values[sweepPrefix+name] != nil
}

// fault places an error at a key, wherever the file gives it.
func (s *Scenario) fault(name string, err error) error {
	if s.doc.values[sweepPrefix+name] != nil {
		name = sweepPrefix + name
	}
	return s.doc.fault(name, err)
}

// Swept reports whether the file has a sweep, even one of a single job.
func (s *Scenario) Swept() bool { return len(s.axes) > 0 }

// Size is the number of jobs.
func (s *Scenario) Size() int64 {
	n, _ := s.size()
	return n
}

func (s *Scenario) size() (jobs int64, withinLimit bool) {
	jobs = 1
	for _, a := range s.axes {
		if a.length > s.opts.MaxJobs/jobs {
			return 0, false
		}
		jobs *= a.length
	}
	return jobs, true
}

// Jobs yields each combination, such as "birth.2=1,seed=7", with its settings. The last key varies fastest.
func (s *Scenario) Jobs() iter.Seq2[string, *Settings] {
	return func(yield func(string, *Settings) bool) {
		combination := make([]string, len(s.axes))
		for job := range s.Size() {
			settings := s.base
			for i, a := range slices.Backward(s.axes) {
				_ = a.key.assign(&settings, a.at(job%a.length)) // Parse has tried it
				combination[i] = a.key.name + "=" + a.key.param(&settings).Value
				job /= a.length
			}
			if !yield(strings.Join(combination, ","), &settings) {
				return
			}
		}
	}
}
