package compare

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/internal/budget"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A loader reads the results of a comparison and of its baseline, within one limit on memory.
type loader struct {
	limit, held int64
	noExamples  bool
	progress    func(record.Progress)
}

// hold goes by what a result was measured to take by the time that the report is written.
func (l *loader) hold(r *record.Result) error {
	const fixed = 1400
	l.held += fixed + 2*int64(len(r.Path)+len(r.Job)) + 64*int64(len(r.Params)+len(r.Figures))
	for _, p := range r.Parts() {
		if p != nil {
			l.held += 16 * int64(len(p.Matches))
		}
	}
	if l.limit > 0 && l.held > l.limit {
		return budget.PastMemory("the comparison", l.held, l.limit)
	}
	return nil
}

func (l *loader) load(ctx context.Context, cfg pipeline.Config) (*collection, error) {
	c := new(collection)
	l.progress = cfg.OnProgress
	var sources []*source
	var others []string
	for _, path := range cfg.Paths {
		s, err := l.tryLog(ctx, c, path, cmp.Or[io.Reader](cfg.Stdin, os.Stdin))
		switch {
		case err != nil:
			return nil, cmp.Or(context.Cause(ctx), fmt.Errorf("%s: %w", path, err))
		case s == nil:
			others = append(others, path)
		default:
			sources = append(sources, s)
		}
	}
	chooser, err := newChooser(cfg)
	if err != nil {
		return nil, err
	}
	for _, s := range sources {
		s.entries = slices.DeleteFunc(s.entries, func(e entry) bool { return !chooser.apply(e.Result) })
		s.checks = slices.DeleteFunc(s.checks, func(e checkEntry) bool { return !chooser.applyToCheck(e.Check) })
	}
	c.hints = chooser.hints()
	if len(others) == 0 {
		c.hints = append(c.hints, idleSettings(cfg)...)
		c.warnings = append(c.warnings, chooser.warnings()...)
	} else {
		cfg.Paths = others
		if l.progress != nil {
			cfg.ProgressEvery = record.MeterInterval
		}
		solved := &collector{loader: l, source: newSource("the inputs")}
		summary, err := pipeline.Write(ctx, cfg, solved)
		if err != nil {
			return nil, err
		}
		c.warnings = append(c.warnings, summary.Warnings...)
		// What had an effect on the logs has had one.
		c.hints = slices.DeleteFunc(summary.Hints, func(hint string) bool { return len(sources) > 0 && !slices.Contains(c.hints, hint) })
		solved.source.current().Time = time.Now().UTC().Format(time.RFC3339)
		sources = append(sources, solved.source)
	}
	c.gather(sources)
	if l.noExamples {
		c.dropExamples()
	}
	c.arrange()
	return c, nil
}

func newSource(name string) *source {
	return &source{name: name, byJob: map[string]int{}, byLocation: map[string]int{}, checkAt: map[checkKey]int{}}
}

// A collector is the [record.Writer] for inputs that are solved here and now.
type collector struct {
	loader *loader
	source *source
	err    error
}

func (c *collector) Start(s record.Start)     { c.source.begin(s) }
func (c *collector) Summary(s record.Summary) { c.source.current().summary = s }
func (c *collector) Err() error               { return c.err }
func (c *collector) Flush() error             { return c.err }

func (c *collector) Progress(p record.Progress) {
	if c.loader.progress != nil {
		c.loader.progress(p)
	}
}

func (c *collector) Check(check *record.Check) {
	if c.err == nil && check.Shrunk == "" && c.source.putCheck(check) {
		c.loader.held += 2 * int64(len(check.Stdout)+len(check.Stderr))
		c.err = c.loader.hold(&record.Result{Source: check.Source})
	}
}

func (c *collector) Result(r *record.Result) {
	if c.err == nil && c.source.put(r) {
		c.err = c.loader.hold(r)
	}
}

// tryLog reads path if it is a log, and is nil if not. A pipe can be read only once, so it must be one.
func (l *loader) tryLog(ctx context.Context, c *collection, path string, stdin io.Reader) (*source, error) {
	stream, mustBe := stdin, true
	if path != inputs.Stdin {
		file, regular := inputs.OpenStream(path)
		if file == nil {
			return nil, nil // the pipeline will say why
		}
		defer file.Close()
		stream = file
		mustBe = !regular || strings.HasSuffix(strings.TrimSuffix(path, ".gz"), ".jsonl")
	}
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
		return l.readLog(ctx, c, path, in)
	case bytes.HasPrefix(head, []byte(record.CSVOpening)):
		return nil, errors.New("results in CSV cannot be read back; write the log in JSON")
	}
	return nil, nil
}

func (l *loader) readLog(ctx context.Context, c *collection, path string, in io.Reader) (*source, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	log := &collector{loader: l, source: newSource(path)}
	tail, err := record.Read(ctx, in, func(e record.Entry) {
		switch {
		case e.Start != nil:
			log.Start(*e.Start)
		case e.Summary != nil:
			log.Summary(*e.Summary)
		case e.Result != nil:
			log.Result(e.Result)
			if n := len(log.source.entries); n%4096 == 0 {
				log.Progress(record.Progress{Doing: fmt.Sprintf("reading %s: %s results", path, comma(n))})
			}
		case e.Check != nil:
			log.Check(e.Check)
		}
		if log.err != nil {
			stop(log.err)
		}
	})
	if tail.Torn {
		c.warnings = append(c.warnings, fmt.Sprintf("The last line of %s is torn, and was passed over.", path))
	}
	c.dirs = append(c.dirs, filepath.Dir(path))
	return log.source, cmp.Or(log.err, err)
}
