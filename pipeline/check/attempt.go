package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// An attempt is one solver's at one case.
type attempt struct {
	solver   *solver
	testCase *testCase
	part     int         // if only one is wanted of it
	named    record.Hash // of the solver's files for this input, such as day{day}.py
	// check has the answers that were read. It has a verdict only if that is already certain.
	// It is nil until the solver has run, and if the run was stopped.
	check  *record.Check
	logged *loggedRun // an earlier run's record, which check was made from
}

func (a *attempt) wants(part int) bool { return a.part == 0 || a.part == part+1 }

// attemptsAt has a check already for each solver that need not be run.
func (c *checker) attemptsAt(t *testCase) (attempts []*attempt) {
	for _, s := range c.solvers {
		asked := []int{c.opts.Part, numberIn(t.part), numberIn(s.part)}
		part := cmp.Or(asked...)
		if slices.ContainsFunc(asked, func(other int) bool { return other != 0 && other != part }) || !s.takes(t) {
			continue
		}
		a := &attempt{solver: s, testCase: t, part: part, named: s.namedFor(t, c.notCode)}
		a.logged = c.earlier.lookUp(c.blank(a), c.opts.Timeout)
		if a.logged != nil {
			a.check = a.logged.unjudged(c.blank(a))
		}
		for i, why := range t.unsolved {
			if why != "" && a.wants(i) && a.check == nil {
				a.check = c.blank(a)
				a.check.Verdict, a.check.Reason = record.NoAnswer, fmt.Sprintf("part %d has no answer: %s", i+1, why)
			}
		}
		if s.picked || a.logged != nil {
			attempts = append(attempts, a)
		}
	}
	return attempts
}

// blank says which attempt a record is of.
func (c *checker) blank(a *attempt) *record.Check {
	t := a.testCase
	terms := fmt.Appendf(nil, "%x %x %x %d %t %d %t %q", t.source.Digest, a.solver.version, a.named, a.part, c.opts.Raw, max(c.opts.Repeat, 1), t.ours(), t.puzzle())
	if c.opts.Raw {
		raw, _ := t.raw.load() // running the solver meets the error again
		terms = append(terms, raw...)
	}
	if a.solver.run.uses("owner") {
		terms = append(terms, t.source.Owner...)
	}
	return &record.Check{Source: t.source, Solver: a.solver.label, Puzzle: t.puzzle(), Part: a.part, Fingerprint: record.HashOf(terms), Builtin: t.builtin}
}

// try builds the solver if need be, runs it, and reads its answers. bench is a path of the caller's own.
func (c *checker) try(ctx context.Context, bench string, a *attempt, timeout time.Duration) (*record.Check, error) {
	check := c.blank(a)
	if b := a.solver.build; b != nil {
		if err := b.ensure(ctx, c.scratch); err != nil {
			return nil, err
		}
		if b.failure != nil {
			check.Verdict, check.Reason = record.Unbuilt, b.failure.explain()
			// A compiler's first complaint is the one that counts.
			said := b.failure.stdout + b.failure.stderr
			check.Stderr = strings.ToValidUTF8(said[:min(len(said), outputTail)], "")
			return check, nil
		}
	}
	var runs []*record.Check
	for range max(c.opts.Repeat, 1) {
		run, err := c.runOnce(ctx, bench, a, timeout)
		if err != nil {
			return nil, err
		}
		latest := *check
		a.describe(&latest, run, timeout)
		if latest.Verdict != "" {
			return &latest, nil
		}
		runs = append(runs, &latest)
	}
	return medianOf(runs), nil
}

// describe fills in how a run went.
func (a *attempt) describe(check *record.Check, run execution, timeout time.Duration) {
	check.Elapsed, check.CPU, check.PeakBytes = run.elapsed, run.cpu, run.peakBytes
	check.ExitCode = run.exitCode
	check.Stdout, check.Stderr = tail(run.stdout), tail(run.stderr)
	output := run.stdout
	if clock := a.solver.clock; clock != nil {
		check.Reported = cmp.Or(reportedTime(clock, run.stdout), reportedTime(clock, run.stderr))
		output = clock.ReplaceAllString(output, " ")
	}
	r := reader{part: a.part, alone: a.solver.part != "", numbers: a.testCase.ours(), pattern: a.solver.answer}
	if r.pattern != nil {
		output = run.stdout
	}
	var doubts []string
	for i, reading := range r.read(output) {
		if !a.wants(i) {
			continue
		}
		check.Parts[i] = record.NewCheckedPart("", reading.answer(), "")
		if len(reading) > 1 {
			check.Parts[i].Unclear = true
			doubts = append(doubts, fmt.Sprintf("part %d may be %s", i+1, reading))
		}
	}
	switch {
	case errors.Is(run.err, errTimeout):
		check.Verdict, check.Reason = record.TimedOut, timeoutReason(timeout)
	case run.err != nil:
		check.Verdict, check.Reason = record.Crash, run.explain()
		if a.solver.inputName == "" && started(check) && missesFile().MatchString(check.Stderr+check.Stdout) {
			check.Reason += "; if that file is its input, say --input-name NAME"
		}
	case doubts != nil:
		check.Reason = strings.Join(doubts, "; ") + unclearHint
	}
}

var missesFile = text.Pattern(`(?i)no such file`)

const unclearHint = "; say where the answers are with --answer"

func timeoutReason(timeout time.Duration) string {
	return fmt.Sprintf("still running after %s", timeout)
}

// medianOf takes each measure by itself. Answers that change from run to run are no answers.
func medianOf(runs []*record.Check) *record.Check {
	first := runs[0]
	for _, run := range runs[1:] {
		for i, p := range run.Parts {
			if p != nil && p.GotText != first.Parts[i].GotText && !first.Parts[i].Unclear {
				first.Reason = fmt.Sprintf("part %d was %q in one run and %q in another", i+1, first.Parts[i].GotText, p.GotText)
				first.Parts[i] = &record.CheckedPart{Unclear: true}
			}
		}
	}
	first.Elapsed = median(runs, func(c *record.Check) time.Duration { return c.Elapsed })
	first.CPU = median(runs, func(c *record.Check) time.Duration { return c.CPU })
	first.PeakBytes = median(runs, func(c *record.Check) int64 { return c.PeakBytes })
	if reporting := slices.DeleteFunc(slices.Clone(runs), func(c *record.Check) bool { return c.Reported == nil }); len(reporting) > 0 {
		first.Reported = new(median(reporting, func(c *record.Check) time.Duration { return *c.Reported }))
	}
	return first
}

func median[T ~int64](runs []*record.Check, of func(*record.Check) T) T {
	values := make([]T, len(runs))
	for i, run := range runs {
		values[i] = of(run)
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

// runOnce gives the solver a copy of the input, so that no name of the user's
// reaches a command line and no solver can spoil an input.
func (c *checker) runOnce(ctx context.Context, bench string, a *attempt, timeout time.Duration) (execution, error) {
	s := a.solver
	input, err := c.inputFor(a)
	if err != nil {
		return execution{}, err
	}
	inputPath := bench + "-input.txt"
	var folder string
	if s.dir != "" || s.inputName != "" {
		folder = bench
		defer removeFolder(folder)
		if err := c.furnish(folder, s); err != nil {
			return execution{err: fmt.Errorf("its folder cannot be copied: %w", err)}, nil
		}
	}
	if s.inputName != "" {
		inputPath = filepath.Join(folder, s.inputName)
		// The author's own may be there, or a link to it.
		err = errors.Join(os.MkdirAll(filepath.Dir(inputPath), 0o700), os.RemoveAll(inputPath))
	}
	if err == nil {
		err = os.WriteFile(inputPath, input, 0o600)
	}
	if err != nil {
		return execution{}, err
	}
	defer os.Remove(inputPath)

	values := make([]string, len(s.run.names))
	for i, name := range s.run.names {
		values[i] = a.value(name, folder, inputPath, input)
	}
	cmd := s.run.prepare(values, c.scratch.environment)
	cmd.Dir = cmp.Or(folder, s.home)
	if !s.run.uses("input", "text") {
		stdin, err := os.Open(inputPath)
		if err != nil {
			return execution{}, err
		}
		defer stdin.Close()
		cmd.Stdin = stdin
	}
	return execute(ctx, cmd, timeout)
}

func (c *checker) inputFor(a *attempt) ([]byte, error) {
	if c.opts.Raw {
		raw, err := a.testCase.raw.load()
		if !a.solver.finalNewline {
			raw = []byte(strings.TrimRight(string(raw), "\r\n"))
		}
		return raw, err
	}
	clean, err := a.testCase.clean.load()
	if a.solver.finalNewline {
		clean = withLineEnd(clean)
	}
	return clean, err
}

func withLineEnd(clean []byte) []byte { return slices.Concat(clean, []byte{'\n'}) }

// furnish makes a solver's working directory: empty, or a copy of its folder as the build has left it.
func (c *checker) furnish(folder string, s *solver) error {
	switch {
	case s.dir == "":
		return os.Mkdir(folder, 0o700)
	case s.build != nil:
		return c.scratch.copyFolder(folderIn(s.build.kept), folder)
	}
	return c.scratch.copyFolder(s.dir, folder)
}

// removeFolder moves aside what it cannot remove, such as a directory that a solver has made read-only.
func removeFolder(folder string) {
	if os.RemoveAll(folder) != nil {
		_ = os.Rename(folder, fmt.Sprint(folder, "-", time.Now().UnixNano())) // or the next copy fails, and says so
	}
}

// value is what a placeholder stands for. A year or a day is spelt as in the solver's path, or else the input's.
func (a *attempt) value(name, folder, inputPath string, input []byte) string {
	s, t := a.solver, a.testCase
	switch name {
	case "input":
		return inputPath
	case "text":
		return string(input)
	case "file":
		return s.fileIn(folder)
	case "bin":
		return binIn(s.build.kept)
	case homeName:
		return s.home
	case "owner":
		return t.source.Owner
	case "name":
		return cmp.Or(s.name, s.label)
	case "part":
		return cmp.Or(s.part, strconv.Itoa(a.part))
	}
	return cmp.Or(*s.field(name), *t.field(name))
}
