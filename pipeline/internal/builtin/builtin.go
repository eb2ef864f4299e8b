// Package builtin has the kinds that come with the program. They use nothing
// of the pipeline but package kind, as anyone else's would.
package builtin

import (
	"github.com/puzzlebatch/batch/pipeline/kind"
)

// defaultGenerations is how far a Life pattern file is run.
const defaultGenerations = 1000

// Kinds returns a new set of the kinds, in the order in which they are offered a file.
func Kinds() []*kind.Kind {
	options := new(studyOptions)
	patterns := &patternFiles{generations: defaultGenerations, options: options}
	unicolor := underOptions(Unicolor, options, func(s *UnicolorSettings) *Board { return &s.Board })
	mandala := underOptions(Mandala, options, func(s *MandalaSettings) *Board { return &s.Board })
	history := []kind.Option{options.historyOption()}
	return []*kind.Kind{
		auntsKind(),
		seatingKind(),
		lifeKind(patterns),
		{Name: Unicolor.Name, Params: Unicolor.ParamNames(), Forms: []kind.Form{patterns.watch(unicolor.Form())}, Options: history, Drawn: true},
		{Name: Mandala.Name, Params: Mandala.ParamNames(), Forms: []kind.Form{patterns.watch(mandala.Form())}, Options: history, Drawn: true},
	}
}
