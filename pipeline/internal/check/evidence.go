package check

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/internal/paths"
)

// evidence is the state of the files that verdicts rest on, but for those that solvers read.
type evidence struct {
	inputs  fileStates // and what lies among them
	answers fileStates
}

// fileStates go by absolute paths. They follow links, and lack a file that is missing.
type fileStates map[string]fs.FileInfo

func (s fileStates) add(path string) {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		s[paths.Absolute(path)] = info
	}
}

func isSameState(a, b fs.FileInfo) bool {
	return a != nil && b != nil && os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}

func (s fileStates) differences(other fileStates) (paths []string) {
	for _, states := range []fileStates{s, other} {
		for path := range states {
			if !isSameState(s[path], other[path]) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// findEvidence stays out of the given folders.
func (p *plan) findEvidence(ctx context.Context, avoid []fs.FileInfo) evidence {
	e := evidence{fileStates{}, fileStates{}}
	for _, path := range p.leftOut {
		e.inputs.add(path)
	}
	selection := p.cfg.Selection
	selection.Avoid = slices.Concat(selection.Avoid, avoid)
	if finder, err := inputs.NewFinder(selection); err == nil { // the check meets any error again
		for file := range finder.Walk(ctx, false) {
			e.inputs.add(file.Path)
		}
	}

	folders := map[string]bool{}
	for path := range e.inputs {
		folders[filepath.Dir(path)] = true
	}
	for folder := range folders {
		entries, _ := os.ReadDir(folder) // its answers cannot be read either
		for _, entry := range entries {
			if inputs.IsAnswerFile(entry.Name()) {
				e.answers.add(filepath.Join(folder, entry.Name()))
			}
		}
	}
	for _, files := range p.answers {
		for _, path := range files.paths {
			e.answers.add(path)
		}
	}
	for _, path := range []string{p.opts.Expect, p.opts.Baseline} {
		e.answers.add(path)
	}
	return e
}

// checkEvidence is for solvers that could reach the user's files. It takes the inputs that were used, and the files that we wrote.
func (p *plan) checkEvidence(ctx context.Context, used, accepted []string) error {
	now := p.findEvidence(ctx, p.site.Folders())
	var changed []string
	for _, path := range used {
		if was := p.evidence.inputs[paths.Absolute(path)]; was != nil && !isSameState(was, now.inputs[paths.Absolute(path)]) {
			changed = append(changed, path)
		}
	}
	for _, path := range now.answers.differences(p.evidence.answers) {
		if !slices.Contains(accepted, path) {
			changed = append(changed, path)
		}
	}
	if len(changed) > 0 {
		return fmt.Errorf("%s has changed during the check, perhaps by a solver, so the verdicts cannot be trusted", slices.Min(changed))
	}
	return nil
}
