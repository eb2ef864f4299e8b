package judge

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// A poll counts the solvers that gave each answer to one part.
type poll map[string]int

func (p poll) voters() (n int) {
	for _, votes := range p {
		n += votes
	}
	return n
}

// majority is what more than half of those that answered gave, if at least two did.
func (p poll) majority() Reference {
	for answer, votes := range p {
		if votes >= 2 && 2*votes > p.voters() {
			return Reference{answer, record.ByMajority}
		}
	}
	return Reference{}
}

func (p poll) String() string {
	const most = 4
	answers := slices.SortedFunc(maps.Keys(p), func(a, b string) int { return cmp.Or(p[b]-p[a], cmp.Compare(a, b)) })
	var counts []string
	for _, answer := range answers[:min(len(answers), most)] {
		counts = append(counts, fmt.Sprintf("%d for %s", p[answer], Quote(answer)))
	}
	return strings.Join(counts, ", ")
}
