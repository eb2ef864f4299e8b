package pipeline

import (
	"errors"
	"fmt"
	"os"
	"sync"
	"sync/atomic"

	"github.com/goccy/go-json"
)

const (
	// longHistory is the number of samples from which a history counts in the backlog.
	longHistory = 64
	sampleBytes = 128
)

// A backlog keeps the histories that wait for the writer within an eighth of the limit on memory, and
// the rest in files. To make the workers wait would stall an ordered run, whose writer may be waiting for them.
type backlog struct {
	limit int64 // in bytes; 0 for none
	held  atomic.Int64

	once sync.Once
	dir  string // empty until it is needed, and if it cannot be made
}

func newBacklog(maxMemory int64) *backlog { return &backlog{limit: maxMemory / 8} }

// add is for an outcome on its way to the last stage. A history that cannot be written out stays in memory.
func (b *backlog) add(o outcome) outcome {
	f, ok := o.(finished)
	if !ok || b.limit == 0 || len(f.Result.History) < longHistory {
		return o
	}
	w := waiting{result: f, bytes: sampleBytes * int64(len(f.Result.History))}
	if b.held.Add(w.bytes) <= b.limit {
		return w
	}
	if path, err := b.write(f.Result); err == nil {
		b.held.Add(-w.bytes)
		f.Result.History = nil
		return waiting{result: f, path: path}
	}
	return w
}

func (b *backlog) write(r *Result) (path string, err error) {
	b.once.Do(func() { b.dir, _ = os.MkdirTemp("", "batch-backlog-") })
	if b.dir == "" {
		return "", os.ErrNotExist
	}
	file, err := os.CreateTemp(b.dir, "")
	if err != nil {
		return "", err
	}
	return file.Name(), errors.Join(json.NewEncoder(file).Encode(r.History), file.Close())
}

// remove returns the result as it was added.
func (b *backlog) remove(w waiting) (finished, error) {
	b.held.Add(-w.bytes)
	if w.path == "" {
		return w.result, nil
	}
	defer os.Remove(w.path)
	data, err := os.ReadFile(w.path)
	if err == nil {
		err = json.Unmarshal(data, &w.result.Result.History)
	}
	if err != nil {
		return w.result, fmt.Errorf("reading back the history of %s: %w", w.result.Result.Job, err)
	}
	return w.result, nil
}

// close is for after the stages have ended.
func (b *backlog) close() {
	if b.dir != "" {
		_ = os.RemoveAll(b.dir) // it only takes room
	}
}
