//go:build !linux

package main

// usableMemory is not known here, so there is no limit unless one is given.
func usableMemory() int64 { return 0 }
