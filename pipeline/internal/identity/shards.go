package identity

import (
	"cmp"
	"slices"
)

// A ShardSet is the shards of one run, wherever each had the tree.
type ShardSet struct {
	First    *Run
	Complete map[int]bool // by the index of each shard that is there

	members []*Run
	inputs  string // see [record.Summary.Inputs]; empty until a shard says
	tree    *Tree
}

// admits reports whether a shard is of this set. A shard that knows the tree by another name must fill a gap.
func (s *ShardSet) admits(r *Run, byAnyName bool) bool {
	known := s.inputs != "" && r.Summary.Inputs != ""
	alike := r.filters() == s.First.filters() || r.ofFirstRelease() || s.First.ofFirstRelease()
	_, taken := s.Complete[r.Shard.Index]
	switch {
	case r.Shard.Count != s.First.Shard.Count, !alike, known && s.inputs != r.Summary.Inputs:
		return false
	case r.pathsKey == s.First.pathsKey:
		return true
	}
	return byAnyName && !taken && (known || slices.Equal(r.baseNames(), s.First.baseNames()))
}

func (s *ShardSet) add(shards ...*Run) {
	for _, r := range shards {
		s.inputs = cmp.Or(s.inputs, r.Summary.Inputs)
		s.Complete[r.Shard.Index] = r.Summary.Complete
		s.members = append(s.members, r)
		r.shards = s
	}
}

// DiffersOnlyInInputs reports whether two sets were started alike, but their shards found different inputs.
func (s *ShardSet) DiffersOnlyInInputs(other *ShardSet) bool {
	a, b := s.First, other.First
	return s != other && a.pathsKey == b.pathsKey && a.filters() == b.filters() && a.Shard.Count == b.Shard.Count
}

// groupShards goes first by the paths, and then joins the sets that saw one tree in different places.
func groupShards(shards []*Run) (sets []*ShardSet) {
	var byPaths []*ShardSet
	for _, r := range shards {
		i := slices.IndexFunc(byPaths, func(s *ShardSet) bool { return s.admits(r, false) })
		if i < 0 {
			i = len(byPaths)
			byPaths = append(byPaths, &ShardSet{First: r, Complete: map[int]bool{}})
		}
		byPaths[i].add(r)
	}
	for _, s := range byPaths {
		admitsAll := func(host *ShardSet) bool {
			return !slices.ContainsFunc(s.members, func(r *Run) bool { return !host.admits(r, true) })
		}
		if i := slices.IndexFunc(sets, admitsAll); i >= 0 {
			sets[i].add(s.members...)
		} else {
			sets = append(sets, s)
		}
	}
	return sets
}
