// Package digits rounds figures for records and reports.
package digits

import (
	"math"
	"strconv"
)

// Round keeps n significant digits, and all before the point.
func Round(f float64, n int) float64 {
	if math.Abs(f) >= math.Pow10(n) {
		return math.Round(f)
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(f, 'g', n, 64), 64) // it reads its own output
	return rounded
}
