package check

import (
	"fmt"
	"slices"

	"github.com/puzzlebatch/batch/pipeline/internal/check/solver"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// An answerHistory follows whether one solver's answers depend on its input.
type answerHistory struct {
	first   [2]string
	input   record.Hash // that gave the first answers
	repeats int         // of those answers, for other inputs
	varies  bool
	doubted bool // some verdict is no proof that the answers were right
}

func (h *answerHistory) add(check *record.Check) {
	var answers [2]string
	byVote := false
	for i, p := range check.Parts {
		if p != nil {
			answers[i] = p.Got
			byVote = byVote || p.JudgedBy == record.ByMajority
		}
	}
	switch {
	case answers == [2]string{}:
		return
	case h.first == [2]string{}:
		h.first, h.input = answers, check.Digest
	case answers != h.first:
		h.varies = true
	case check.Digest != h.input:
		h.repeats++
	}
	// A majority of such solvers would pass each other. Two inputs may well share a short answer.
	unlikely := h.repeats > 1 || len(answers[0]+answers[1]) > 3
	h.doubted = h.doubted || check.Verdict != record.Pass || byVote && unlikely
}

// ignoresInput leaves out the answer 0, which most faults give, so that it says little about the input.
func (h *answerHistory) ignoresInput() bool {
	return h.repeats > 0 && !h.varies && h.doubted && !slices.Contains(h.first[:], "0")
}

func adviceOnInput(s *solver.Solver) string {
	switch {
	case s.InputName == "":
		return fmt.Sprintf("If it opens its input by name, use %s. If it looks beside its source, also use %s.", inputNameSetting(s), dirSetting(s))
	case s.Dir == "":
		return fmt.Sprintf("If it looks for its input beside its source, also use %s.", dirSetting(s))
	}
	return fmt.Sprintf("Check that it opens the file %s.", s.InputName)
}

// inputNameSetting names the key for a solver from a file, where the flag would apply to every solver.
func inputNameSetting(s *solver.Solver) string {
	if s.FromFile {
		return "input_name in the solvers file"
	}
	return "--input-name NAME"
}

func dirSetting(s *solver.Solver) string {
	if s.FromFile {
		return "dir"
	}
	return "--dir DIR"
}
