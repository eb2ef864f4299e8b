package cli

import (
	"os"
	"runtime/debug"

	"github.com/puzzlebatch/batch/pipeline"
)

// limitMemory settles the jobs' limit, and has the garbage collector keep to it.
func limitMemory(given int64) int64 {
	const besideJobs = 32 << 20
	if given > 0 {
		debug.SetMemoryLimit(given + besideJobs)
		return given
	}
	usable := pipeline.UsableMemory()
	if usable > 0 && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(usable / 8 * 7)
	}
	return usable / 4 * 3
}

// ballast is the size of an allocation that is never touched, and so takes no memory. Without it, the heap of
// a sweep of small boards is so small that collecting it hundreds of times a second takes a third of the time.
const ballast = 16 << 20

// expectLargeHeap is for work that holds the index of a log, which may have millions of jobs.
// The collector would let such a heap double.
func expectLargeHeap() { debug.SetGCPercent(50) }
