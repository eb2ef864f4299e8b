package pipeline

import (
	"fmt"

	"github.com/puzzlebatch/batch/inputs/text"
)

// hints says which settings of a whole run had no effect.
func (w *writer) hints() (hints []string) {
	hints = w.plan.finder.Hints()
	if w.cfg.Owner != nil && !w.plan.ownerMatched.Load() {
		hints = append(hints, fmt.Sprintf("--owner %s matched no path, so the usual owners stand", text.Quote(w.cfg.Owner.String())))
	}
	if w.cfg.Pictures != "" && !w.plan.pictured.Load() && w.cfg.Shard.Count <= 1 {
		hints = append(hints, "--pictures had no effect: no input is of a kind that can be drawn")
	}
	return hints
}
