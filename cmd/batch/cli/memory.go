package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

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

// paceAfterCollection lets the heap grow by half before the next collection, and by some megabytes at least.
// Go's doubling would collect a sweep's tiny heap thousands of times a second, and waste much beside a large one.
func paceAfterCollection() {
	const leastGrowth, smallestHeap = 24 << 20, 4 << 20 // the runtime counts no heap as smaller
	runtime.AddCleanup(new([32]byte), func(struct{}) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		debug.SetGCPercent(int(max(50, 100*leastGrowth/max(live[0].Value.Uint64(), smallestHeap))))
		paceAfterCollection()
	}, struct{}{})
}
