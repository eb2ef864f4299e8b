package runlog

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// Joined is what several logs have, each input once.
type Joined struct {
	Jobs     []Job
	Checks   []*record.Check
	Shards   []*ShardSet
	Disputed int // how many inputs are left with several results
}

// Join takes over the jobs of logs that have ended.
func Join(logs []*Latest, read Reader) Joined {
	var shards []*Run
	lastShard := map[*Latest]*Run{}
	for _, l := range logs {
		for _, r := range l.Runs() {
			if r.Shard.Count > 1 {
				shards = append(shards, r)
				lastShard[l] = r
			}
		}
	}
	all := Joined{Shards: groupShards(shards), Checks: distinctChecks(logs)}
	trees := map[string]*Tree{}
	for _, l := range logs {
		var usual *ShardSet // for a run that a later one has made redundant
		if r := lastShard[l]; r != nil {
			usual = r.shards
		}
		for _, job := range l.jobs {
			if job.File.Tree == nil {
				job.File.Tree = treeOf(job.File, usual, trees)
			}
		}
		if all.Jobs == nil {
			all.Jobs = l.jobs // not a copy: the jobs are most of the memory
		} else {
			all.Jobs = append(all.Jobs, l.jobs...)
		}
		l.jobs = nil
	}
	if len(logs) > 1 || len(logs) == 1 && logs[0].severalPaths {
		all.Jobs, all.Disputed = distinct(all.Jobs, read)
	}
	all.Jobs = slices.DeleteFunc(all.Jobs, func(job Job) bool { return job.Withdrawn })
	return all
}

// treeOf gives all the shards of a set one tree, and a sweep the tree in which it was seen last.
func treeOf(file *File, usual *ShardSet, trees map[string]*Tree) *Tree {
	for file.next != nil {
		file = file.next
	}
	root := strings.TrimSuffix(file.Location, "/"+file.Name)
	if file.run.Root == "" && file.run.Dir == "" && file.Path == file.Name {
		root = "." // the location has the owner instead
	}
	if trees[root] == nil {
		trees[root] = &Tree{Path: root, Name: path.Base(root)}
	}
	set := cmp.Or(file.run.shards, usual)
	if set == nil || file.run.addsTree {
		return trees[root]
	}
	set.tree = cmp.Or(set.tree, trees[root])
	return set.tree
}

// distinct keeps one job for an input that is there twice with the same result.
// Within one set of shards, the later result counts whatever it says.
func distinct(jobs []Job, read Reader) (kept []Job, disputed int) {
	type key struct {
		shards      *ShardSet
		location    jobKey
		fingerprint record.Hash
		answer      string
	}
	counts := unifyLocations(jobs)
	seen := map[key]int{}
	answers := map[key]int{} // how many are kept for one version of an input
	kept = jobs[:0]
	for _, job := range jobs {
		location := job.locationKey()
		if counts[location] == 1 {
			kept = append(kept, job)
			continue
		}
		r := read(job)
		keys := []key{{location: location, fingerprint: r.Fingerprint, answer: Answer(r)}}
		if set := job.File.run.shards; set != nil {
			keys = append(keys, key{shards: set, location: location})
		}
		at := len(kept)
		for _, k := range keys {
			if earlier, ok := seen[k]; ok {
				at = earlier
			}
		}
		if at == len(kept) {
			kept = append(kept, job)
			answers[key{location: location, fingerprint: r.Fingerprint}]++
		}
		kept[at] = job
		for _, k := range keys {
			seen[k] = at
		}
	}
	maps.DeleteFunc(answers, func(_ key, count int) bool { return count == 1 })
	return kept, len(answers)
}

// unifyLocations gives "a/x" one location, whether it was found from a or from the directory above.
// It returns how many jobs have each location.
func unifyLocations(jobs []Job) map[jobKey]int {
	counts := make(map[jobKey]int, len(jobs))
	for _, job := range jobs {
		counts[job.locationKey()]++
	}
	for i, job := range jobs {
		givenPath := path.Clean(filepath.ToSlash(job.File.Path))
		given := keyOf(givenPath, job.Swept)
		if given != job.locationKey() && counts[given] > 0 {
			moved := *job.File
			moved.Location = givenPath
			jobs[i].File = &moved
			counts[given]++
		}
	}
	return counts
}

// distinctChecks keeps the later of two checks of one solver on one version of an input.
func distinctChecks(logs []*Latest) (checks []*record.Check) {
	at := map[checkKey]int{}
	for _, l := range logs {
		for _, c := range l.checks {
			key := checkKey{c.location + c.Digest.String(), c.Solver, c.Part}
			if earlier, known := at[key]; known {
				checks[earlier] = c.Check
				continue
			}
			at[key] = len(checks)
			checks = append(checks, c.Check)
		}
	}
	return checks
}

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
