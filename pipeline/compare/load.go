package compare

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/internal/budget"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A loader makes the first pass over the results of a comparison and of its baseline.
type loader struct {
	*store
	noExamples bool
	progress   func(record.Progress)
}

func (l *loader) load(ctx context.Context, cfg pipeline.Config) (*collection, error) {
	chooser, err := newChooser(cfg)
	if err != nil {
		return nil, err
	}
	c := &collection{entries: list{catalogue: &l.catalogue}}
	var sources []*source
	var others []string
	for _, path := range cfg.Paths {
		s, err := l.tryLog(ctx, c, &storedLog{name: path, store: l.store, chooser: chooser}, cmp.Or[io.Reader](cfg.Stdin, os.Stdin))
		switch {
		case err != nil:
			return nil, cmp.Or(context.Cause(ctx), fmt.Errorf("%s: %w", path, err))
		case s == nil:
			others = append(others, path)
		default:
			s.entries.delete(func(e entry) bool { return e.unwanted })
			s.checks = slices.DeleteFunc(s.checks, func(e checkEntry) bool { return !chooser.applyToCheck(e.Check) })
			c.dirs = append(c.dirs, filepath.Dir(path))
			sources = append(sources, s)
		}
	}
	c.hints = chooser.hints()
	if len(others) == 0 {
		c.hints = append(c.hints, idleSettings(cfg)...)
		c.warnings = append(c.warnings, chooser.warnings()...)
	} else {
		cfg.Paths = others
		solved, summary, err := l.solve(ctx, c, cfg)
		if err != nil {
			return nil, err
		}
		c.warnings = append(c.warnings, summary.Warnings...)
		// What had an effect on the logs has had one.
		c.hints = slices.DeleteFunc(summary.Hints, func(hint string) bool { return len(sources) > 0 && !slices.Contains(c.hints, hint) })
		sources = append(sources, solved)
	}
	c.gather(sources)
	if l.noExamples {
		c.dropExamples()
	}
	c.arrange()
	return c, nil
}

// solve writes a log in memory, so that inputs are compared exactly as their log would be.
func (l *loader) solve(ctx context.Context, c *collection, cfg pipeline.Config) (*source, record.Summary, error) {
	kept := &spool{store: l.store}
	out := record.NewJSON(kept, record.Style{})
	if l.progress != nil {
		cfg.ProgressEvery = record.MeterInterval
		out = progressShown{out, l.progress}
	}
	summary, err := pipeline.Write(ctx, cfg, out)
	if err != nil {
		return nil, summary, err
	}
	s := newSource("the inputs", &storedLog{ReaderAt: kept, name: "the inputs", store: l.store})
	return s, summary, l.read(ctx, c, s)
}

type progressShown struct {
	record.Writer
	show func(record.Progress)
}

func (w progressShown) Progress(p record.Progress) { w.show(p) }

// tryLog reads a path if it is a log, and is nil if not. A pipe can be read only once, so it must be one.
func (l *loader) tryLog(ctx context.Context, c *collection, named *storedLog, stdin io.Reader) (*source, error) {
	s := newSource(named.name, named)
	stream, mustBe := stdin, true
	if named.name != inputs.Stdin {
		file, regular := inputs.OpenStream(named.name)
		if file == nil {
			return nil, nil // the pipeline will say why
		}
		if info := infoIfLargeLog(file); regular && info != nil {
			named.ReaderAt = l.keep(file, info)
			s.entries.stubs = make([]stub, 0, budget.RecordsIn(info.Size()))
			return s, l.read(ctx, c, s)
		}
		defer file.Close()
		stream = file
		mustBe = !regular || strings.HasSuffix(strings.TrimSuffix(named.name, ".gz"), ".jsonl")
	}
	in, err := openLog(ctx, stream, mustBe)
	if in == nil {
		return nil, err
	}
	kept := &spool{store: l.store}
	if _, err := in.WriteTo(kept); err != nil {
		return nil, err
	}
	named.ReaderAt = kept
	return s, l.read(ctx, c, s)
}

// infoIfLargeLog is nil unless a file is a large log just as it was written.
func infoIfLargeLog(file *os.File) fs.FileInfo {
	info, err := file.Stat()
	if err != nil || info.Size() < 256<<10 {
		return nil
	}
	head := make([]byte, len(record.Opening))
	if _, err := file.ReadAt(head, 0); err != nil || string(head) != record.Opening {
		return nil
	}
	return info
}

// openLog undoes compression and encoding. It is nil for what is no log.
func openLog(ctx context.Context, stream io.Reader, mustBe bool) (*bufio.Reader, error) {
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
	switch {
	case mustBe || bytes.HasPrefix(head, []byte("{")) && bytes.Contains(head, []byte(`"event"`)):
		return in, nil
	case bytes.HasPrefix(head, []byte(record.CSVOpening)):
		return nil, errors.New("results in CSV cannot be read back; write the log in JSON")
	}
	return nil, nil
}

func (l *loader) read(ctx context.Context, c *collection, s *source) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var tooMuch error
	tail, err := inOutline.Read(ctx, io.NewSectionReader(s.log, 0, math.MaxInt64), func(e record.Entry) {
		if tooMuch == nil {
			tooMuch = l.hold(l.take(s, e))
		}
		if tooMuch != nil {
			stop(tooMuch)
		}
	})
	if tail.Torn {
		c.warnings = append(c.warnings, fmt.Sprintf("The last line of %s is torn, and was passed over.", s.name))
	}
	return cmp.Or(tooMuch, err)
}

// take returns about how much more memory is held.
func (l *loader) take(s *source, e record.Entry) int64 {
	const checkBytes = 1400
	switch {
	case e.Start != nil:
		s.begin(*e.Start)
	case e.Summary != nil:
		s.current().summary = *e.Summary
	case e.Result != nil:
		if n := len(s.entries.stubs); n%4096 == 0 && l.progress != nil {
			l.progress(record.Progress{Doing: fmt.Sprintf("reading %s: %s results", s.name, comma(n))})
		}
		return s.put(e)
	case e.Check != nil && e.Check.Shrunk == "" && s.putCheck(e.Check):
		return checkBytes + 2*int64(e.Length)
	}
	return 0
}
