// Package mix makes random bits from a seed and a position alone, so that they
// do not depend on who computes a cell, or when.
package mix

// Of returns output n of the SplitMix64 generator that starts at key. Chain it
// for more numbers, from a key of 0: mix.Of(mix.Of(0, seed), row).
func Of(key uint64, n int64) uint64 {
	x := key + (uint64(n)+1)*0x9E3779B97F4A7C15
	x = (x ^ x>>30) * 0xBF58476D1CE4E5B9
	x = (x ^ x>>27) * 0x94D049BB133111EB
	return x ^ x>>31
}
