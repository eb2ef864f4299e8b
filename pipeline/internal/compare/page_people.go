package compare

import (
	"cmp"
	"maps"
	"slices"

	"github.com/puzzlebatch/batch/pipeline/internal/escape"
	"github.com/puzzlebatch/batch/pipeline/internal/natural"
	"github.com/puzzlebatch/batch/pipeline/internal/output"
)

// A person has inputs, solvers, or both.
type person struct {
	Name    string   `json:"name"`
	Solvers []string `json:"solvers"`
}

func (r *Report) people() []person {
	solversOf := map[string][]string{}
	for owner := range r.survey.People {
		solversOf[owner] = []string{}
	}
	for _, c := range r.Checks {
		if name, solver := cmp.Or(c.Person, c.Solver), escape.Terminal(c.Solver); !slices.Contains(solversOf[name], solver) {
			solversOf[name] = append(solversOf[name], solver)
		}
	}
	people := []person{}
	for _, name := range slices.SortedFunc(maps.Keys(solversOf), natural.Compare) {
		people = append(people, person{escape.Terminal(name), solversOf[name]})
	}
	return people
}

// A sharedInput is one that several people have.
type sharedInput struct {
	Puzzle string   `json:"puzzle"`
	Owners []string `json:"owners"`
}

func (r *Report) sharedInputs() []sharedInput {
	shared := []sharedInput{}
	for _, g := range r.SameInput {
		if owners := slices.Compact(slices.SortedFunc(slices.Values(g.Owners), natural.Compare)); len(owners) > 1 {
			shared = append(shared, sharedInput{escape.Terminal(g.Kind), output.Escaped(owners, escape.Terminal)})
		}
	}
	return shared
}
