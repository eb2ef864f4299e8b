//go:build !linux

// Package hugepages spares large tables that are read at random most of their page faults and misses.
package hugepages

// Advise has no way to here.
func Advise[T any]([]T) {}
