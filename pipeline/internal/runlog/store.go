package runlog

import (
	"fmt"
	"iter"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/puzzlebatch/batch/pipeline/internal/budget"
	"github.com/puzzlebatch/batch/pipeline/internal/escape"
	"github.com/puzzlebatch/batch/pipeline/internal/ordered"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A Store is the logs of a comparison, within one limit on memory.
// Results stay in their logs, and are read again for each pass over them.
type Store struct {
	Limit int64 // in bytes; 0 for none

	held    int64
	longest int // of the records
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

// HoldRecord counts the memory that reading a record takes. Only the longest matters, since long ones are read one by one.
func (s *Store) HoldRecord(length int) error {
	const copies, usual = 8, 256 << 10
	longer := max(0, length-max(s.longest, usual))
	s.longest = max(s.longest, length)
	return s.Hold(copies * int64(longer))
}

// Err is the first failure to read a result again.
func (s *Store) Err() error {
	if failure := s.failure.Load(); failure != nil {
		return *failure
	}
	return nil
}

// Close closes the logs' files.
func (s *Store) Close() {
	for _, file := range s.files {
		_ = file.Close() // it was only read
	}
	s.files = nil
}

// Results yields each job's index and result. A record that is no longer there
// gives a failed result, and sets [Store.Err].
func (s *Store) Results(jobs []Job, d record.Decoder) iter.Seq2[int, *record.Result] {
	read := func(batch []Job) []*record.Result { return s.read(batch, d) }
	return func(yield func(int, *record.Result) bool) {
		i := 0
		for batch := range ordered.Map(batches(jobs), bytesOf, read) {
			for _, r := range batch {
				if !yield(i, r) {
					return
				}
				i++
			}
		}
	}
}

// batches goes by bytes, since a record with a history may be thousands of times as long as another.
func batches(jobs []Job) iter.Seq[[]Job] {
	const batchBytes = 256 << 10
	return func(yield func([]Job) bool) {
		first, size := 0, 0
		for i, job := range jobs {
			size += int(job.Record.Length)
			if size < batchBytes && i < len(jobs)-1 {
				continue
			}
			if !yield(jobs[first : i+1]) {
				return
			}
			first, size = i+1, 0
		}
	}
}

func bytesOf(jobs []Job) (bytes int64) {
	for _, job := range jobs {
		bytes += int64(job.Record.Length)
	}
	return bytes
}

// Result is like [Store.Results], for one job.
func (s *Store) Result(job Job) *record.Result {
	return s.read([]Job{job}, record.Decoder{})[0]
}

var spareBuffers = sync.Pool{New: func() any { return new([]byte) }}

func (s *Store) read(jobs []Job, d record.Decoder) []*record.Result {
	results := make([]*record.Result, 0, len(jobs))
	buffer := spareBuffers.Get().(*[]byte)
	defer spareBuffers.Put(buffer)
	for len(jobs) > 0 {
		log := s.logs[jobs[0].Record.Log]
		n, from, to := neighbours(jobs)
		*buffer = slices.Grow((*buffer)[:0], int(to-from))[:to-from]
		_, readErr := log.data.ReadAt(*buffer, from)
		for _, job := range jobs[:n] {
			logged, err := d.Decode((*buffer)[job.Record.Offset-from:][:job.Record.Length])
			r := logged.Result
			if readErr != nil || err != nil || r == nil || !isResultOf(job, r) {
				failure := fmt.Errorf("%s has changed, or cannot be read again", log.Name)
				s.failure.CompareAndSwap(nil, &failure)
				r = &record.Result{Status: record.Failed, Error: failure.Error()}
			}
			if log.Amend != nil {
				log.Amend(r)
			}
			r.Path, r.Owner = job.File.Path, job.File.Owner
			if !strings.HasPrefix(r.Job, job.File.Name) {
				r.Job = job.Name()
			}
			results = append(results, r)
		}
		jobs = jobs[n:]
	}
	return results
}

// neighbours counts the first jobs whose records lie close enough together for one read.
func neighbours(jobs []Job) (n int, from, to int64) {
	const slack = 4 << 10 // for each record: about what one more system call costs
	first := jobs[0].Record
	from, to = first.Offset, first.Offset
	var wanted int64
	for _, job := range jobs {
		s := job.Record
		wanted += int64(s.Length) + slack
		low, high := min(from, s.Offset), max(to, s.Offset+int64(s.Length))
		if s.Log != first.Log || high-low > wanted {
			break
		}
		n, from, to = n+1, low, high
	}
	return n, from, to
}

// isResultOf allows for a file whose name is not UTF-8, and has been escaped.
func isResultOf(job Job, r *record.Result) bool {
	name, ok := strings.CutSuffix(r.Job, job.Swept)
	return ok && (name == job.File.Name || escape.Terminal(name) == job.File.Name)
}
