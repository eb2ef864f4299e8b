package identity

import (
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// A sign is a key that two lists have in common for one input.
type sign func(jobs Jobs, i int) string

func byLocation(jobs Jobs, i int) string { return jobs.Job(i).location() }
func byName(jobs Jobs, i int) string     { return jobs.Job(i).Name() }

// Pair finds for each job the index of the same input in the baseline, or -1.
// It goes from sure signs to weaker ones, which allow for a tree that has moved.
func Pair(before, after Jobs) (earlier []int) {
	signs := []sign{
		byLocation,
		func(jobs Jobs, i int) string {
			return byLocation(jobs, i) + "\x00" + jobs.Result(i).Fingerprint.String()
		},
		func(jobs Jobs, i int) string { return jobs.Job(i).File.Tree.Name + "\x00" + byName(jobs, i) },
		func(jobs Jobs, i int) string { return jobs.Job(i).File.Owner + "\x00" + byName(jobs, i) },
	}
	if hasOneTree(before) && hasOneTree(after) {
		signs = append(signs, byName)
	}
	earlier = slices.Repeat([]int{-1}, after.Len())
	paired := make([]bool, before.Len())
	join := func(i, k int) {
		if min(i, k) >= 0 && earlier[i] < 0 && !paired[k] {
			earlier[i], paired[k] = k, true
		}
	}
	for n, sign := range signs {
		if !slices.Contains(earlier, -1) || !slices.Contains(paired, false) {
			break
		}
		was, now := uniqueBy(before, sign), uniqueBy(after, sign)
		for key, i := range now {
			if k, found := was[key]; found {
				join(i, k)
			}
		}
		if n == 0 { // one run may have been started further up than the other
			for i, k := range tails(now, was) {
				join(i, k)
			}
			for k, i := range tails(was, now) {
				join(i, k)
			}
		}
	}
	return earlier
}

// tails pairs the index of each long path with that of the short one in which it alone ends.
func tails(long, short map[string]int) map[int]int {
	owners := map[int][]int{}
	for path, i := range long {
		for _, tail, more := strings.Cut(path, "/"); more; _, tail, more = strings.Cut(tail, "/") {
			if k, found := short[tail]; found {
				owners[k] = append(owners[k], i)
				break
			}
		}
	}
	pairs := map[int]int{}
	for k, list := range owners {
		if len(list) == 1 {
			pairs[list[0]] = k
		}
	}
	return pairs
}

// uniqueBy has the index of the job with each key, or -1 if there are several.
func uniqueBy(jobs Jobs, keyOf sign) map[string]int {
	index := make(map[string]int, jobs.Len())
	for i := range jobs.Len() {
		key := keyOf(jobs, i)
		if _, twice := index[key]; twice {
			index[key] = -1
		} else {
			index[key] = i
		}
	}
	return index
}

func hasOneTree(jobs Jobs) bool {
	for i := range jobs.Len() {
		if jobs.Job(i).File.Tree != jobs.Job(0).File.Tree {
			return false
		}
	}
	return true
}

// Namer calls a job of either list by its name, or by its location where another job has that name too.
func Namer(before, after Jobs) func(Job) string {
	if hasOneTree(before) && hasOneTree(after) {
		return Job.Name
	}
	was, now := uniqueBy(before, byName), uniqueBy(after, byName)
	return func(job Job) string {
		if was[job.Name()] < 0 || now[job.Name()] < 0 {
			return job.location()
		}
		return job.Name()
	}
}

// A CheckedInput is equal for a check and the baseline's check of the same input.
type CheckedInput struct {
	Job    string
	Digest record.Hash
}

// InputOf is the input of a check, wherever its tree was.
func InputOf(c *record.Check) CheckedInput { return CheckedInput{c.Job, c.Digest} }
