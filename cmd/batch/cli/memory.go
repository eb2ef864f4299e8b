package cli

import (
	"errors"
	"os"
	"runtime/debug"

	"github.com/puzzlebatch/batch/pipeline"
)

// checkUsableMemory refuses a limit under which the runtime itself would die, at some later time and with a stack trace.
func checkUsableMemory() error {
	const tooLittle = 16 << 20
	if usable := pipeline.UsableMemory(); usable > 0 && usable <= tooLittle {
		return errors.New("there is too little memory to run: raise ulimit -v, to 2000000 or more, or the control group's limit")
	}
	return nil
}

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
