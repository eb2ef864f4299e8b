package compare

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// A collection is the results of several sources, each input once.
type collection struct {
	entries    list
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
		for _, e := range s.entries.all() {
			if e.root == nil {
				o := e.latest()
				e.root = rootOf(o, cmp.Or(teamOf[o.run], teamOf[lastOf[s]]), roots)
			}
		}
		if c.entries.stubs == nil {
			c.entries = s.entries // not a copy: they are most of the memory
		} else {
			c.entries.stubs = append(c.entries.stubs, s.entries.stubs...)
		}
		s.entries = list{}
	}
	if len(sources) > 1 || len(sources) == 1 && sources[0].hasSeveralPlaces() {
		c.dropRepeats(teamOf)
	}
	c.entries.delete(func(e entry) bool { return e.skipped })
}

// rootOf gives the shards of a team one root, wherever each had the tree.
func rootOf(o *origin, t *team, roots map[string]*root) *root {
	key := strings.TrimSuffix(o.place, "/"+o.file)
	if o.run.Root == "" && o.run.Dir == "" && o.path == o.file {
		key = "." // its location has the owner instead
	}
	if roots[key] == nil {
		roots[key] = &root{path: key, name: path.Base(key)}
	}
	if t == nil || o.run.Beside {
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
	// Two locations with one hash are merely looked at more closely.
	repeated := make(map[uint64]int32, len(c.entries.stubs))
	for _, e := range c.entries.all() {
		repeated[hashName(e.place, e.swept)]++
	}
	for i, e := range c.entries.all() {
		// "a/x" may have been found both from a and from the directory above.
		given := path.Clean(filepath.ToSlash(e.path))
		if key := hashName(given, e.swept); given != e.place && repeated[key] > 0 {
			moved := *e.origin
			moved.place = given
			c.entries.stubs[i].originAt = c.entries.catalogue.addOrigin(&moved)
			repeated[key]++
		}
	}
	seen := map[identity]int{}
	disputed := map[identity]int{} // how many results stand for one version of an input
	kept := c.entries.stubs[:0]
	for _, e := range c.entries.all() {
		if repeated[hashName(e.place, e.swept)] == 1 {
			kept = append(kept, e.stub)
			continue
		}
		r := e.result()
		ids := []identity{{location: e.location(), version: r.Fingerprint, answer: answerOf(r)}}
		if t := teamOf[e.run]; t != nil {
			ids = append(ids, identity{team: t, location: e.location()})
		}
		at := len(kept)
		for _, id := range ids {
			if earlier, ok := seen[id]; ok {
				at = earlier
			}
		}
		if at == len(kept) {
			kept = append(kept, e.stub)
			disputed[identity{location: e.location(), version: r.Fingerprint}]++
		}
		kept[at] = e.stub
		for _, id := range ids {
			seen[id] = at
		}
	}
	c.entries.stubs = kept
	maps.DeleteFunc(disputed, func(_ identity, results int) bool { return results == 1 })
	if len(disputed) > 0 {
		c.warnings = append(c.warnings, fmt.Sprintf("The logs disagree on %s of their jobs, and each result is counted. To see what changed, give the older log with --baseline.", comma(len(disputed))))
	}
}

func (c *collection) dropExamples() {
	all := len(c.entries.stubs)
	c.entries.delete(func(e entry) bool { return e.example })
	c.examples = all - len(c.entries.stubs)
}

// arrange puts the entries in the report's order.
func (c *collection) arrange() {
	// A log is nearly in order already, which the stable sort is quick with.
	slices.SortStableFunc(c.entries.stubs, func(x, y stub) int {
		a, b := c.entries.catalogue.entry(x), c.entries.catalogue.entry(y)
		if a.file != b.file {
			return compareNaturally(a.file, b.file)
		}
		if order := compareNaturally(a.swept, b.swept); order != 0 {
			return order
		}
		return cmp.Compare(a.place, b.place)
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
