package cli

import (
	"io"
	"os"
	"strconv"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// showProgress has a command without records show its progress on a terminal, until done is called.
func showProgress(cfg *pipeline.Config) (done func()) {
	if !isTerminal(os.Stderr) || !obeysEscapes(os.Stderr) {
		return func() {}
	}
	meter := &record.Meter{Writer: record.NewTable(io.Discard, record.Style{}), Terminal: os.Stderr, Width: terminalWidth}
	var mu sync.Mutex
	next := time.Now().Add(record.MeterInterval)
	cfg.OnProgress = func(p record.Progress) {
		mu.Lock()
		defer mu.Unlock()
		if now := time.Now(); now.After(next) {
			next = now.Add(record.MeterInterval / 2)
			meter.Progress(p)
		}
	}
	return func() {
		mu.Lock()
		defer mu.Unlock()
		meter.Summary(record.Summary{})
	}
}

// tableWidth is that of standard output: of its terminal, or else what COLUMNS says, or else 0 for any.
func tableWidth() int {
	if width, _, err := term.GetSize(int(os.Stdout.Fd())); err == nil && width > 0 {
		return width
	}
	width, _ := strconv.Atoi(os.Getenv("COLUMNS"))
	if width <= 0 && isTerminal(os.Stdout) {
		return 80
	}
	return max(width, 0)
}
