package compare

import (
	"iter"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// The ways in which a job can differ from the baseline.
const (
	Added         = "new"
	Gone          = "gone"
	InputChanged  = "input changed" // or an option that decides its result
	AnswerChanged = "answer changed"
	StatusChanged = "status changed"
)

// A Change is a job that differs from the baseline.
type Change struct {
	Job    string `json:"job"`
	Change string `json:"change"`
	Before string `json:"before"`
	After  string `json:"after"`
}

func changes(before, after list, shown func(*record.Result) *record.Result) []Change {
	answer := func(r *record.Result) string {
		if r.Wrong() {
			return answerOf(shown(r)) + " (wrong)"
		}
		return answerOf(shown(r))
	}
	earlier := pair(before, after)
	name := namer(before, after)
	paired := make([]bool, len(before.stubs))
	partners, gone := list{catalogue: before.catalogue}, list{catalogue: before.catalogue}
	for _, k := range earlier {
		if k >= 0 {
			paired[k] = true
			partners.stubs = append(partners.stubs, before.stubs[k])
		}
	}
	nextPartner, stop := iter.Pull2(partners.results(inOutline))
	defer stop()

	found := []Change{}
	for i, now := range after.results(inOutline) {
		if earlier[i] < 0 {
			found = append(found, Change{name(after.at(i)), Added, "", answer(now)})
			continue
		}
		_, was, _ := nextPartner()
		if change := classify(was, now); change != "" {
			found = append(found, Change{name(after.at(i)), change, answer(was), answer(now)})
		}
	}
	for k, s := range before.stubs {
		if !paired[k] {
			gone.stubs = append(gone.stubs, s)
		}
	}
	for i, was := range gone.results(inOutline) {
		found = append(found, Change{name(gone.at(i)), Gone, answer(was), ""})
	}
	return found
}

// pair finds for each entry the index of the same input in the baseline, or -1.
// It goes from sure signs to weaker ones, which allow for a tree that has moved.
func pair(before, after list) (earlier []int) {
	signs := []func(entry) string{
		entry.location,
		func(e entry) string { return e.location() + "\x00" + e.result().Fingerprint.String() },
		func(e entry) string { return e.root.name + "\x00" + e.job() },
		func(e entry) string { return e.owner + "\x00" + e.job() },
	}
	if hasOneRoot(before) && hasOneRoot(after) {
		signs = append(signs, entry.job)
	}
	earlier = slices.Repeat([]int{-1}, len(after.stubs))
	paired := make([]bool, len(before.stubs))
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

// uniqueBy has the index of the entry with each key, or -1 if there are several.
func uniqueBy(entries list, key func(entry) string) map[string]int {
	index := make(map[string]int, len(entries.stubs))
	for i, e := range entries.all() {
		k := key(e)
		if _, twice := index[k]; twice {
			i = -1
		}
		index[k] = i
	}
	return index
}

func hasOneRoot(entries list) bool {
	return !entries.contains(func(e entry) bool { return e.root != entries.at(0).root })
}

// namer names an entry by its job, and by its location where jobs would not tell.
func namer(before, after list) func(entry) string {
	if hasOneRoot(before) && hasOneRoot(after) {
		return entry.job
	}
	was, now := uniqueBy(before, entry.job), uniqueBy(after, entry.job)
	return func(e entry) string {
		if was[e.job()] < 0 || now[e.job()] < 0 {
			return e.location()
		}
		return e.job()
	}
}

func classify(was, now *record.Result) string {
	known := was.Fingerprint != record.Hash{} && now.Fingerprint != record.Hash{}
	switch {
	case known && was.Fingerprint != now.Fingerprint, was.Status == record.OK && now.Status == record.OK && was.Digest != now.Digest:
		return InputChanged
	case was.Status != now.Status:
		return StatusChanged
	case was.Symmetric != nil && was.State == now.State:
		return "" // the first release mirrored a board only about its middle
	case answerOf(was) != answerOf(now):
		return AnswerChanged
	case was.Wrong() != now.Wrong():
		return StatusChanged
	}
	return ""
}

// answerOf is all of a result that counts as its answer.
func answerOf(r *record.Result) string {
	if r.Status != record.OK {
		return string(r.Status)
	}
	var pieces []string
	if r.Part1 != nil {
		pieces = append(pieces, r.Part1.String()+" / "+r.Part2.String())
	}
	if headline := r.Headline(); headline != "" {
		pieces = append(pieces, headline)
	}
	if r.State != (record.Hash{}) {
		pieces = append(pieces, "state "+r.State.String())
	}
	return strings.Join(pieces, ", ")
}
