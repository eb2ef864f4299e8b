package pipeline

import (
	"fmt"

	"github.com/puzzlebatch/batch/inputs/text"
)

// hints says which settings of a whole run had no effect.
func (w *writer) hints() (hints []string) {
	hints = w.plan.finder.Hints()
	if earlier := w.cfg.Resume; w.start.Beside && len(w.start.Paths) == 1 && len(earlier.Start.Paths) == 1 {
		hints = append(hints, fmt.Sprintf("the log also keeps the run of %s, which is still there", text.Quote(earlier.Start.Paths[0])))
	}
	if w.cfg.Owner != nil && !w.plan.ownerMatched.Load() {
		hints = append(hints, fmt.Sprintf("--owner %s matched no path, so the usual owners stand", text.Quote(w.cfg.Owner.String())))
	}
	if w.cfg.Pictures != "" && !w.plan.pictured.Load() {
		hints = append(hints, "--pictures had no effect: no input of this run is of a kind that can be drawn")
	}
	if w.cfg.Boards != "" && !w.plan.saved.Load() {
		hints = append(hints, "--save had no effect: no input of this run has a board that can be saved")
	}
	return hints
}
