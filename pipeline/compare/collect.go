package compare

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/puzzlebatch/batch/pipeline/internal/escape"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A root is a tree of inputs. Jobs' names mean something only within one.
type root struct{ name string }

// An entry is a result with the place of its input.
type entry struct {
	*record.Result
	run      *run
	root     *root
	location string // the same for one input, whichever part of its tree a run was given
}

func newEntry(r *record.Result, of *run) entry {
	e := entry{Result: r, run: of, location: of.locate(r.Path) + r.Swept()}
	if e.location == r.Job || of.Root != "" {
		// The path does not tell this tree from another. In a log that names no root, the owner may.
		e.location = cmp.Or(of.Root, r.Owner) + "/" + r.Job
	}
	return e
}

func givenPath(r *record.Result) string { return path.Clean(filepath.ToSlash(r.Path)) + r.Swept() }

// rootPath is the location less the job.
func (e entry) rootPath() string { return strings.TrimSuffix(e.location, "/"+e.Job) }

// A source is one log, or the inputs that were solved for the comparison.
type source struct {
	name    string
	runs    []*run
	entries []entry

	byJob, byLocation map[string]int

	checks  []checkEntry
	checkAt map[checkKey]int
}

func (s *source) begin(start record.Start) {
	r := newRun(start)
	// Logs that have been joined into one file are not one run that was resumed.
	r.Beside = r.Beside || len(s.runs) > 0 && r.Dir != "" && !r.Resumes
	s.runs = append(s.runs, r)
}

func (s *source) current() *run {
	if len(s.runs) == 0 {
		s.begin(record.Start{})
	}
	return s.runs[len(s.runs)-1]
}

// put lets the later of two records for one input stand, and reports whether the input is new.
func (s *source) put(r *record.Result) (added bool) {
	e := newEntry(r, s.current())
	at, known := s.byLocation[e.location]
	if !known && !e.run.Beside && len(s.runs) > 1 {
		at, known = s.byJob[r.Job] // the tree has moved
		known = known && s.entries[at].run != e.run && s.entries[at].run.place() != e.run.place()
	}
	if known {
		delete(s.byLocation, s.entries[at].location)
	} else {
		at = len(s.entries)
		s.entries = append(s.entries, entry{})
	}
	s.entries[at] = e
	s.byJob[r.Job], s.byLocation[e.location] = at, at
	return !known
}

// A collection is the results of several sources, each input once.
type collection struct {
	entries    []entry
	checks     []checkEntry
	warnings   []string
	hints      []string
	incomplete bool
	dirs       []string
	runs       []*run // those that stand
	examples   int    // that were left out
}

func (c *collection) warnIncomplete(warnings ...string) {
	for _, warning := range warnings {
		if !slices.Contains(c.warnings, warning) {
			c.warnings = append(c.warnings, warning)
		}
	}
	c.incomplete = c.incomplete || len(warnings) > 0
}

// gather joins the sources, and says what is missing.
func (c *collection) gather(sources []*source) {
	var shards []*run
	lastOf := map[*source]*run{}
	for _, s := range sources {
		last := s.current()
		s.byJob, s.byLocation = nil, nil
		if n := last.summary.LeftOver; n > 0 && !last.Beside && last.filters() == "" {
			c.warnings = append(c.warnings, fmt.Sprintf("%s still has the results of %d jobs that its last run no longer found.", s.name, n))
		}
		for _, r := range standing(s.runs) {
			c.runs = append(c.runs, r)
			switch {
			case r.Shard.Count > 1:
				shards = append(shards, r)
				lastOf[s] = r
			case r.summary.Complete:
			case r == last:
				c.warnIncomplete(fmt.Sprintf("The run in %s is incomplete: it was stopped, or is still going.", s.name))
			default:
				c.warnIncomplete(fmt.Sprintf("The run of %s in %s is incomplete: it was stopped, and resumed only for other inputs.", r.describe(), s.name))
			}
		}
	}
	teams, teamOf := formTeams(shards)
	for _, t := range teams {
		c.warnIncomplete(t.gapsAmong(teams)...)
	}

	c.checks = gatherChecks(sources)
	roots := map[string]*root{}
	for _, s := range sources {
		for _, e := range s.entries {
			t := cmp.Or(teamOf[e.run], teamOf[lastOf[s]])
			e.root = rootOf(e, t, roots)
			c.entries = append(c.entries, e)
		}
	}
	if len(sources) > 1 || len(sources) == 1 && len(sources[0].runs) > 1 {
		c.dropRepeats(teamOf)
	}
	c.entries = slices.DeleteFunc(c.entries, func(e entry) bool { return e.Status == record.Skipped })
}

// rootOf gives the shards of a team one root, wherever each had the tree.
func rootOf(e entry, t *team, roots map[string]*root) *root {
	key := e.rootPath()
	if e.run.Root == "" && e.run.Dir == "" && e.Path+e.Swept() == e.Job {
		key = "." // its location has the owner instead
	}
	if roots[key] == nil {
		roots[key] = &root{name: path.Base(key)}
	}
	if t == nil || e.run.Beside {
		return roots[key]
	}
	t.root = cmp.Or(t.root, roots[key])
	return t.root
}

// dropRepeats leaves one entry for an input that two sources have with the same
// result. If they are of one shard, the later stands whatever it says.
func (c *collection) dropRepeats(teamOf map[*run]*team) {
	type identity struct {
		team     *team
		location string
		version  record.Hash
		answer   string
	}
	seen := make(map[identity]int, len(c.entries))
	kept := c.entries[:0]
	repeated := map[string]int{}
	for _, e := range c.entries {
		repeated[e.location]++
	}
	for i, e := range c.entries {
		// "a/x" may have been found both from a and from the directory above.
		if given := givenPath(e.Result); given != e.location && repeated[given] > 0 {
			c.entries[i].location = given
			repeated[given]++
		}
	}
	for _, e := range c.entries {
		if repeated[e.location] == 1 {
			kept = append(kept, e)
			continue
		}
		ids := []identity{{location: e.location, version: e.Fingerprint, answer: answerOf(e.Result)}}
		if t := teamOf[e.run]; t != nil {
			ids = append(ids, identity{team: t, location: e.location})
		}
		at := len(kept)
		for _, id := range ids {
			if earlier, ok := seen[id]; ok {
				at = earlier
			}
		}
		if at == len(kept) {
			kept = append(kept, e)
		}
		kept[at] = e
		for _, id := range ids {
			seen[id] = at
		}
	}
	c.entries = kept
}

func (c *collection) dropExamples() {
	all := len(c.entries)
	c.entries = slices.DeleteFunc(c.entries, func(e entry) bool { return isExample(e.Result) })
	c.examples = all - len(c.entries)
}

// arrange puts the entries in the report's order.
func (c *collection) arrange() {
	for _, e := range c.entries {
		// The report's JSON could not tell such names apart.
		if !utf8.ValidString(e.Path) || !utf8.ValidString(e.Owner) {
			e.Path, e.Job, e.Owner = escape.Terminal(e.Path), escape.Terminal(e.Job), escape.Terminal(e.Owner)
		}
	}
	slices.SortFunc(c.entries, func(a, b entry) int {
		if order := compareNaturally(a.Job, b.Job); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(a.location, b.location), bytes.Compare(a.Digest[:], b.Digest[:]))
	})
}

// compareNaturally puts seed=9 before seed=10, and 0.35 before 0.6.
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
	if whole, isFraction := strings.CutSuffix(strings.TrimRight(a[:same], "0123456789"), "."); isFraction && whole != "" && digits(whole[len(whole)-1:]) > 0 {
		return strings.Compare(a[same:], b[same:])
	}
	inNumber := same > 0 && digits(a[same-1:]) > 0
	a, b = a[same:], b[same:]
	if m, n := digits(a), digits(b); m != n && (inNumber || min(m, n) > 0) {
		return cmp.Compare(m, n)
	}
	return strings.Compare(a, b)
}
