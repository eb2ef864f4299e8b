package logstore

import (
	"iter"
	"os"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/puzzlebatch/batch/pipeline/internal/budget"
	"github.com/puzzlebatch/batch/pipeline/internal/escape"
	"github.com/puzzlebatch/batch/pipeline/internal/identity"
	"github.com/puzzlebatch/batch/pipeline/internal/ordered"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A Store is the logs of a comparison, within one limit on memory.
// Results stay in their logs, and are read again for each pass over them.
type Store struct {
	Limit int64 // in bytes; 0 for none

	held    int64
	logs    []*Log
	files   []*os.File
	failure atomic.Pointer[error]
}

// Hold counts memory towards the limit.
func (s *Store) Hold(bytes int64) error {
	s.held += bytes
	if s.Limit > 0 && s.held > s.Limit {
		return budget.PastMemory("the comparison", s.held, s.Limit)
	}
	return nil
}

// Err is the first failure to read a result again. A nil Store has none.
func (s *Store) Err() error {
	if s == nil || s.failure.Load() == nil {
		return nil
	}
	return *s.failure.Load()
}

// Close closes the logs' files.
func (s *Store) Close() {
	if s == nil {
		return
	}
	for _, file := range s.files {
		_ = file.Close() // it was only read
	}
	s.files = nil
}

// Results yields each job's index and result. A record that is no longer there
// gives a failed result, and sets [Store.Err].
func (s *Store) Results(jobs []identity.Job, d record.Decoder) iter.Seq2[int, *record.Result] {
	read := func(batch []identity.Job) []*record.Result { return s.read(batch, d) }
	return func(yield func(int, *record.Result) bool) {
		i := 0
		for batch := range ordered.Map(slices.Chunk(jobs, batchSize), read) {
			for _, r := range batch {
				if !yield(i, r) {
					return
				}
				i++
			}
		}
	}
}

// Result is like [Store.Results], for one job.
func (s *Store) Result(job identity.Job) *record.Result {
	return s.read([]identity.Job{job}, record.Decoder{})[0]
}

func (s *Store) read(jobs []identity.Job, d record.Decoder) []*record.Result {
	spans := make([]identity.Span, len(jobs))
	for i, job := range jobs {
		spans[i] = job.Record
	}
	results := readAgain(s.logs, spans, d)
	for i, job := range jobs {
		switch log := s.logs[job.Record.Log]; {
		case results[i] == nil || !isResultOf(job, results[i]):
			failure := log.errChanged()
			s.failure.CompareAndSwap(nil, &failure)
			results[i] = &record.Result{Status: record.Failed, Error: failure.Error()}
		case log.Amend != nil:
			log.Amend(results[i])
		}
		results[i].Path, results[i].Job, results[i].Owner = job.File.Path, job.Name(), job.File.Owner
	}
	return results
}

// isResultOf allows for a file whose name is not UTF-8, and has been escaped.
func isResultOf(job identity.Job, r *record.Result) bool {
	name, ok := strings.CutSuffix(r.Job, job.Swept)
	return ok && (name == job.File.Name || escape.Terminal(name) == job.File.Name)
}
