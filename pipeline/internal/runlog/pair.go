package runlog

import (
	"slices"
	"strings"
)

// Pair finds for each job the index of the same input in the baseline, or -1; and the baseline's jobs that are gone.
// It goes from sure signs to weaker ones, which allow for a tree that has moved.
func Pair(before, after []Job, read Reader) (earlier []int, gone []Job) {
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
			for k, i := range tails(now, was) {
				join(i, k)
			}
			for i, k := range tails(was, now) {
				join(i, k)
			}
		}
	}
	for k, job := range before {
		if !paired[k] {
			gone = append(gone, job)
		}
	}
	return earlier, gone
}

// tails has, for the index of a short path, that of the long path that ends in it, or -1 if several do.
func tails(long, short map[string]int) map[int]int {
	pairs := map[int]int{}
	for path, i := range long {
		for _, tail, more := strings.Cut(path, "/"); more; _, tail, more = strings.Cut(tail, "/") {
			if k, found := short[tail]; found {
				setOnce(pairs, k, i)
				break
			}
		}
	}
	return pairs
}

func setOnce[K comparable](index map[K]int, key K, at int) {
	if _, twice := index[key]; twice {
		at = -1
	}
	index[key] = at
}

// uniqueBy has the index of the job with each key, or -1 if there are several.
func uniqueBy(jobs []Job, keyOf func(Job) string) map[string]int {
	index := make(map[string]int, len(jobs))
	for i, job := range jobs {
		setOnce(index, keyOf(job), i)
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
