package check

import (
	"cmp"
	"maps"
	"slices"

	"github.com/puzzlebatch/batch/pipeline/internal/judge"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// The writer judges what the workers have run, and is the only stage that touches the output.
type writer struct {
	plan     *plan
	out      record.Writer
	log      journal
	tally    *tally
	progress *progress

	puzzles map[string]*puzzle    // by the names that the pattern gives them
	queue   []event               // unusable files and attempts, in the order in which they are to be written
	written map[runKey]*loggedRun // if not nil, it gets every check that is written
}

// A puzzle collects the attempts that are judged together.
type puzzle struct {
	filesLeft, running int
	attempts           []*attempt
}

func (w *writer) puzzleOf(path string) *puzzle {
	place, isExample := w.plan.examples[path]
	if !isExample {
		place = w.plan.places[path]
	}
	if w.puzzles[place.Puzzle()] == nil {
		w.puzzles[place.Puzzle()] = &puzzle{filesLeft: w.plan.filesOf[place.Puzzle()]}
	}
	return w.puzzles[place.Puzzle()]
}

func (w *writer) take(e event) (err error) {
	var z *puzzle
	switch e := e.(type) {
	case unusableFile:
		z = w.takeUnusable(e)
	case *testCase:
		z = w.takeCase(e)
	case *attempt:
		z = w.takeAttempt(e)
	}
	if z.filesLeft <= 0 && z.running == 0 {
		w.judgeAll(z)
	}
	w.writeReady()
	if a, ended := e.(*attempt); ended && a.logged == nil && a.check.Verdict != judge.NotRun && !a.isWritten {
		err = w.plan.waiting.keep(a.check)
	}
	return cmp.Or(err, w.out.Err())
}

func (w *writer) takeUnusable(file unusableFile) *puzzle {
	z := w.puzzleOf(file.Path)
	if _, isExample := w.plan.examples[file.Path]; !isExample {
		z.filesLeft--
	}
	w.tally.noteUnusable(file, w.plan.baseline.unusable[inputError{file.Job, file.Line, file.Column}])
	w.queue = append(w.queue, file)
	return z
}

func (w *writer) takeCase(c *testCase) *puzzle {
	z := w.puzzleOf(c.source.Path)
	z.running += len(c.attempts)
	if !c.isWitness {
		w.tally.noteCase(c)
		w.tally.noteOrphan(w.plan, c)
	}
	if !c.isWitness && !c.isExample {
		z.filesLeft--
	}
	for _, a := range c.attempts {
		if !c.isOurKind() {
			z.attempts = append(z.attempts, a)
		}
		if w.plan.cfg.Ordered {
			w.queue = append(w.queue, a)
		}
	}
	w.discardIfDone(c)
	return z
}

func (w *writer) takeAttempt(a *attempt) *puzzle {
	z := w.puzzleOf(a.header.Path)
	z.running--
	a.testCase.ended++
	w.discardIfDone(a.testCase)
	w.progress.noteEnd(a)
	if a.takeKnownAnswers(); !a.needsVotes() {
		judge.Puzzle([]*record.Check{a.check})
		w.conclude(a)
	}
	return z
}

// judgeAll is for a puzzle whose attempts have all ended.
func (w *writer) judgeAll(z *puzzle) {
	if slices.ContainsFunc(z.attempts, func(a *attempt) bool { return a.judged == nil }) {
		var runs []*record.Check
		for _, a := range z.attempts {
			runs = append(runs, a.check)
		}
		judge.Puzzle(runs)
	}
	for _, a := range z.attempts {
		if a.judged == nil {
			w.conclude(a)
		}
	}
	z.attempts = nil
}

// conclude is for an attempt whose check has its verdict.
func (w *writer) conclude(a *attempt) {
	c := a.testCase
	a.judged = a.check.Clone()
	w.plan.baseline.Mark(a.judged)
	w.plan.noteFailure(a, a.judged)
	if !w.plan.cfg.Ordered {
		w.queue = append(w.queue, a)
	}
	if c.judged++; c.judged == len(c.attempts) && c.isAccepted {
		w.accept(c)
	}
}

// finish writes what is left. A check that was stopped leaves the votes unjudged, for a resumed one to find.
func (w *writer) finish(complete bool) {
	if complete {
		for _, name := range slices.Sorted(maps.Keys(w.puzzles)) {
			w.judgeAll(w.puzzles[name])
		}
	}
	w.queue = slices.DeleteFunc(w.queue, func(e event) bool { return !isReady(e) })
	w.writeReady()
}

func isReady(e event) bool {
	a, isAttempt := e.(*attempt)
	return !isAttempt || a.judged != nil
}

func (w *writer) writeReady() {
	for ; len(w.queue) > 0 && isReady(w.queue[0]); w.queue = w.queue[1:] {
		switch e := w.queue[0].(type) {
		case unusableFile:
			w.out.Result(e.Result)
		case *attempt:
			w.writeIfNew(e)
		}
		w.queue[0] = nil
	}
}

// writeIfNew writes an attempt's record unless the reader has that already.
func (w *writer) writeIfNew(a *attempt) {
	a.isWritten = true
	if a.isAsked() && a.judged.Verdict == judge.NotRun {
		w.tally.noteDropped(a)
		if before := w.plan.baseline.Before(a.judged); before != nil && w.log.out != nil { // so that the next baseline has it
			w.keepFromBaseline(before)
		}
		return
	}
	unchanged := a.logged.hasSameRecord(a.judged)
	if a.isAsked() {
		w.tally.noteCheck(a, unchanged)
	}
	completesLog := a.logged != nil && a.logged.inBaseline && w.log.out != nil && !a.testCase.isWitness
	if a.isAsked() && !unchanged || completesLog {
		w.write(a, a.judged)
	}
}

// carryOver copies the baseline's runs on the inputs that were not chosen, so that the new log can be the next baseline.
// A shard leaves them to the other shards.
func (w *writer) carryOver() {
	p := w.plan
	isNarrowed := p.narrowed || len(p.cfg.Include)+len(p.cfg.Exclude) > 0 || p.opts.Part != 0
	if w.log.out == nil || p.cfg.Shard.Count > 1 || !isNarrowed || p.opts.IsWhole {
		return
	}
	for _, run := range p.baseline.runs {
		isOtherPart := p.opts.Part != 0 && run.Part != p.opts.Part
		if wasAsked := p.earlier.jobs[run.Job] && !isOtherPart; wasAsked || p.earlier.judged[keyOf(run)] != nil {
			continue
		}
		w.keepFromBaseline(run)
	}
}

func (w *writer) keepFromBaseline(run *record.Check) {
	kept := run.Clone()
	kept.InBaseline = kept.Failed()
	w.log.writeReads(kept.Depends)
	w.out.Check(kept)
}

func (w *writer) write(a *attempt, check *record.Check) {
	if check.Verdict == record.Pass || check.Verdict == record.NoAnswer {
		check.Stdout = ""
	} else {
		check.Command = w.plan.commandAgain(a, check)
	}
	w.log.writeReads(check.Depends)
	w.out.Check(check)
	if w.written != nil && check.Shrunk == "" {
		w.written[keyOf(check)] = &loggedRun{Check: check, judged: true}
	}
}

func (w *writer) discardIfDone(c *testCase) {
	mayBeShrunk := w.plan.opts.Shrink != "" && len(c.attempts) > 0
	if c.ended == len(c.attempts) && !mayBeShrunk {
		c.puzzle.Discard()
	}
}
