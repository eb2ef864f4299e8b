package pipeline

import (
	"fmt"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// hints says which settings of a whole run had no effect.
func (p *run) hints(start record.Start) (hints []string) {
	hints = p.finder.Hints()
	if earlier := p.cfg.Resume; start.Beside && len(start.Paths) == 1 && len(earlier.Start.Paths) == 1 {
		hints = append(hints, fmt.Sprintf("the log also keeps the results for %s, because that path still exists", text.Quote(earlier.Start.Paths[0])))
	}
	if p.cfg.Owner != nil && !p.ownerMatched.Load() {
		hints = append(hints, fmt.Sprintf("--owner %s matched no path, so the default owners were used", text.Quote(p.cfg.Owner.String())))
	}
	if p.cfg.Pictures != "" && !p.pictured.Load() {
		hints = append(hints, "--pictures had no effect: no job of this run has a board that can be drawn")
	}
	if p.cfg.Boards != "" && !p.saved.Load() {
		hints = append(hints, "--save had no effect: no job of this run has a board that can be saved")
	}
	return hints
}
