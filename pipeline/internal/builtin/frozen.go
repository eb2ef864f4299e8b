package builtin

// This file is part of the format of result logs. A job is resumed only if its
// digest and settings hash as they did when it was logged, so no byte that is
// produced here may ever change. The sentences are keys: nobody reads them, and
// the warnings that people do read can be reworded freely.

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/puzzlebatch/batch/match"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim/life"
	"github.com/puzzlebatch/batch/sim/mandala"
	"github.com/puzzlebatch/batch/sim/unicolor"
)

func auntsSettings(tape *match.Tape, doubts match.Doubts) string {
	keys := []string{tape.String()}
	if doubts.TapeDiffers {
		keys = append(keys, "The tape in the file differs from the one given, which was used.")
	}
	for _, name := range doubts.Unknown {
		keys = append(keys, "The tape has no clue for "+frozenQuote(name)+", so it rules no one out: it may be a typo.")
	}
	if doubts.MoreUnknown {
		keys = append(keys, "The tape lacks further attributes too.")
	}
	if doubts.CutOff {
		keys = append(keys, "The last aunt has fewer attributes than the others and no line end: the file may have been cut off.")
	}
	return strings.Join(keys, "\x00")
}

func frozenQuote(s string) string {
	const most = 60
	if utf8.RuneCountInString(s) > most {
		return fmt.Sprintf("%.*q…", most, s)
	}
	return strconv.Quote(s)
}

func patternSettings(p *life.Pattern, generations int64, offset image.Point) string {
	return fmt.Sprintf("%d %s %d", generations, frozenPoint(offset), p.Generation) + cutOffKey(p)
}

func lifeScenarioSettings(p *life.Pattern, boardOverridden bool) string {
	s := cutOffKey(p)
	if boardOverridden {
		s += "\x00The pattern names a board of its own, but the scenario's edge, width and height were used."
	}
	return s
}

func studySettings(s study) string {
	if s == (study{}) {
		return ""
	}
	settings := fmt.Sprintf("\x00classify=%t history=%d", s.classify, s.history)
	if s.average {
		settings += fmt.Sprintf(" average_from=%d", s.averageFrom)
	}
	return settings
}

func cutOffKey(p *life.Pattern) string {
	if p == nil || p.CutOff == nil {
		return ""
	}
	return fmt.Sprintf("\x00The pattern has no '!' and only %d of %d rows: the file may have been cut off.", p.CutOff.Rows, p.CutOff.Announced)
}

// scenarioParts are what a scenario's params only count or name.
type scenarioParts struct {
	immortal []image.Point
	clicks   []mandala.Click // nil for the default one
	pattern  *life.Pattern
	offset   image.Point // of the pattern
	script   string
}

func scenarioDigest(params record.Params, parts scenarioParts) record.Hash {
	b := make([]byte, 0, 256)
	for i, p := range params {
		if i > 0 {
			b = append(b, ',')
		}
		b = append(append(append(b, p.Name...), '='), p.Value...)
	}
	b = frozenList(b, " [", " ", "]", parts.immortal, frozenPoint)
	b = frozenList(b, " [", " ", "]", parts.clicks, func(c mandala.Click) string {
		return fmt.Sprintf("{%s %d [%d %d %d]}", frozenPoint(c.At), c.Generation, c.Color[0], c.Color[1], c.Color[2])
	})
	if parts.pattern != nil {
		digest := parts.pattern.Digest()
		b = frozenList(b, "[", " ", "] ", digest[:], func(n byte) string { return strconv.Itoa(int(n)) })
		b = append(b, frozenPoint(parts.offset)...)
	}
	return record.HashOf(append(b, parts.script...))
}

func lifeScript(clicks []life.Click, changes []life.Change) string {
	b := frozenList(nil, "", "", "", clicks, func(c life.Click) string {
		return fmt.Sprintf(" %d:%s=%s", c.Generation, frozenPoint(c.At), string(c.Cell))
	})
	return string(frozenList(b, "", "", "", changes, func(c life.Change) string {
		chances := frozenList(nil, "", ",", "", slices.Concat(c.Rule.Birth[:], c.Rule.Survival[:]), func(f float64) string { return strconv.FormatFloat(f, 'f', -1, 64) })
		return fmt.Sprintf(" %d:%s", c.Generation, chances)
	}))
}

func mandalaScript(changes []mandala.Change) string {
	return string(frozenList(nil, "", "", "", changes, func(c mandala.Change) string { return fmt.Sprintf(" %d:%c,%d", c.Generation, c.Method, c.Threshold) }))
}

func unicolorScript(changes []unicolor.Change) string {
	return string(frozenList(nil, "", "", "", changes, func(c unicolor.Change) string { return fmt.Sprintf(" %d:%d", c.Generation, c.Variation) }))
}

func frozenList[T any](b []byte, open, between, end string, items []T, show func(T) string) []byte {
	b = append(b, open...)
	for i, item := range items {
		if i > 0 {
			b = append(b, between...)
		}
		b = append(b, show(item)...)
	}
	return append(b, end...)
}

func frozenPoint(p image.Point) string {
	return "(" + strconv.Itoa(p.X) + "," + strconv.Itoa(p.Y) + ")"
}
