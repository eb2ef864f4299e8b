package identity

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// Join groups the shards among some logs, and gives every file its tree. The logs can take no more records.
func Join(logs []*Log) []*ShardSet {
	var shards []*Run
	lastShard := map[*Log]*Run{}
	for _, l := range logs {
		l.byLocation, l.byName = nil, nil // to free their memory
		for _, r := range l.Runs() {
			if r.Shard.Count > 1 {
				shards = append(shards, r)
				lastShard[l] = r
			}
		}
	}
	sets := groupShards(shards)
	trees := map[string]*Tree{}
	for _, l := range logs {
		var usual *ShardSet // for a run that a later one has made redundant
		if r := lastShard[l]; r != nil {
			usual = r.shards
		}
		for i := range l.results.Len() {
			if file := l.results.Job(i).File; file.Tree == nil {
				file.Tree = treeOf(file, usual, trees)
			}
		}
	}
	return sets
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
	if set == nil || file.run.Beside {
		return trees[root]
	}
	set.tree = cmp.Or(set.tree, trees[root])
	return set.tree
}

// MayRepeat is false for one log whose runs all name their inputs alike, so that it has none twice.
func MayRepeat(logs []*Log) bool {
	return len(logs) > 1 || slices.ContainsFunc(logs, func(l *Log) bool {
		return slices.ContainsFunc(l.runs, func(r *Run) bool { return r.pathsKey != l.runs[0].pathsKey })
	})
}

// Distinct picks one index for an input that joined logs have twice with the same result. Within one
// set of shards, the later result counts whatever it says. disputed counts the inputs left with several.
func Distinct(jobs Jobs) (kept []int, disputed int) {
	type key struct {
		shards      *ShardSet
		location    string
		fingerprint record.Hash
		answer      string
	}
	counts := countLocations(jobs)
	seen := map[key]int{}
	answers := map[key]int{} // how many are kept for one version of an input
	for i := range jobs.Len() {
		job := jobs.Job(i)
		if counts[hash(job.File.Location, job.Swept)] == 1 {
			kept = append(kept, i)
			continue
		}
		r := jobs.Result(i)
		keys := []key{{location: job.location(), fingerprint: r.Fingerprint, answer: Answer(r)}}
		if set := job.File.run.shards; set != nil {
			keys = append(keys, key{shards: set, location: job.location()})
		}
		at := len(kept)
		for _, k := range keys {
			if earlier, ok := seen[k]; ok {
				at = earlier
			}
		}
		if at == len(kept) {
			kept = append(kept, i)
			answers[key{location: job.location(), fingerprint: r.Fingerprint}]++
		}
		kept[at] = i
		for _, k := range keys {
			seen[k] = at
		}
	}
	maps.DeleteFunc(answers, func(_ key, count int) bool { return count == 1 })
	return kept, len(answers)
}

// countLocations goes by hashes: two locations that share one are merely looked at more closely.
func countLocations(jobs Jobs) map[uint64]int32 {
	counts := make(map[uint64]int32, jobs.Len())
	for i := range jobs.Len() {
		job := jobs.Job(i)
		counts[hash(job.File.Location, job.Swept)]++
	}
	for i := range jobs.Len() {
		// "a/x" may have been found both from a and from the directory above.
		job := jobs.Job(i)
		given := path.Clean(filepath.ToSlash(job.File.Path))
		if key := hash(given, job.Swept); given != job.File.Location && counts[key] > 0 {
			jobs.Relocate(i, given)
			counts[key]++
		}
	}
	return counts
}

// DistinctChecks lists the wanted checks of some logs. Of two for one solver and one input, the later counts.
func DistinctChecks(logs []*Log, wanted func(*record.Check) bool) (checks []*record.Check) {
	at := map[checkKey]int{}
	for _, l := range logs {
		for _, c := range l.checks {
			if !wanted(c.Check) {
				continue
			}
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
