package check

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/internal/check/solver"
	"github.com/puzzlebatch/batch/pipeline/internal/confine"
	"github.com/puzzlebatch/batch/pipeline/record"
)

var (
	missesFile   = text.Pattern(`(?i).*no such file.*`)
	aboutNetwork = text.Pattern(`(?i)socket|connect|network|\bdial\b|resolve|resolution|https?\b|host|permission denied|EACCES|EAI_`)
	missesModule = text.Pattern(`No module named|Cannot find module|cannot load such file|Can't locate`)
	variableName = text.Pattern(`\b[A-Z][A-Z0-9_]{2,}\b`)
)

// denialAdvice says what would allow the denial that is the likely cause of a failure. It is empty if there is none.
func denialAdvice(s *solver.Solver, run *confine.Outcome) string {
	said := run.Stderr + run.Stdout
	for _, d := range slices.Backward(run.Denials) {
		if isSpokenOf(d, said) {
			return adviceOn(d)
		}
	}
	withheld := s.Withheld()
	for _, name := range variableName().FindAllString(tail(run.Stderr), -1) {
		// Rust's panics always mention this one.
		if slices.Contains(withheld, name) && name != "RUST_BACKTRACE" {
			return fmt.Sprintf("solvers do not get the variable %s; to pass it, name it in the command, or add env = [%q] to the solvers file", name, name)
		}
	}
	if run.EndedOnDenial && strings.TrimSpace(run.Stdout) == "" { // as when C code goes on with a null file
		return adviceOn(run.Denials[len(run.Denials)-1])
	}
	return ""
}

// isSpokenOf matters because programs try much that they do not need, as Java does the network.
func isSpokenOf(d confine.Denial, said string) bool {
	if d.What == confine.Connecting {
		return aboutNetwork().MatchString(said)
	}
	if d.What == confine.ReadingPrivate && missesModule().MatchString(said) {
		return true
	}
	return strings.Contains(said, filepath.Base(d.Path)) || strings.Contains(said, d.Asked)
}

func adviceOn(d confine.Denial) string {
	switch d.What {
	case confine.ReadingPrivate:
		return fmt.Sprintf("solvers cannot read %s; to allow that, list it under depends in a solvers file, or use --unconfined", d.Path)
	case confine.ReadingAnswers:
		return fmt.Sprintf("solvers cannot read %s, which holds answers; only --unconfined allows that", d.Path)
	case confine.ReadingLeftOut:
		return fmt.Sprintf("leave_out hides %s", d.Path)
	case confine.Writing:
		return fmt.Sprintf("solvers cannot write to %s; use a relative path or $TMPDIR, or else --unconfined", d.Path)
	}
	return "solvers have no network; fetch packages in a build command, or use --unconfined"
}

// adviceOnOutput is for a run that has ended well, should its answers turn out to be wrong.
func adviceOnOutput(s *solver.Solver, check *record.Check, run *confine.Outcome) string {
	if slices.ContainsFunc(check.Parts[:], func(p *record.CheckedPart) bool { return p != nil && (p.Got != "" || p.Unclear) }) {
		if i := slices.IndexFunc(run.Denials, func(d confine.Denial) bool { return isSpokenOf(d, run.Stderr) }); i >= 0 {
			return adviceOn(run.Denials[i])
		}
		return ""
	}
	advice := denialAdvice(s, run)
	switch {
	case advice == "" && strings.TrimSpace(run.Stdout) == "" && strings.TrimSpace(run.Stderr) != "":
		return "it printed only to standard error; if its answers are there, add 2>&1 to its command"
	case advice == "" && s.Answer != nil:
		return "the answer pattern matches nothing in its output"
	}
	return advice
}

// missingFileAdvice is for a crash that no denial explains.
func (p *plan) missingFileAdvice(s *solver.Solver, said string, mayBeInput bool) (advice []string) {
	missing := missesFile().FindString(said)
	if missing == "" {
		return nil
	}
	if mayBeInput && s.InputName == "" && !s.NamesMissingSource(missing) {
		advice = append(advice, "if that file is its input, use "+inputNameSetting(s))
	}
	if p.site.Confinement() == record.PartlyConfined {
		advice = append(advice, "a file outside the project must be listed under depends in a solvers file")
	}
	return advice
}

// overflowsStack goes by the signal, which a bad pointer sends too.
func overflowsStack(run *confine.Outcome) bool {
	const bySegmentationFault = 139
	return run.ExitCode != nil && *run.ExitCode == bySegmentationFault || strings.Contains(run.Err.Error(), "segmentation fault")
}

// joinReasons leaves out those that are empty.
func joinReasons(reasons ...string) string {
	return strings.Join(slices.DeleteFunc(reasons, func(reason string) bool { return reason == "" }), "; ")
}
