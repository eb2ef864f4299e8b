// Package natural orders names by the numbers in them.
package natural

import (
	"cmp"
	"strings"
)

// Compare puts seed=9 before seed=10, and 0.35 before 0.6.
func Compare(a, b string) int {
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	digits := func(s string) (n int) {
		for n < len(s) && '0' <= s[n] && s[n] <= '9' {
			n++
		}
		return n
	}
	if whole, isFraction := strings.CutSuffix(strings.TrimRight(a[:same], "0123456789"), "."); isFraction && whole != "" && digits(whole[len(whole)-1:]) > 0 {
		return strings.Compare(a[same:], b[same:])
	}
	inNumber := same > 0 && digits(a[same-1:]) > 0
	a, b = a[same:], b[same:]
	if m, n := digits(a), digits(b); m != n && (inNumber || min(m, n) > 0) {
		return cmp.Compare(m, n)
	}
	return strings.Compare(a, b)
}
