package depends

import (
	"path/filepath"
	"slices"

	"github.com/puzzlebatch/batch/pipeline/check/internal/paths"
)

// copiersOf lists for each copied folder the programs that see it. It is empty if nothing is left out.
func copiersOf(programs []Program) map[string][]*Program {
	if !slices.ContainsFunc(programs, func(p Program) bool { return p.LeavesOut != nil }) {
		return nil
	}
	copiers := map[string][]*Program{}
	for _, p := range programs {
		for _, dir := range p.copied() {
			copiers[dir] = append(copiers[dir], &p)
		}
	}
	for _, p := range programs {
		for dir := range copiers {
			if p.Dir == "" && paths.IsWithin(p.File, dir) {
				copiers[dir] = append(copiers[dir], new(Program)) // which sees all
			}
		}
	}
	return copiers
}

// isLeftOut reports whether a path is in a copied folder, and no program's copy has it.
func (t *Tree) isLeftOut(path string) (leftOut bool) {
	for dir := path; t.copiers != nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		for _, p := range t.copiers[dir] {
			if below, _ := paths.Below(dir, path); !p.lacks(below) {
				return false
			}
			leftOut = true
		}
	}
	return leftOut
}

// lacks reports whether a path, or a folder on the way to it, is left out.
func (p *Program) lacks(below string) bool {
	return p.LeavesOut != nil && below != "." && (p.LeavesOut(below) || p.lacks(filepath.Dir(below)))
}
