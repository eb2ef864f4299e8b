package record

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/rs/zerolog"
)

// fields is the one table of what a result shows, in order: in JSON, in CSV, in
// the headline of tables, and among the measures that a comparison sums up.
var fields = []field{
	nameField("path", func(r *Result) string { return r.Path }),
	nameField("job", func(r *Result) string { return r.Job }),
	nameField("owner", func(r *Result) string { return r.Owner }),
	textField("kind", inJSON|inCSV, func(r *Result) string { return r.Kind }),
	hashField("digest", inJSON, func(r *Result) *Hash { return &r.Digest }),
	hashField("fingerprint", inJSON, func(r *Result) *Hash { return &r.Fingerprint }),
	textField("status", inJSON|inCSV, func(r *Result) string { return string(r.Status) }),
	textField("error", inJSON, func(r *Result) string { return r.Error }),
	countField("line", inJSON, func(r *Result) int { return r.Line }),
	countField("column", inJSON, func(r *Result) int { return r.Column }),
	textField("reason", inJSON, func(r *Result) string { return r.Reason }),

	countField("width", inJSON, func(r *Result) int { return r.Width }),
	countField("height", inJSON, func(r *Result) int { return r.Height }),
	numberField("seats", inJSON, func(r *Result) *int { return r.Seats }),
	countField("aunts", inJSON, func(r *Result) int { return r.Aunts }),
	partsField(),

	paramsField().tidied(),
	numberField("generations", inJSON|inCSV, func(r *Result) *int64 { return r.Generations }),
	numberField("population", inJSON|inCSV|measured, func(r *Result) *int64 { return r.Population }).headed(lifeHeadline),
	numberField("activity", inJSON|inCSV|measured, func(r *Result) *int64 { return r.Activity }),
	textField("outcome", inJSON|inCSV, func(r *Result) string { return r.Outcome }),
	countField("period", inJSON|inCSV, func(r *Result) int64 { return r.Period }),
	numberField("settled_at", inJSON|inCSV|measured, func(r *Result) *int64 { return r.SettledAt }),
	numberField("roughness", inJSON|inCSV|measured, func(r *Result) *float64 { return r.Roughness }).headed(roughnessHeadline),
	meanField(),
	flagField("symmetric", func(r *Result) *bool { return r.Symmetric }).headed(symmetryHeadline),
	hashField("state", inJSON|inCSV, func(r *Result) *Hash { return &r.State }),
	figuresField(),
	boundsField().added(),
	numberField("quiet_at", inJSON|inCSV|measured, func(r *Result) *int64 { return r.QuietAt }).added(),
	objectField().added(),
	historyField().added().tidied(),
	countField("reached", inJSON|inCSV, func(r *Result) int64 { return r.Reached }).added(),
	textField("board", inJSON|inCSV, func(r *Result) string { return r.Board }).added(),
	ashField().added(),
	searchField().added().tidied(),
	averagesField().added(),
	hashField("board_digest", inJSON, func(r *Result) *Hash { return &r.BoardDigest }),

	hashField("digest", inCSV, func(r *Result) *Hash { return &r.Digest }), // later than in JSON
	textField("picture", inJSON|inCSV, func(r *Result) string { return r.Picture }),
	hashField("picture_digest", inJSON, func(r *Result) *Hash { return &r.PictureDigest }),
	countField("ignored_lines", inJSON, func(r *Result) int { return r.IgnoredLines }),
	{addJSON: func(e *zerolog.Event, r *Result) { addTexts(e, "warnings", r.Warnings) }},
	textField("notes", inCSV, func(r *Result) string { return strings.Join(r.Notes(), " ") }).tidied(
		column{"warnings", func(r *Result) string { return strconv.Itoa(len(r.Warnings)) }}),
}

func partsField() field {
	f := field{addJSON: func(e *zerolog.Event, r *Result) {
		if r.Part1 != nil && r.Part2 != nil {
			e.Object("part1", (*jsonPart)(r.Part1)).Object("part2", (*jsonPart)(r.Part2))
		}
	}}
	f.addPartColumns("", func(p *Part) string { return optional(p.Answer) })
	f.addPartColumns("_outcome", func(p *Part) string { return p.Outcome })
	f.addPartColumns("_iterations", func(p *Part) string { return nonZero(p.Iterations) })
	f.addPartColumns("_expected", func(p *Part) string { return optional(p.Expected) })
	f.addPartMeasures("part", func(p *Part) (float64, bool) { return measure(p.Answer) })
	f.addPartMeasures("iterations", func(p *Part) (float64, bool) { return float64(p.Iterations), p.Iterations > 0 })
	return f
}

func (f *field) addPartColumns(suffix string, cell func(*Part) string) {
	for i := range 2 {
		f.columns = append(f.columns, column{fmt.Sprintf("part%d%s", i+1, suffix), func(r *Result) string {
			if p := r.Parts()[i]; p != nil {
				return cell(p)
			}
			return ""
		}})
	}
}

func (f *field) addPartMeasures(name string, of func(*Part) (float64, bool)) {
	for i := range 2 {
		f.measures = append(f.measures, Measure{name + " " + strconv.Itoa(i+1), func(r *Result) (float64, bool) {
			if p := r.Parts()[i]; p != nil {
				return of(p)
			}
			return 0, false
		}})
	}
}

func paramsField() field {
	return field{
		addJSON: func(e *zerolog.Event, r *Result) { addParams(e, "params", r.Params) },
		columns: []column{{"params", func(r *Result) string { return r.Params.String() }}},
	}
}

func meanField() field {
	f := field{
		addJSON: func(e *zerolog.Event, r *Result) {
			if r.Mean != nil {
				addFractions(e, "mean", r.Mean)
			}
		},
		columns: []column{{"mean", func(r *Result) string { return strings.Trim(fmt.Sprint(r.Mean), "[]") }}},
	}
	for i, name := range []string{"red", "green", "blue"} {
		f.measures = append(f.measures, Measure{name, func(r *Result) (float64, bool) {
			if i >= len(r.Mean) {
				return 0, false
			}
			return r.Mean[i], true
		}})
		f.tidy = append(f.tidy, column{name, func(r *Result) string {
			if i >= len(r.Mean) {
				return ""
			}
			return formatFraction(r.Mean[i])
		}})
	}
	return f
}

// figuresField has no columns or measures of its own: they depend on the run's kinds. See [figureField].
func figuresField() field {
	return field{
		addJSON:  func(e *zerolog.Event, r *Result) { addParams(e, "figures", Params(r.Figures)) },
		headline: func(r *Result) string { return r.Figures.String() },
	}
}

func lifeHeadline(r *Result) string {
	switch {
	case r.Population == nil:
		return ""
	case r.Object != nil && r.Object.Lifespan != nil && r.Period > 2:
		return fmt.Sprintf("%d alive, period %d from %d", *r.Population, r.Period, *r.Object.Lifespan)
	case r.Object != nil:
		return fmt.Sprintf("%d alive, %s", *r.Population, r.Object)
	case r.Period > 0:
		return fmt.Sprintf("%d alive, period %d", *r.Population, r.Period)
	}
	return fmt.Sprintf("%d alive, %s", *r.Population, r.Outcome)
}

func roughnessHeadline(r *Result) string {
	if r.Roughness == nil {
		return ""
	}
	return fmt.Sprintf("roughness %.3f", *r.Roughness)
}

func symmetryHeadline(r *Result) string {
	switch {
	case r.Symmetric == nil:
		return ""
	case *r.Symmetric:
		return "symmetric"
	}
	return "not symmetric"
}
