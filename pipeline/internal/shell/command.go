// Package shell runs a command line so that none of its processes outlives it.
package shell

import (
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/inputs/text"
)

// placeholder matches a name in braces, that in two pairs, which stands for itself, and the shell's own ${name}.
var placeholder = text.Pattern(`\$?\{\{(?:` + placeholderNames + `)\}\}|\$?\{(?:` + placeholderNames + `)\}`)

const placeholderNames = `|year|day|part|owner|name|file|bin|input|text`

// Expand replaces each placeholder in a text by what value gives for its name. "{}" is named "input".
func Expand(template string, value func(name string) string) string {
	return placeholder().ReplaceAllStringFunc(template, func(found string) string {
		switch {
		case found[0] == '$':
			return found
		case strings.HasPrefix(found, "{{"):
			return found[1 : len(found)-1]
		case found == "{}":
			return value("input")
		}
		return value(strings.Trim(found, "{}"))
	})
}

// Placeholders lists the placeholders of a text, each once.
func Placeholders(template string) (names []string) {
	Expand(template, func(name string) string {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
		return ""
	})
	return names
}

// A Command is a line for the shell. The values of its placeholders never become part of that line.
type Command struct {
	names []string // of the values that script refers to, in order
	// script is the line as the shell gets it.
	script string
	words  []string // with their placeholders, if the line is one program with its arguments and so needs no shell
}

// Uses reports whether the command has any of these placeholders.
func (c *Command) Uses(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return slices.Contains(c.names, name) })
}

// Variables lists the variables that a line names.
func Variables(line string) (names []string) {
	for _, found := range variableUse().FindAllStringSubmatch(line, -1) {
		names = append(names, found[1])
	}
	return names
}

var plainWord = text.Pattern(`^[\w./+@=:,%-]+$`)

// Join joins words so that a POSIX shell splits them again.
func Join(words []string) string {
	quoted := slices.Clone(words)
	for i, w := range quoted {
		if !plainWord().MatchString(w) {
			quoted[i] = "'" + strings.ReplaceAll(w, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
