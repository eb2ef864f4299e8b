// Package runlog writes logs, finds their records again, and decides which of them are about the same input.
//
// A job's name tells it from others only within one tree of inputs, and a tree may be moved,
// copied, mounted elsewhere or entered at another level. No other package knows of that.
//
//	file.go    the log that a run writes
//	index.go   the jobs that a resumed run need not do again
//	resume.go  a resumed run against the run before
//	latest.go  the records of one log against each other: the latest wins
//	checks.go  what a check takes from a log
//	stored.go  a log that is read again and again, and store.go for several
//	join.go    several logs against each other
//	pair.go    results against a baseline
package runlog

import (
	"fmt"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// A Tree is a root of inputs.
type Tree struct{ Path, Name string }

// A File is an input file as one run saw it. All the jobs of a sweep share theirs.
type File struct {
	Path, Owner string
	Name        string // of its jobs, up to a sweep's parameters
	Location    string // the same whichever part of the tree a run was given
	Tree        *Tree  // set by [Join]
	Excluded    bool   // by a comparison's own filters
	Example     bool   // far smaller than a real input

	run  *Run
	next *File // of a sweep that a later run of the log went on with
}

// Dir is where the run that saw the file was started, if its log says.
func (f *File) Dir() string { return f.run.Dir }

// A Job is a file, or one job of its sweep. The rest of its result stays in the log.
type Job struct {
	File      *File
	Swept     string // such as "#seed=7"
	Record    Span
	Withdrawn bool // the record says that the input is gone
}

// A Span is the bytes of one record, in one of several logs.
type Span struct {
	Log, Length int32
	Offset      int64
}

// A Reader fetches a job's result, which is slow.
type Reader func(Job) *record.Result

// Name is the job's name in its record.
func (j Job) Name() string { return j.File.Name + j.Swept }

func (j Job) location() string { return j.File.Location + j.Swept }

// A jobKey is a hash of a name or a location: too long to collide, yet small, and nothing for the collector to follow.
type jobKey [12]byte

func keyOf(file, swept string) jobKey {
	hash := xxh3.HashString128Seed(swept, xxh3.HashString(file)).Bytes()
	return jobKey(hash[:])
}

func (j Job) nameKey() jobKey     { return keyOf(j.File.Name, j.Swept) }
func (j Job) locationKey() jobKey { return keyOf(j.File.Location, j.Swept) }

// Answer is all of a result that counts when two results of one input are compared.
func Answer(r *record.Result) string {
	if r.Status != record.OK {
		return string(r.Status)
	}
	var pieces []string
	if r.Part1 != nil {
		pieces = append(pieces, r.Part1.String()+" / "+r.Part2.String())
	}
	if headline := r.Headline(); headline != "" {
		pieces = append(pieces, headline)
	}
	if r.State != (record.Hash{}) {
		pieces = append(pieces, "state "+r.State.String())
	}
	if r.Soups > 0 {
		pieces = append(pieces, "census "+record.HashOf(fmt.Append(nil, r.Census, r.Longest, r.Unsettled)).String())
	}
	return strings.Join(pieces, ", ")
}
