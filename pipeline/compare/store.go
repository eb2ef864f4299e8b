package compare

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/puzzlebatch/batch/pipeline/internal/budget"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A store is the logs of a comparison and of its baseline, within one limit on memory.
// Results stay in their logs, and are read again for each pass over them.
type store struct {
	catalogue
	limit, held int64
	files       []*os.File
	failure     atomic.Pointer[error] // the first, in reading again
}

func (s *store) hold(bytes int64) error {
	s.held += bytes
	if s.limit > 0 && s.held > s.limit {
		return budget.PastMemory("the comparison", s.held, s.limit)
	}
	return nil
}

// err is nil for no store, as in a report that was put together by hand.
func (s *store) err() error {
	if s == nil || s.failure.Load() == nil {
		return nil
	}
	return *s.failure.Load()
}

func (s *store) close() {
	if s == nil {
		return
	}
	for _, file := range s.files {
		_ = file.Close() // it was only read
	}
	s.files = nil
}

// mostOpen is far below any limit on open files: a run may have thousands of shards.
const mostOpen = 8

// keep takes over a log's file.
func (s *store) keep(file *os.File, info fs.FileInfo) io.ReaderAt {
	if len(s.files) < mostOpen {
		s.files = append(s.files, file)
		return file
	}
	_ = file.Close() // it was only read
	return closedLog{file.Name(), info}
}

// A closedLog is opened for each read.
type closedLog struct {
	path string
	info fs.FileInfo
}

func (l closedLog) ReadAt(p []byte, offset int64) (int, error) {
	file, err := os.Open(l.path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	if now, err := file.Stat(); err != nil || !os.SameFile(l.info, now) {
		return 0, errors.New("it has been replaced")
	}
	return file.ReadAt(p, offset)
}

// A storedLog is records in plain UTF-8: in a file, or in a [spool].
type storedLog struct {
	io.ReaderAt
	name    string
	store   *store
	chooser *chooser // nil if the pipeline has chosen
}

// A spool keeps in memory what cannot be read twice. It grows without copying.
type spool struct {
	store  *store
	blocks [][]byte
}

const spoolBlock = 1 << 20

func (s *spool) Write(p []byte) (int, error) {
	if err := s.store.hold(int64(len(p))); err != nil {
		return 0, err
	}
	for rest := p; len(rest) > 0; {
		if len(s.blocks) == 0 || len(s.blocks[len(s.blocks)-1]) == spoolBlock {
			s.blocks = append(s.blocks, make([]byte, 0, min(len(s.blocks), 1)*spoolBlock)) // most never fill the first
		}
		last := &s.blocks[len(s.blocks)-1]
		n := min(len(rest), spoolBlock-len(*last))
		*last, rest = append(*last, rest[:n]...), rest[n:]
	}
	return len(p), nil
}

func (s *spool) ReadAt(p []byte, offset int64) (n int, err error) {
	for n < len(p) {
		block, within := (offset+int64(n))/spoolBlock, (offset+int64(n))%spoolBlock
		if block >= int64(len(s.blocks)) || within >= int64(len(s.blocks[block])) {
			return n, io.EOF
		}
		n += copy(p[n:], s.blocks[block][within:])
	}
	return n, nil
}

// Most passes have no use for the params, which a sweep's job has in its name.
var inFull, inOutline = record.Decoder{}, record.Decoder{SkipParams: true}

// results yields each entry's index and result.
func (l list) results(d record.Decoder) iter.Seq2[int, *record.Result] {
	return func(yield func(int, *record.Result) bool) {
		read := func(batch []stub) []*record.Result {
			entries := make([]entry, len(batch))
			for i, s := range batch {
				entries[i] = l.catalogue.entry(s)
			}
			return readBatch(entries, d)
		}
		i := 0
		for batch := range inParallel(slices.Chunk(l.stubs, batchSize), read) {
			for _, r := range batch {
				if !yield(i, r) {
					return
				}
				i++
			}
		}
	}
}

func (e entry) result() *record.Result { return readBatch([]entry{e}, inFull)[0] }

var spareBuffers = sync.Pool{New: func() any { return new([]byte) }}

// readBatch takes in one read the entries that lie close together, as most do.
func readBatch(entries []entry, d record.Decoder) []*record.Result {
	results := make([]*record.Result, 0, len(entries))
	buffer := spareBuffers.Get().(*[]byte)
	defer spareBuffers.Put(buffer)
	for len(entries) > 0 {
		n, from, to := neighbours(entries)
		*buffer = slices.Grow((*buffer)[:0], int(to-from))[:to-from]
		_, err := entries[0].log.ReadAt(*buffer, from)
		for _, e := range entries[:n] {
			results = append(results, e.decode(d, (*buffer)[e.offset-from:][:e.length], err))
		}
		entries = entries[n:]
	}
	return results
}

// neighbours counts the first entries that lie in one stretch of a log, with little else.
func neighbours(entries []entry) (n int, from, to int64) {
	const slack = 4 << 10 // for each: about what one more system call costs
	from, to = entries[0].offset, entries[0].offset
	var wanted int64
	for _, e := range entries {
		wanted += int64(e.length) + slack
		low, high := min(from, e.offset), max(to, e.offset+int64(e.length))
		if e.log != entries[0].log || high-low > wanted {
			break
		}
		n, from, to = n+1, low, high
	}
	return n, from, to
}

// decode gives a failed result, and fails the whole report, if the record is no longer there.
func (e entry) decode(d record.Decoder, line []byte, err error) *record.Result {
	var logged record.Entry
	if err == nil {
		logged, err = d.Decode(line)
	}
	r := logged.Result
	if err != nil || r == nil || !e.names(r) {
		failure := fmt.Errorf("%s has changed, or cannot be read again", e.log.name)
		e.log.store.failure.CompareAndSwap(nil, &failure)
		return &record.Result{Source: record.Source{Path: e.path, Job: e.job(), Owner: e.owner}, Status: record.Failed, Error: failure.Error()}
	}
	if e.log.chooser != nil {
		e.log.chooser.expect(r)
	}
	if e.escaped {
		r.Path, r.Job = e.path, e.job()
	}
	r.Owner = e.owner
	return r
}

// names reports whether r is the entry's job.
func (e entry) names(r *record.Result) bool {
	return e.escaped || len(r.Job) == len(e.file)+len(e.swept) && r.Job[:len(e.file)] == e.file && r.Job[len(e.file):] == e.swept
}
