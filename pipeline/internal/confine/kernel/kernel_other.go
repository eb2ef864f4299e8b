//go:build !linux || !(amd64 || arm64)

package kernel

import (
	"errors"
	"os"
)

// A Ruleset cannot be had on this system.
type Ruleset struct{}

// NewRuleset returns nil.
func NewRuleset(Limits) *Ruleset { return nil }

// Close does nothing.
func (*Ruleset) Close() {}

// A Spawner cannot be had on this system.
type Spawner struct{ Limited, Guarded bool }

// NewSpawner fails.
func NewSpawner(*Ruleset, Guard) (*Spawner, error) { return nil, errors.ErrUnsupported }

// Spawn fails.
func (*Spawner) Spawn(string, []string, *os.ProcAttr) (*os.Process, error) {
	return nil, errors.ErrUnsupported
}

// Close does nothing.
func (*Spawner) Close() {}
