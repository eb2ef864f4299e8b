package builtin

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/kind/keys"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A change gives some keys new values in mid-run.
type change struct {
	generation int64
	values     map[string]keys.Value // by dotted name
}

// changesKey reads [[changes]], each of which may set the given keys.
func changesKey[S any](board func(*S) *Board, changeable []keys.Key[S], example string) keys.Key[S] {
	errForm := fmt.Errorf("must be tables such as [[changes]] generation = 500, %s", example)
	set := func(s *S, v keys.Value) error {
		list, ok := v.([]keys.Value)
		if !ok {
			return errForm
		}
		var changes []change
		for _, item := range list {
			table, _ := item.(map[string]keys.Value)
			c := change{values: flattened(table)}
			generation, err := keys.Whole(c.values["generation"], 0, math.MaxInt64)
			delete(c.values, "generation")
			if err != nil || len(c.values) == 0 {
				return errForm
			}
			c.generation = generation
			if err := applyChange(new(*s), c, changeable); err != nil {
				return fmt.Errorf("at generation %d: %w", generation, err)
			}
			changes = append(changes, c)
		}
		slices.SortStableFunc(changes, func(a, b change) int { return cmp.Compare(a.generation, b.generation) })
		board(s).changes = changes
		return nil
	}
	return keys.Key[S]{Name: "changes", List: true, Set: set, Param: func(s *S) record.Param { return countParam(len(board(s).changes)) }}
}

func flattened(table map[string]keys.Value) map[string]keys.Value {
	values := map[string]keys.Value{}
	for name, v := range table {
		inner, isTable := v.(map[string]keys.Value)
		if !isTable {
			values[strings.ToLower(name)] = v
		}
		for key, v := range inner {
			values[strings.ToLower(name+"."+key)] = v
		}
	}
	return values
}

// applyChange goes by the order of the keys.
func applyChange[S any](s *S, c change, changeable []keys.Key[S]) error {
	for _, name := range slices.Sorted(maps.Keys(c.values)) {
		if !slices.ContainsFunc(changeable, func(k keys.Key[S]) bool { return k.Name == name }) {
			return fmt.Errorf("%s cannot change in mid-run; other keys belong above the first table", text.Quote(name))
		}
	}
	for _, k := range changeable {
		if v, given := c.values[k.Name]; given {
			if err := k.Set(s, v); err != nil {
				return fmt.Errorf("%s %w", k.Name, err)
			}
		}
	}
	return nil
}

// changesOf describes the settings as each change leaves them.
func changesOf[S, C any](first *S, changes []change, changeable []keys.Key[S], describe func(s *S, generation int64) C) (list []C) {
	if len(changes) == 0 {
		return nil
	}
	s := *first
	for _, c := range changes {
		_ = applyChange(&s, c, changeable) // reading it has tried it
		list = append(list, describe(&s, c.generation))
	}
	return list
}

// lateChanges warns of those that the run does not come to.
func (b *Board) lateChanges() []string {
	first := slices.IndexFunc(b.changes, func(c change) bool { return c.generation >= b.Generations })
	if first < 0 {
		return nil
	}
	return lateWarning(len(b.changes)-first, "changes", b.Generations)
}

func lateWarning(late int, what string, generations int64) []string {
	if late == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%d of the %s have no effect: the run ends at generation %d, before they are made.", late, what, generations)}
}
