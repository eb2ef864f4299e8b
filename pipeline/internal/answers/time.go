package answers

import (
	"cmp"
	"regexp"
	"strconv"
	"time"
)

// ReportedTime adds up the milliseconds that a pattern finds, since each part may have its own.
func ReportedTime(clock *regexp.Regexp, output string) *time.Duration {
	var total *time.Duration
	for _, found := range clock.FindAllStringSubmatch(output, 1000) {
		const year = 3e10
		if ms, err := strconv.ParseFloat(found[1], 64); err == nil && ms >= 0 && ms < year {
			total = new(*cmp.Or(total, new(time.Duration)) + time.Duration(ms*float64(time.Millisecond)))
		}
	}
	return total
}
