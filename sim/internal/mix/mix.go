// Package mix makes random bits from a seed and a position alone, so that they
// do not depend on who computes a cell, or when.
package mix

// Of returns 64 well-mixed bits for a key and a number. Chain it for more numbers.
func Of(key uint64, n int64) uint64 {
	// Two rounds of SplitMix64's finaliser: one would let key and n cancel each other.
	return scramble(scramble(key+0x9E3779B97F4A7C15) ^ uint64(n))
}

func scramble(x uint64) uint64 {
	x = (x ^ x>>30) * 0xBF58476D1CE4E5B9
	x = (x ^ x>>27) * 0x94D049BB133111EB
	return x ^ x>>31
}
