//go:build !unix

package solver

// stampOf cannot tell here whether a file has changed, so each run gets a whole new copy.
func stampOf(string) stamp { return stamp{} }
