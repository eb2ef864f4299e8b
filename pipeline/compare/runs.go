package compare

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// A run is what one start record of a log opened.
type run struct {
	record.Start
	summary record.Summary // zero if there is none
	paths   []string       // in full, as far as they are known; sorted
	key     string
}

func newRun(start record.Start) *run {
	r := &run{Start: start}
	if r.Dir != "" {
		r.Root = "" // the full paths say more
	}
	for _, p := range r.Paths {
		r.paths = append(r.paths, r.locate(p))
	}
	slices.Sort(r.paths)
	r.paths = slices.Compact(r.paths)
	r.key = record.HashOf(fmt.Appendf(nil, "%q %q", r.Root, r.paths)).String()
	return r
}

// locate spells a path in full, if the run says where it was.
func (r *run) locate(given string) string {
	slashed := filepath.ToSlash(given)
	if path.IsAbs(slashed) || filepath.IsAbs(given) {
		return path.Clean(slashed)
	}
	return path.Join(filepath.ToSlash(r.Dir), slashed)
}

// placeOf is the same for one file, whichever part of its tree a run was given.
func (r *run) placeOf(file record.Source) string {
	place := r.locate(file.Path)
	if place == file.Job || r.Root != "" {
		// The path does not tell this tree from another. In a log that names no root, the owner may.
		return cmp.Or(r.Root, file.Owner) + "/" + file.Job
	}
	return place
}

// takesAllOf reports whether r's filters let through all that the other's do.
func (r *run) takesAllOf(other *run) bool {
	among := func(some, all []string) bool {
		return !slices.ContainsFunc(some, func(glob string) bool { return !slices.Contains(all, glob) })
	}
	included := len(r.Include) == 0 || len(other.Include) > 0 && among(other.Include, r.Include)
	return included && among(r.Exclude, other.Exclude) && (r.Only == "" || r.Only == other.Only)
}

// ofFirstRelease is true for a shard that can say neither what its inputs nor what its filters were.
func (r *run) ofFirstRelease() bool { return r.summary.Complete && r.summary.Inputs == "" }

// filters is equal for runs that leave out the same files.
func (r *run) filters() string {
	if len(r.Include)+len(r.Exclude) == 0 && r.Only == "" {
		return ""
	}
	return fmt.Sprintf("%q %q %q", slices.Sorted(slices.Values(r.Include)), slices.Sorted(slices.Values(r.Exclude)), r.Only)
}

// place is equal for runs that were given the same inputs by the same names.
func (r *run) place() string { return r.key }

// baseNames is what stays of the paths when a tree is moved or mounted elsewhere.
func (r *run) baseNames() (names []string) {
	for _, p := range r.paths {
		if p == "." {
			p = r.Root
		}
		names = append(names, path.Base(p))
	}
	return names
}

// covers reports whether r, if complete, has done every job of another run of its log.
func (r *run) covers(other *run, moved bool) bool {
	switch {
	case !r.summary.Complete, r.Shard.String() != other.Shard.String():
		return false
	case !r.takesAllOf(other):
		return false
	case r.holds(other):
		return true
	}
	// A tree may be renamed too. Had the earlier run been of a larger one, its results would be left over.
	renamed := len(r.Paths) == 1 && len(other.Paths) == 1 && r.summary.LeftOver == 0
	return moved && (renamed || slices.Equal(r.baseNames(), other.baseNames()))
}

// holds reports whether each of the other's paths is one of r's, or lies below one.
func (r *run) holds(other *run) bool {
	if r.Root != "" && other.Root != "" && r.Root != other.Root {
		return false
	}
	own := r.paths
	if (r.Dir == "") != (other.Dir == "") && slices.Equal(r.Paths, other.Paths) {
		return true
	}
	for _, p := range other.paths {
		for {
			if _, found := slices.BinarySearch(own, p); found {
				break
			}
			if p == path.Dir(p) || path.Base(p) == ".." {
				return false
			}
			p = path.Dir(p)
		}
	}
	return true
}

// standing drops the runs of one log that add nothing: those that a later run
// has done again, and complete ones that lie within an earlier.
func standing(runs []*run) (kept []*run) {
	for _, r := range runs {
		kept = slices.DeleteFunc(kept, func(earlier *run) bool {
			same := r.place() == earlier.place() && r.filters() == earlier.filters() && r.Shard == earlier.Shard
			return same || r.covers(earlier, !r.Beside)
		})
		within := func(earlier *run) bool { return earlier.covers(r, false) }
		if !r.summary.Complete || !slices.ContainsFunc(kept, within) {
			kept = append(kept, r)
		}
	}
	return kept
}

// A team is the shards of one run.
type team struct {
	first    *run
	census   string       // of its inputs; empty until one of its shards says
	complete map[int]bool // by the index of each shard that is there
	root     *root
}

// admits reports whether a shard is of this team. One that knows the tree by another name must fill a gap.
func (t *team) admits(r *run, byAnyName bool) bool {
	known := t.census != "" && r.summary.Inputs != ""
	alike := r.filters() == t.first.filters() || r.ofFirstRelease() || t.first.ofFirstRelease()
	_, taken := t.complete[r.Shard.Index]
	switch {
	case r.Shard.Count != t.first.Shard.Count, !alike, known && t.census != r.summary.Inputs:
		return false
	case r.place() == t.first.place():
		return true
	}
	return byAnyName && !taken && (known || slices.Equal(r.baseNames(), t.first.baseNames()))
}

func (t *team) join(r *run) {
	t.census = cmp.Or(t.census, r.summary.Inputs)
	t.complete[r.Shard.Index] = r.summary.Complete
}

// formTeams goes first by the paths, and then joins the teams that saw one tree in different places.
func formTeams(shards []*run) (teams []*team, teamOf map[*run]*team) {
	members := map[*team][]*run{}
	var byPlace []*team
	for _, r := range shards {
		i := slices.IndexFunc(byPlace, func(t *team) bool { return t.admits(r, false) })
		if i < 0 {
			i = len(byPlace)
			byPlace = append(byPlace, &team{first: r, complete: map[int]bool{}})
		}
		byPlace[i].join(r)
		members[byPlace[i]] = append(members[byPlace[i]], r)
	}
	teamOf = map[*run]*team{}
	for _, t := range byPlace {
		takesAll := func(host *team) bool {
			return !slices.ContainsFunc(members[t], func(r *run) bool { return !host.admits(r, true) })
		}
		host := t
		if i := slices.IndexFunc(teams, takesAll); i >= 0 {
			host = teams[i]
		} else {
			teams = append(teams, t)
		}
		for _, r := range members[t] {
			host.join(r)
			teamOf[r] = host
		}
	}
	return teams, teamOf
}

// gapsAmong names the team where there are others.
func (t *team) gapsAmong(teams []*team) []string {
	if len(teams) == 1 {
		return t.gaps("")
	}
	gaps := t.gaps(" of " + t.first.describe())
	twin := func(other *team) bool {
		return other != t && other.first.place() == t.first.place() && other.first.filters() == t.first.filters() && other.first.Shard.Count == t.first.Shard.Count
	}
	if len(gaps) > 0 && slices.ContainsFunc(teams, twin) {
		return []string{fmt.Sprintf("The shards of %s saw different inputs: resume them all.", t.first.describe())}
	}
	return gaps
}

// gaps says what a team lacks. of tells it from the others, if there are any.
func (t *team) gaps(of string) (gaps []string) {
	const mostNamed = 50
	count := t.first.Shard.Count
	for index := range count {
		shard := record.Shard{Index: index, Count: count}
		complete, present := t.complete[index]
		switch {
		case complete:
		case len(gaps) == mostNamed:
			return append(gaps, fmt.Sprintf("Further shards of %d%s are missing or incomplete.", count, of))
		case present:
			gaps = append(gaps, fmt.Sprintf("Shard %s%s is incomplete: it was stopped, or is still going.", shard, of))
		default:
			gaps = append(gaps, fmt.Sprintf("Shard %s%s is missing.", shard, of))
		}
	}
	return gaps
}

// describe names a run by what it was given, and where.
func (r *run) describe() string { return r.describeAs(r.Paths, cmp.Or(r.Root, r.Dir)) }

// describeGiven is for a page that is sent round, whose readers have no use for the sender's directories.
func (r *run) describeGiven() string {
	paths := slices.Clone(r.Paths)
	for i, p := range paths {
		if filepath.IsAbs(p) {
			paths[i] = filepath.Base(p)
		}
	}
	return r.describeAs(paths, r.Root)
}

func (r *run) describeAs(paths []string, dir string) string {
	const most = 3
	words := slices.Clone(paths[:min(len(paths), most)])
	if len(paths) > most {
		words = append(words, "…")
	}
	if dir != "" {
		words = append(words, "in", dir)
	}
	for _, glob := range r.Include {
		words = append(words, "--include", glob)
	}
	for _, glob := range r.Exclude {
		words = append(words, "--exclude", glob)
	}
	return strings.Join(words, " ")
}
