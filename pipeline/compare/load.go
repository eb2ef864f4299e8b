package compare

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/internal/escape"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A collection gathers results from logs and runs.
type collection struct {
	results    []*record.Result
	warnings   []string
	incomplete bool
	dirs       []string

	// The shards of a run are one log in several files, so a job counts once across them all.
	shardJobs map[string]int
	shards    map[record.Shard]bool // whether its last run was complete
}

func load(ctx context.Context, cfg pipeline.Config) (*collection, error) {
	c := &collection{results: []*record.Result{}, shardJobs: map[string]int{}, shards: map[record.Shard]bool{}}
	var others []string
	for _, path := range cfg.Paths {
		isLog, err := c.tryLog(ctx, path, cmp.Or[io.Reader](cfg.Stdin, os.Stdin))
		if err != nil {
			return nil, cmp.Or(context.Cause(ctx), fmt.Errorf("%s: %w", path, err))
		}
		if !isLog {
			others = append(others, path)
		}
	}
	cfg.Paths = others
	if len(others) > 0 {
		summary, err := pipeline.Run(ctx, cfg, func(r *record.Result) error {
			c.results = append(c.results, r)
			return nil
		})
		if err != nil {
			return nil, err
		}
		c.warnings = append(c.warnings, summary.Warnings...)
	}
	c.checkShards()
	c.results = slices.DeleteFunc(c.results, func(r *record.Result) bool { return r.Status == record.Skipped })
	for _, r := range c.results {
		// The report's JSON could not tell such names apart.
		if !utf8.ValidString(r.Path) || !utf8.ValidString(r.Owner) {
			r.Path, r.Job, r.Owner = escape.Terminal(r.Path), escape.Terminal(r.Job), escape.Terminal(r.Owner)
		}
	}
	slices.SortFunc(c.results, func(a, b *record.Result) int {
		if order := compareNaturally(a.Job, b.Job); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(a.Path, b.Path), bytes.Compare(a.Digest[:], b.Digest[:]))
	})
	return c, nil
}

// tryLog reads path if it is a log. A pipe can be read only once, so it must be one.
func (c *collection) tryLog(ctx context.Context, path string, stdin io.Reader) (isLog bool, err error) {
	source, mustBe := stdin, true
	if path != inputs.Stdin {
		file, regular := inputs.OpenStream(path)
		if file == nil {
			return false, nil // the pipeline will say why
		}
		defer file.Close()
		source, mustBe = file, !regular || strings.HasSuffix(strings.TrimSuffix(path, ".gz"), ".jsonl")
	}
	decoded, err := inputs.Stream(inputs.Interruptible(ctx, source))
	if err == nil {
		in := bufio.NewReader(decoded)
		head, _ := in.Peek(1024) // an error comes again when the log is read
		if mustBe || bytes.HasPrefix(text.TrimLeft(head), []byte("{")) && bytes.Contains(head, []byte(`"event"`)) {
			return true, c.readLog(ctx, path, in)
		}
		if bytes.HasPrefix(text.TrimLeft(head), []byte(record.CSVOpening)) {
			return true, errors.New("results in CSV cannot be read back; write the log in JSON")
		}
	}
	if mustBe {
		return true, err
	}
	return false, nil
}

func (c *collection) readLog(ctx context.Context, path string, in io.Reader) error {
	var shard record.Shard
	ownJobs, complete := map[string]int{}, false
	tail, err := record.Read(ctx, in, func(e record.Entry) {
		switch {
		case e.Start != nil:
			shard, complete = e.Start.Shard, false
			c.shards[shard] = false
		case e.Summary != nil:
			complete = e.Summary.Complete
			c.shards[shard] = complete
		case e.Result != nil && shard.Count > 1:
			c.put(c.shardJobs, e.Result)
		case e.Result != nil:
			c.put(ownJobs, e.Result)
		}
	})
	if tail.Torn {
		c.warnings = append(c.warnings, fmt.Sprintf("The last line of %s is torn, and was passed over.", path))
	}
	if shard.Count <= 1 && !complete {
		c.warnIncomplete("The run in %s is incomplete: it was stopped, or is still going.", path)
	}
	c.dirs = append(c.dirs, filepath.Dir(path))
	return err
}

// put lets the later of two records for one job stand.
func (c *collection) put(jobs map[string]int, r *record.Result) {
	if at, ok := jobs[r.Job]; ok {
		c.results[at] = r
		return
	}
	jobs[r.Job] = len(c.results)
	c.results = append(c.results, r)
}

func (c *collection) warnIncomplete(format string, args ...any) {
	c.warnings = append(c.warnings, fmt.Sprintf(format, args...))
	c.incomplete = true
}

func (c *collection) checkShards() {
	const mostNamed = 50
	counts := map[int]bool{}
	for shard := range c.shards {
		if shard.Count > 1 {
			counts[shard.Count] = true
		}
	}
	for _, count := range slices.Sorted(maps.Keys(counts)) {
		for index, named := 0, 0; index < count; index++ {
			shard := record.Shard{Index: index, Count: count}
			complete, present := c.shards[shard]
			if complete {
				continue
			}
			named++
			if named > mostNamed {
				c.warnIncomplete("Further shards of %d are missing or incomplete.", count)
				break
			}
			if present {
				c.warnIncomplete("Shard %s is incomplete: it was stopped, or is still going.", shard)
			} else {
				c.warnIncomplete("Shard %s is missing.", shard)
			}
		}
	}
}

// compareNaturally puts seed=9 before seed=10.
func compareNaturally(a, b string) int {
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	digits := func(s string) (n int) {
		for n < len(s) && '0' <= s[n] && s[n] <= '9' {
			n++
		}
		return n
	}
	inNumber := same > 0 && digits(a[same-1:]) > 0
	a, b = a[same:], b[same:]
	if m, n := digits(a), digits(b); m != n && (inNumber || min(m, n) > 0) {
		return cmp.Compare(m, n)
	}
	return strings.Compare(a, b)
}
