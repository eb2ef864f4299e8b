package identity

import "github.com/puzzlebatch/batch/pipeline/record"

// A Log takes the records of one log in order, and says which earlier record each takes the place of.
type Log struct {
	runs    []*Run
	results Jobs

	// Both have indexes into results, by a hash. An index may be stale, so each is verified.
	byLocation map[uint64]int32
	byName     map[uint64]int32 // nil while all runs have had the same paths
	lastSwept  map[string]*File // by name, since the log last turned to another tree

	checks           []locatedCheck
	checksByLocation map[checkKey]int
	checksByName     map[checkKey]int
}

type locatedCheck struct {
	*record.Check
	location string
}

type checkKey struct {
	input, solver string
	part          int
}

// NewLog takes an empty list, in which the caller puts each result where [Log.IndexFor] says.
func NewLog(results Jobs) *Log {
	return &Log{results: results, byLocation: map[uint64]int32{}, checksByLocation: map[checkKey]int{}, checksByName: map[checkKey]int{}}
}

// Begin opens the next run.
func (l *Log) Begin(start record.Start) {
	r := newRun(start)
	// Logs that have been joined into one file are not one run that was resumed.
	r.Beside = r.Beside || len(l.runs) > 0 && r.Dir != "" && !r.Resumes
	l.runs = append(l.runs, r)
	if l.lastSwept == nil || r.Beside || !r.Resumes {
		l.lastSwept = map[string]*File{}
	}
	if l.byName == nil && r.pathsKey != l.runs[0].pathsKey {
		l.byName = map[uint64]int32{}
		for at := range l.results.Len() {
			job := l.results.Job(at)
			l.byName[hash(job.File.Name, job.Swept)] = int32(at)
		}
	}
}

// LastRun makes one up for a log without a start record.
func (l *Log) LastRun() *Run {
	if len(l.runs) == 0 {
		l.Begin(record.Start{})
	}
	return l.runs[len(l.runs)-1]
}

// Runs lists those that add something to the others.
func (l *Log) Runs() []*Run {
	l.LastRun()
	return withoutRedundant(l.runs)
}

// File is an input of the last run. The source's Job must be without a sweep's parameters.
func (l *Log) File(source record.Source) File {
	run := l.LastRun()
	return File{Path: source.Path, Owner: source.Owner, Name: source.Job, Location: run.locationOf(source), run: run}
}

// AddSweep notes that a file of the last run has a sweep, which may go on from an earlier run.
func (l *Log) AddSweep(file *File) {
	if earlier := l.lastSwept[file.Name]; earlier != nil && earlier.run != file.run {
		earlier.next = file
	}
	l.lastSwept[file.Name] = file
}

// IndexFor is the index of the earlier result for the same input, or else the length of the list.
func (l *Log) IndexFor(job Job) int {
	at, found := l.findLocation(job.File.Location, job.Swept)
	if !found && !job.File.run.Beside {
		at, found = l.findMoved(job)
	}
	if !found {
		at = l.results.Len()
	}
	l.byLocation[hash(job.File.Location, job.Swept)] = int32(at)
	if l.byName != nil {
		l.byName[hash(job.File.Name, job.Swept)] = int32(at)
	}
	return at
}

func (l *Log) findLocation(location, swept string) (int, bool) {
	at, found := l.byLocation[hash(location, swept)]
	if !found {
		return 0, false
	}
	earlier := l.results.Job(int(at))
	return int(at), earlier.File.Location == location && earlier.Swept == swept
}

// findMoved finds a job of the same name from a run of other paths.
func (l *Log) findMoved(job Job) (int, bool) {
	at, found := l.byName[hash(job.File.Name, job.Swept)]
	if !found {
		return 0, false
	}
	earlier := l.results.Job(int(at))
	return int(at), earlier.Name() == job.Name() && earlier.File.run.pathsKey != job.File.run.pathsKey
}

// IndexOfInput finds the result for the input of a check.
func (l *Log) IndexOfInput(c *record.Check) (at int, found bool) {
	return l.findLocation(l.LastRun().locationOf(c.Source), "")
}

// AddCheck keeps the later of two checks of one solver on one input.
func (l *Log) AddCheck(c *record.Check) (isNew bool) {
	run := l.LastRun()
	check := locatedCheck{c, run.locationOf(c.Source)}
	location, name := checkKey{check.location, c.Solver, c.Part}, checkKey{c.Job, c.Solver, c.Part}
	at, known := l.checksByLocation[location]
	if !known && !run.Beside {
		at, known = l.checksByName[name] // the tree has moved
	}
	if !known {
		at = len(l.checks)
		l.checks = append(l.checks, check)
	}
	l.checks[at] = check
	l.checksByLocation[location], l.checksByName[name] = at, at
	return !known
}
