package solver

import (
	"os"
	"path/filepath"
	"sync"
	"time"
)

// cleanCache has a process look through the cache only once, however many solvers it builds.
var cleanCache sync.Once

// dropUnfinished removes what killed runs have left of any solver's builds.
// A build that is older than its time limit allows cannot still be running.
func dropUnfinished(builds string) {
	solvers, _ := os.ReadDir(builds) // what is left only takes room
	for _, solver := range solvers {
		dir := filepath.Join(builds, solver.Name())
		versions, _ := os.ReadDir(dir)
		for _, version := range versions {
			products := filepath.Join(dir, version.Name())
			if _, err := os.Stat(doneIn(products)); !os.IsNotExist(err) {
				continue
			}
			if info, err := version.Info(); err == nil && time.Since(info.ModTime()) > 3*buildTimeout {
				removeFolder(products)
			}
		}
	}
}
