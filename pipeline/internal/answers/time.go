package answers

import (
	"cmp"
	"regexp"
	"strconv"
	"time"
)

// Times are what a solver's own clock says. Each is nil if it says nothing.
type Times struct {
	Total *time.Duration
	Parts [2]*time.Duration
}

// ReportedTimes adds up the milliseconds in the groups part1 and part2 of a pattern, or else in its first group.
func ReportedTimes(clock *regexp.Regexp, output string) (t Times) {
	groups := [2]int{clock.SubexpIndex("part1"), clock.SubexpIndex("part2")}
	for _, found := range clock.FindAllStringSubmatch(output, 1000) {
		if groups == [2]int{-1, -1} {
			t.Total = plus(t.Total, found[1])
		}
		for part, group := range groups {
			if group >= 0 {
				t.Total, t.Parts[part] = plus(t.Total, found[group]), plus(t.Parts[part], found[group])
			}
		}
	}
	return t
}

func plus(sum *time.Duration, milliseconds string) *time.Duration {
	const year = 3e10
	if ms, err := strconv.ParseFloat(milliseconds, 64); err == nil && ms >= 0 && ms < year {
		return new(*cmp.Or(sum, new(time.Duration)) + time.Duration(ms*float64(time.Millisecond)))
	}
	return sum
}
