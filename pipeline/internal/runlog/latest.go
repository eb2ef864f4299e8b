package runlog

import (
	"slices"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// A Latest takes the records of one log in order, and keeps the latest for each input.
type Latest struct {
	runs         []*Run
	severalPaths bool // its runs were given different paths, so it may have an input twice
	jobs         []Job
	byLocation   map[jobKey]int32 // indexes into jobs
	byName       map[jobKey]int32 // only with severalPaths
	lastSwept    map[string]*File // by name, since the log last turned to another tree

	checks           []locatedCheck
	checksByLocation map[checkKey]int
	checksByName     map[checkKey]int
}

type locatedCheck struct {
	*record.Check
	location string
	revision int
}

type checkKey struct {
	input, solver string
	part          int
}

// NewLatest makes room for so many jobs.
func NewLatest(jobs int64) *Latest {
	return &Latest{
		jobs: make([]Job, 0, jobs), byLocation: make(map[jobKey]int32, jobs),
		checksByLocation: map[checkKey]int{}, checksByName: map[checkKey]int{},
	}
}

// Begin opens the next run.
func (l *Latest) Begin(start record.Start) {
	r := newRun(start)
	// Logs that have been joined into one file are not one run that was resumed.
	r.addsTree = r.Beside || len(l.runs) > 0 && r.Dir != "" && !r.Resumes
	l.runs = append(l.runs, r)
	if l.lastSwept == nil || r.addsTree || !r.Resumes {
		l.lastSwept = map[string]*File{}
	}
	if !l.severalPaths && r.pathsKey != l.runs[0].pathsKey {
		l.severalPaths, l.byName = true, map[jobKey]int32{}
		for at, job := range l.jobs {
			l.byName[job.nameKey()] = int32(at)
		}
	}
}

// LastRun makes one up for a log without a start record.
func (l *Latest) LastRun() *Run {
	if len(l.runs) == 0 {
		l.Begin(record.Start{})
	}
	return l.runs[len(l.runs)-1]
}

// Runs lists the runs that add something to the others.
func (l *Latest) Runs() []*Run {
	l.LastRun()
	return withoutRedundant(l.runs)
}

// NewFile is an input of the last run. The source's Job must be without a sweep's parameters.
func (l *Latest) NewFile(source record.Source) *File {
	run := l.LastRun()
	return &File{Path: source.Path, Owner: source.Owner, Name: source.Job, Location: run.locationOf(source), run: run}
}

// AddSweep notes that a file of the last run has a sweep, which may go on from an earlier run.
func (l *Latest) AddSweep(file *File) {
	if earlier := l.lastSwept[file.Name]; earlier != nil && earlier.run != file.run {
		earlier.next = file
	}
	l.lastSwept[file.Name] = file
}

// Add puts a job in the place of the earlier job for the same input, if there is one.
func (l *Latest) Add(job Job) (isNew bool) {
	at, known := l.byLocation[job.locationKey()]
	if !known && !job.File.run.addsTree {
		at, known = l.byName[job.nameKey()]
		known = known && hasMoved(l.jobs[at], job)
	}
	if known {
		delete(l.byLocation, l.jobs[at].locationKey())
		l.jobs[at] = job
	} else {
		at = int32(len(l.jobs))
		l.jobs = append(l.jobs, job)
	}
	l.byLocation[job.locationKey()] = at
	if l.severalPaths {
		l.byName[job.nameKey()] = at
	}
	return !known
}

func hasMoved(earlier, now Job) bool {
	return earlier.nameKey() == now.nameKey() && earlier.File.run.pathsKey != now.File.run.pathsKey
}

// AddCheck keeps the later of two checks of one solver on one input.
func (l *Latest) AddCheck(c *record.Check) (isNew bool) {
	run := l.LastRun()
	check := locatedCheck{c, run.locationOf(c.Source), run.Revision}
	if at, failed := l.byLocation[keyOf(check.location, "")]; failed {
		l.jobs[at].Withdrawn = true // the input has been mended since
	}
	location, name := checkKey{check.location, c.Solver, c.Part}, checkKey{c.Job, c.Solver, c.Part}
	content := checkKey{c.Job + "\x00" + c.Digest.String(), c.Solver, c.Part}
	at, known := l.checksByLocation[location]
	if !known && run.Resumes {
		at, known = l.checksByName[content] // the same input in another checkout
	}
	if !known && !run.addsTree {
		at, known = l.checksByName[name] // the tree has moved
	}
	if !known {
		at = len(l.checks)
		l.checks = append(l.checks, check)
	}
	l.checks[at] = check
	l.checksByLocation[location], l.checksByName[name], l.checksByName[content] = at, at, at
	return !known
}

// End drops the excluded files and the withdrawn or unwanted checks. The log takes no more records.
func (l *Latest) End(wanted func(*record.Check) bool) {
	l.byLocation, l.byName = nil, nil // to free their memory
	l.jobs = slices.DeleteFunc(l.jobs, func(job Job) bool { return job.File.Excluded })
	l.checks = slices.DeleteFunc(l.checks, func(c locatedCheck) bool { return c.Verdict == record.Withdrawn || !wanted(c.Check) })
	namePeople(l.checks)
}
