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

	"github.com/puzzlebatch/batch/pipeline/internal/identity"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A Log is records in plain UTF-8, in a file or in memory.
type Log struct {
	Name string
	// Amend, if set, changes each result that a [Store] reads again. It must be safe for concurrent use.
	Amend func(*record.Result)

	data   io.ReaderAt
	size   int64
	number int32 // in its store
}

// batchSize is how many results are read again at a time.
const batchSize = 512

// Scan visits every record.
func (l *Log) Scan(ctx context.Context, d record.Decoder, visit func(record.Entry)) (record.Tail, error) {
	return d.Read(ctx, io.NewSectionReader(l.data, 0, l.size), visit)
}

// SpanOf says where to read a scanned record again.
func (l *Log) SpanOf(e record.Entry) identity.Span {
	return identity.Span{Log: l.number, Offset: e.Offset, Length: int32(e.Length)}
}

// LikelyRecords sizes a list, which would take twice the memory if it grew.
func (l *Log) LikelyRecords() int64 {
	const usualRecord, most = 480, 1 << 24
	return min(l.size/usualRecord, most)
}

func (l *Log) errChanged() error {
	return fmt.Errorf("%s has changed, or cannot be read again", l.Name)
}

var spareBuffers = sync.Pool{New: func() any { return new([]byte) }}

// readAgain has nil for a span that no longer holds a result.
func readAgain(logs []*Log, spans []identity.Span, d record.Decoder) []*record.Result {
	results := make([]*record.Result, 0, len(spans))
	buffer := spareBuffers.Get().(*[]byte)
	defer spareBuffers.Put(buffer)
	for len(spans) > 0 {
		n, from, to := neighbours(spans)
		*buffer = slices.Grow((*buffer)[:0], int(to-from))[:to-from]
		_, readErr := logs[spans[0].Log].data.ReadAt(*buffer, from)
		for _, s := range spans[:n] {
			logged, err := d.Decode((*buffer)[s.Offset-from:][:s.Length])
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
func neighbours(spans []identity.Span) (n int, from, to int64) {
	const slack = 4 << 10 // for each span: about what one more system call costs
	from, to = spans[0].Offset, spans[0].Offset
	var wanted int64
	for _, s := range spans {
		wanted += int64(s.Length) + slack
		low, high := min(from, s.Offset), max(to, s.Offset+int64(s.Length))
		if s.Log != spans[0].Log || high-low > wanted {
			break
		}
		n, from, to = n+1, low, high
	}
	return n, from, to
}
