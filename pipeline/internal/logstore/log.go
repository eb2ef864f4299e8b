// Package logstore finds the results in logs again without keeping them in memory.
//
// A [Log] is scanned once, and a result is then read by its offset. An [Index] serves
// the run that resumes a log, and a [Store] serves a comparison of several.
package logstore

import (
	"context"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// A Log is records in plain UTF-8, in a file or in memory.
type Log struct {
	Name string
	data io.ReaderAt
	size int64
}

// A span is the bytes of one record.
type span struct {
	offset int64
	length int32
}

// batchSize is how many results are read again at a time.
const batchSize = 512

func (l *Log) scan(ctx context.Context, d record.Decoder, visit func(record.Entry)) (record.Tail, error) {
	return d.Read(ctx, io.NewSectionReader(l.data, 0, l.size), visit)
}

// likelyRecords sizes a list, which would take twice the memory if it grew.
func (l *Log) likelyRecords() int64 {
	const usualRecord, most = 480, 1 << 24
	return min(l.size/usualRecord, most)
}

func (l *Log) errChanged() error {
	return fmt.Errorf("%s has changed, or cannot be read again", l.Name)
}

var spareBuffers = sync.Pool{New: func() any { return new([]byte) }}

// results has nil for a span that no longer holds a result.
func (l *Log) results(d record.Decoder, spans []span) []*record.Result {
	results := make([]*record.Result, 0, len(spans))
	buffer := spareBuffers.Get().(*[]byte)
	defer spareBuffers.Put(buffer)
	for len(spans) > 0 {
		n, from, to := neighbours(spans)
		*buffer = slices.Grow((*buffer)[:0], int(to-from))[:to-from]
		_, readErr := l.data.ReadAt(*buffer, from)
		for _, s := range spans[:n] {
			logged, err := d.Decode((*buffer)[s.offset-from:][:s.length])
			if readErr != nil || err != nil {
				logged.Result = nil
			}
			results = append(results, logged.Result)
		}
		spans = spans[n:]
	}
	return results
}

// neighbours counts the first spans that lie close enough together for one read.
func neighbours(spans []span) (n int, from, to int64) {
	const slack = 4 << 10 // for each span: about what one more system call costs
	from, to = spans[0].offset, spans[0].offset
	var wanted int64
	for _, s := range spans {
		wanted += int64(s.length) + slack
		low, high := min(from, s.offset), max(to, s.offset+int64(s.length))
		if high-low > wanted {
			break
		}
		n, from, to = n+1, low, high
	}
	return n, from, to
}
