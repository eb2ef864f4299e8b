//go:build unix

package shell

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/puzzlebatch/batch/inputs/text"
)

var variableUse = text.Pattern(`\$\{?(\w+)`)

func parse(line string) (*syntax.File, error) {
	return syntax.NewParser().Parse(strings.NewReader(line), "")
}

// Parse replaces each placeholder by a reference to an argument of the script, quoted to suit where it stands.
func Parse(line string) (*Command, error) {
	// A word of the same length keeps the offsets, and is valid wherever a placeholder is.
	file, err := parse(placeholder().ReplaceAllStringFunc(line, func(found string) string {
		return strings.Repeat("x", len(found))
	}))
	if err != nil {
		return nil, fmt.Errorf("the shell cannot read this command: %w", err)
	}

	c, done := new(Command), uint(0)
	expandTo := func(end uint, reference string) {
		c.script += Expand(line[done:end], func(name string) string {
			if !slices.Contains(c.names, name) {
				c.names = append(c.names, name)
			}
			return fmt.Sprintf(reference, slices.Index(c.names, name)+1)
		})
		done = end
	}
	const oneWord = `${1+"${%d}"}` // inside double quotes and outside
	for node := range syntax.Preorder(file) {
		if quoted, ok := node.(*syntax.SglQuoted); ok && quoted.Pos().Offset() >= done {
			expandTo(quoted.Pos().Offset(), oneWord)
			expandTo(quoted.End().Offset(), `'"${%d}"'`)
		}
	}
	expandTo(uint(len(line)), oneWord)
	if isPlain().MatchString(placeholder().ReplaceAllString(line, "x")) && !strings.Contains(line, "${") {
		c.words = strings.Fields(line)
	}
	return c, nil
}

// isPlain matches a line in which the shell would only split the words.
var isPlain = text.Pattern(`^[\w./+@:,%-]+( +[\w./+@=:,%-]+)* *$`)

// builtins are also programs, which differ from them.
var builtins = []string{"echo", "printf", "test", "kill", "pwd", "time"}

// withoutShell finds no program if the command needs one.
func (c *Command) withoutShell(launch *Launch) (program string, argv []string) {
	if c.words == nil || launch.Observer == nil || slices.Contains(builtins, c.words[0]) {
		return "", nil
	}
	for _, word := range c.words {
		argv = append(argv, Expand(word, launch.Value))
	}
	return launch.Observer.Find(argv[0]), argv
}

// Words lists the words of a line, without their quotes and with the values of our variables.
func Words(line string) (words []string) {
	file, err := parse(line)
	if err != nil {
		return nil
	}
	for node := range syntax.Preorder(file) {
		if word, ok := node.(*syntax.Word); ok {
			words = append(words, textOf(word.Parts))
		}
	}
	return words
}

func textOf(parts []syntax.WordPart) string {
	var word strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			word.WriteString(strings.ReplaceAll(part.Value, `\`, ""))
		case *syntax.SglQuoted:
			word.WriteString(part.Value)
		case *syntax.DblQuoted:
			word.WriteString(textOf(part.Parts))
		case *syntax.ParamExp:
			if part.Param != nil {
				word.WriteString(os.Getenv(part.Param.Value))
			}
		}
	}
	return word.String()
}
