package identity

import (
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// Pair finds for each job the index of the same input in the baseline, or -1.
// It goes from sure signs to weaker ones, which allow for a tree that has moved.
func Pair(before, after []Job, read Reader) (earlier []int) {
	signs := []func(Job) string{
		Job.location,
		func(job Job) string { return job.location() + "\x00" + read(job).Fingerprint.String() },
		func(job Job) string { return job.File.Tree.Name + "\x00" + job.Name() },
		func(job Job) string { return job.File.Owner + "\x00" + job.Name() },
	}
	if hasOneTree(before) && hasOneTree(after) {
		signs = append(signs, Job.Name)
	}
	earlier = slices.Repeat([]int{-1}, len(after))
	paired := make([]bool, len(before))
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
func uniqueBy(jobs []Job, keyOf func(Job) string) map[string]int {
	index := make(map[string]int, len(jobs))
	for i, job := range jobs {
		key := keyOf(job)
		if _, twice := index[key]; twice {
			index[key] = -1
		} else {
			index[key] = i
		}
	}
	return index
}

func hasOneTree(jobs []Job) bool {
	return !slices.ContainsFunc(jobs, func(job Job) bool { return job.File.Tree != jobs[0].File.Tree })
}

// Namer calls a job of either list by its name, or by its location where another job has that name too.
func Namer(before, after []Job) func(Job) string {
	if hasOneTree(before) && hasOneTree(after) {
		return Job.Name
	}
	was, now := uniqueBy(before, Job.Name), uniqueBy(after, Job.Name)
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
