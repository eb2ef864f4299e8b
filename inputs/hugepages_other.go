//go:build !linux

package inputs

func adviseHugePages([]byte) {}
