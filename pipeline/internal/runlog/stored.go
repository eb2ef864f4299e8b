package runlog

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/inputs/text"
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

// Scan visits every record.
func (l *Log) Scan(ctx context.Context, d record.Decoder, visit func(record.Entry)) (record.Tail, error) {
	return d.Read(ctx, io.NewSectionReader(l.data, 0, l.size), visit)
}

// SpanOf says where to read a scanned record again.
func (l *Log) SpanOf(e record.Entry) Span {
	return Span{Log: l.number, Offset: e.Offset, Length: int32(e.Length)}
}

// LikelyRecords sizes a list, which would take twice the memory if it grew.
func (l *Log) LikelyRecords() int64 {
	const usualRecord, most = 480, 1 << 24
	return min(l.size/usualRecord, most)
}

// Open returns nil if the path is no log. A pipe can be read only once, so it must be a log.
func (s *Store) Open(ctx context.Context, path string, stdin io.Reader) (*Log, error) {
	stream, mustBe := stdin, true
	if path != inputs.Stdin {
		file, regular := inputs.OpenStream(path)
		if file == nil {
			return nil, nil // the pipeline will say why
		}
		if info := infoIfLargeLog(file); regular && info != nil {
			return s.add(path, s.keep(file, info), info.Size()), nil
		}
		defer file.Close()
		stream = file
		mustBe = !regular || strings.HasSuffix(strings.TrimSuffix(path, ".gz"), ".jsonl")
	}
	in, err := decodeLog(ctx, stream, mustBe)
	if in == nil {
		return nil, err
	}
	return s.Spool(path, func(w io.Writer) error {
		_, err := in.WriteTo(w)
		return err
	})
}

// Spool keeps in memory the log that write writes.
func (s *Store) Spool(name string, write func(io.Writer) error) (*Log, error) {
	kept := &spool{hold: s.Hold}
	if err := write(kept); err != nil {
		return nil, err
	}
	return s.add(name, kept, kept.size), nil
}

func (s *Store) add(name string, data io.ReaderAt, size int64) *Log {
	log := &Log{Name: name, data: data, size: size, number: int32(len(s.logs))}
	s.logs = append(s.logs, log)
	return log
}

// infoIfLargeLog is nil unless a file is a large log just as it was written.
func infoIfLargeLog(file *os.File) fs.FileInfo {
	info, err := file.Stat()
	if err != nil || info.Size() < 256<<10 || !opensLikeLog(file) {
		return nil
	}
	return info
}

// decodeLog undoes compression and encoding. It is nil for what is no log.
func decodeLog(ctx context.Context, stream io.Reader, mustBe bool) (*bufio.Reader, error) {
	decoded, err := inputs.Stream(inputs.Interruptible(ctx, stream))
	if err != nil {
		if mustBe {
			return nil, err
		}
		return nil, nil
	}
	in := bufio.NewReader(decoded)
	head, _ := in.Peek(1024) // an error comes again when the log is read
	head = text.TrimLeft(head)
	isEdited := bytes.HasPrefix(head, []byte("{")) && bytes.Contains(head, []byte(`"event"`)) // as by jq
	if mustBe || isEdited || record.FormatOf(head) != record.NoRecords {                      // decoding a table will say that only JSON can be read
		return in, nil
	}
	return nil, nil
}

// mostOpen is far below any limit on open files: a run may have thousands of shards.
const mostOpen = 8

// keep takes over a log's file.
func (s *Store) keep(file *os.File, info fs.FileInfo) io.ReaderAt {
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

// A spool keeps in memory what cannot be read twice. Unlike a buffer, it grows without copying.
type spool struct {
	hold   func(bytes int64) error
	chunks [][]byte
	starts []int64
	size   int64
}

func (s *spool) Write(p []byte) (int, error) {
	if err := s.hold(int64(len(p))); err != nil {
		return 0, err
	}
	s.chunks, s.starts = append(s.chunks, bytes.Clone(p)), append(s.starts, s.size)
	s.size += int64(len(p))
	return len(p), nil
}

func (s *spool) ReadAt(p []byte, offset int64) (n int, err error) {
	for n < len(p) {
		at := offset + int64(n)
		if at >= s.size {
			return n, io.EOF
		}
		next, _ := slices.BinarySearch(s.starts, at+1)
		n += copy(p[n:], s.chunks[next-1][at-s.starts[next-1]:])
	}
	return n, nil
}
