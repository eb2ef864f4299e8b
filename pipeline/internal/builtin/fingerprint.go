package builtin

// A job is resumed only if its digest and settings hash as they did when it was logged.
// So a change to any byte that is produced here has finished simulations done again.

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim/life"
	"github.com/puzzlebatch/batch/sim/mandala"
	"github.com/puzzlebatch/batch/sim/unicolor"
)

// warningSettings have a job done again when its warnings change.
func warningSettings(warnings []string) string {
	return strings.Join(append([]string{""}, warnings...), "\x00")
}

func patternSettings(p *life.Pattern, generations int64, offset image.Point) string {
	return fmt.Sprintf("%d %s %d", generations, offset, p.Generation) + warningSettings(p.Warnings)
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
	b = fmt.Appendf(b, " %v [", parts.immortal)
	for i, c := range parts.clicks {
		b = fmt.Appendf(b, "%s{%s %d %d}", " "[:min(i, 1)], c.At, c.Generation, c.Color)
	}
	b = append(b, ']')
	if parts.pattern != nil {
		b = fmt.Appendf(b, "%d %s", parts.pattern.Digest(), parts.offset)
	}
	return record.HashOf(append(b, parts.script...))
}

func lifeScript(clicks []life.Click, changes []life.Change) string {
	var b []byte
	for _, c := range clicks {
		b = fmt.Appendf(b, " %d:%s=%s", c.Generation, c.At, c.Cell)
	}
	for _, c := range changes {
		var chances []string
		for _, chance := range slices.Concat(c.Rule.Birth[:], c.Rule.Survival[:]) {
			chances = append(chances, strconv.FormatFloat(chance, 'f', -1, 64))
		}
		b = fmt.Appendf(b, " %d:%s", c.Generation, strings.Join(chances, ","))
	}
	return string(b)
}

func mandalaScript(changes []mandala.Change) string {
	var b []byte
	for _, c := range changes {
		b = fmt.Appendf(b, " %d:%c,%d", c.Generation, c.Method, c.Threshold)
	}
	return string(b)
}

func unicolorScript(changes []unicolor.Change) string {
	var b []byte
	for _, c := range changes {
		b = fmt.Appendf(b, " %d:%d", c.Generation, c.Variation)
	}
	return string(b)
}
