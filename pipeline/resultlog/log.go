// Package resultlog keeps a run's records in a file, so that the run can be
// resumed after any kind of end. The log is the only state.
package resultlog

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/internal/logstore"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A Mode says what to do with a log that exists already.
type Mode int

// The modes. In none is a file changed that this program did not write.
const (
	Create    Mode = iota // refuse it
	Overwrite             // start it anew
	Resume                // keep its records and add to them
)

// Errors that [Open] wraps.
var (
	ErrExists  = errors.New("exists already")
	ErrInUse   = errors.New("is in use by another run")
	ErrForeign = errors.New("is not a result log as batch writes it (uncompressed, in UTF-8), and was left as it is")
)

// syncInterval leaves a slow disk half of the promised second.
const syncInterval = 500 * time.Millisecond

// A Log is an open, locked result file that syncs itself to disk.
type Log struct {
	file  *os.File
	info  fs.FileInfo
	index *logstore.Index

	dirty   atomic.Bool
	syncErr atomic.Pointer[error]
	closing chan struct{}
	syncer  sync.WaitGroup
}

// Open opens the log at path. A device or a pipe is simply written to.
func Open(ctx context.Context, path string, mode Mode) (*Log, error) {
	open := func(path string) (*os.File, error) { return os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666) }
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		if mode == Resume {
			return nil, fmt.Errorf("%s is not a regular file, so it cannot be resumed", path)
		}
		open = openDevice
	}
	file, err := open(path)
	if err != nil {
		return nil, err
	}
	l := &Log{file: file, closing: make(chan struct{})}
	l.info, err = file.Stat()
	if err == nil && l.info.Mode().IsRegular() {
		err = l.takeOver(ctx, mode)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s %w", path, err), file.Close())
	}
	return l, nil
}

func (l *Log) takeOver(ctx context.Context, mode Mode) error {
	if err := lock(l.file); err != nil {
		return err
	}
	head := make([]byte, 256)
	n, err := l.file.ReadAt(head, 0)
	if err != nil && !errors.Is(err, io.EOF) {
		return fmt.Errorf("cannot be read: %w", err)
	}
	var keep int64
	head = head[:n]
	switch {
	case n == 0:
	case !ours(head, mode):
		return ErrForeign
	case mode == Create:
		return ErrExists
	case mode == Resume:
		l.index, keep, err = logstore.ReadIndex(ctx, l.file, l.info.Size())
		if err != nil {
			return fmt.Errorf("cannot be resumed: %w", err)
		}
	}
	err = l.file.Truncate(keep)
	if err == nil {
		_, err = l.file.Seek(keep, io.SeekStart)
	}
	if err != nil {
		return fmt.Errorf("cannot be written: %w", err)
	}
	syncDirectory(filepath.Dir(l.file.Name()))
	l.syncer.Go(l.keepSynced)
	return nil
}

// ours reports whether head begins like our output, even if that was cut off in its first line.
func ours(head []byte, mode Mode) bool {
	openings := []string{record.Opening}
	if mode != Resume {
		openings = append(openings, record.CSVOpening, record.TableOpening, record.AutomataOpening)
	}
	trimmed := text.TrimLeft(head)
	return slices.ContainsFunc(openings, func(opening string) bool { return bytes.HasPrefix(trimmed, []byte(opening)) }) ||
		bytes.HasPrefix([]byte(record.Opening), head)
}

// syncDirectory makes a new log's name as durable as its content, where the system can.
func syncDirectory(path string) {
	if dir, err := os.Open(path); err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
}

func (l *Log) keepSynced() {
	ticker := time.NewTicker(syncInterval)
	defer ticker.Stop()
	for open := true; open; {
		select {
		case <-ticker.C:
		case <-l.closing:
			open = false
		}
		if l.dirty.Swap(false) {
			if err := l.file.Sync(); err != nil {
				l.syncErr.Store(&err)
				return
			}
		}
	}
}

// Index is what a resumed log had done; nil if nothing.
func (l *Log) Index() *Index { return (*Index)(l.index) }

// Info identifies the log's file.
func (l *Log) Info() fs.FileInfo { return l.info }

// Write appends p. It also fails once a sync has: some file systems report a full disk only then.
func (l *Log) Write(p []byte) (int, error) {
	if err := l.syncErr.Load(); err != nil {
		return 0, *err
	}
	defer l.dirty.Store(true)
	return l.file.Write(p)
}

// Close syncs the log and releases it.
func (l *Log) Close() error {
	close(l.closing)
	l.syncer.Wait()
	err := l.file.Close()
	if failed := l.syncErr.Load(); failed != nil {
		return *failed
	}
	return err
}
