package compare

import (
	"cmp"
	"maps"
	"slices"

	"github.com/puzzlebatch/batch/pipeline/internal/escape"
	"github.com/puzzlebatch/batch/pipeline/internal/natural"
	"github.com/puzzlebatch/batch/pipeline/internal/output"
	"github.com/puzzlebatch/batch/pipeline/record"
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

// sharedInputs are those of the results, and then those of the solvers' runs.
func (r *Report) sharedInputs() []sharedInput {
	shared := []sharedInput{}
	add := func(puzzle string, owners []string) {
		owners = slices.Compact(slices.SortedFunc(slices.Values(owners), natural.Compare))
		if len(owners) > 1 {
			shared = append(shared, sharedInput{escape.Terminal(puzzle), output.Escaped(owners, escape.Terminal)})
		}
	}
	for _, g := range r.SameInput {
		add(g.Kind, g.Owners)
	}
	type input struct {
		puzzle string
		digest record.Hash
	}
	onRealInputs := r.runsWhere(func(c *record.Check) bool { return !c.Example && c.Digest != record.Hash{} })
	for _, runs := range groupBy(onRealInputs, func(c *record.Check) input { return input{contestOf(c).puzzle, c.Digest} }) {
		var owners []string
		for _, c := range runs {
			owners = append(owners, c.Owner)
		}
		add(contestOf(runs[0]).puzzle, owners)
	}
	return shared
}
