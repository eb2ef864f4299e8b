// Package identity decides whether two records are about the same input.
//
// A job's name tells it from others only within one tree of inputs, and a tree may be moved,
// copied, mounted elsewhere or entered at another level. No other package knows of that.
//
//	resume.go  a resumed run against the run before
//	log.go     the records of one log against each other
//	join.go    several logs against each other
//	pair.go    results against a baseline
package identity

import (
	"hash/maphash"
	"strings"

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

	run  *Run
	next *File // of a sweep that a later run of the log went on with
}

// A Job is a file, or one job of its sweep.
type Job struct {
	File  *File
	Swept string // such as "#seed=7"
}

// Name is the job's name in its record.
func (j Job) Name() string { return j.File.Name + j.Swept }

func (j Job) location() string { return j.File.Location + j.Swept }

// Jobs is a list of results. Only Result is slow.
type Jobs interface {
	Len() int
	Job(i int) Job
	Result(i int) *record.Result
	// Relocate gives one job a copy of its file with another location.
	Relocate(i int, location string)
}

var seed = maphash.MakeSeed()

// hash stands for a name in a map, which would otherwise keep millions of them.
func hash(file, swept string) uint64 { return maphash.Comparable(seed, [2]string{file, swept}) }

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
	return strings.Join(pieces, ", ")
}
