package collect

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/puzzlebatch/batch/pipeline/internal/identity"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// join puts the sources together, with a warning for all that they lack.
func (c *Collection) join(sources []*source, read identity.Reader) {
	var logs []*identity.Log
	for _, s := range sources {
		logs = append(logs, s.inputs)
		c.addRuns(s.log.Name, s.inputs)
	}
	all := identity.Join(logs, read)
	c.Jobs, c.Checks = all.Jobs, all.Checks
	for _, set := range all.Shards {
		gaps := missingShards(set, len(all.Shards) > 1)
		if len(gaps) > 0 && slices.ContainsFunc(all.Shards, set.DiffersOnlyInInputs) {
			gaps = []string{fmt.Sprintf("The shards of %s saw different inputs: resume them all.", describe(set.First))}
		}
		c.warnIncomplete(gaps...)
	}
	if all.Disputed > 0 {
		const disagree = "The logs disagree on %s of their jobs, and each result is counted. To see what changed, give the older log with --baseline."
		c.Warnings = append(c.Warnings, fmt.Sprintf(disagree, humanize.Comma(int64(all.Disputed))))
	}
}

func (c *Collection) addRuns(name string, log *identity.Log) {
	if n := log.LastRun().LeftOver(); n > 0 {
		c.Warnings = append(c.Warnings, fmt.Sprintf("%s still has the results of %d jobs that its last run no longer found.", name, n))
	}
	for _, r := range log.Runs() {
		c.Runs = append(c.Runs, r)
		switch {
		case r.Shard.Count > 1, r.Summary.Complete:
		case r == log.LastRun():
			c.warnIncomplete(fmt.Sprintf("The run in %s is incomplete: it was stopped, or is still going.", name))
		default:
			c.warnIncomplete(fmt.Sprintf("The run of %s in %s is incomplete: it was stopped, and resumed only for other inputs.", describe(r), name))
		}
	}
}

func (c *Collection) warnIncomplete(warnings ...string) {
	for _, warning := range warnings {
		c.Incomplete = true
		if !slices.Contains(c.Warnings, warning) {
			c.Warnings = append(c.Warnings, warning)
		}
	}
}

func missingShards(set *identity.ShardSet, nameRun bool) (gaps []string) {
	const mostNamed = 50
	var of string
	if nameRun {
		of = " of " + describe(set.First)
	}
	count := set.First.Shard.Count
	for index := range count {
		shard := record.Shard{Index: index, Count: count}
		complete, present := set.Complete[index]
		switch {
		case complete:
		case len(gaps) == mostNamed:
			return append(gaps, fmt.Sprintf("Further shards of %d%s are missing or incomplete.", count, of))
		case present:
			gaps = append(gaps, fmt.Sprintf("Shard %s%s is incomplete: it was stopped, or is still going.", shard, of))
		default:
			gaps = append(gaps, fmt.Sprintf("Shard %s%s is missing.", shard, of))
		}
	}
	return gaps
}

func describe(r *identity.Run) string { return Describe(r, r.Paths, cmp.Or(r.Root, r.Dir)) }

// Describe names a run by some paths, a directory and the run's filters.
func Describe(r *identity.Run, paths []string, dir string) string {
	const most = 3
	words := slices.Clone(paths[:min(len(paths), most)])
	if len(paths) > most {
		words = append(words, "…")
	}
	if dir != "" {
		words = append(words, "in", dir)
	}
	for _, glob := range r.Include {
		words = append(words, "--include", glob)
	}
	for _, glob := range r.Exclude {
		words = append(words, "--exclude", glob)
	}
	return strings.Join(words, " ")
}
