// Package paths finds files by patterns that capture what their paths say.
package paths

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/puzzlebatch/batch/inputs/text"
)

// A Pattern finds paths, and captures what they say.
type Pattern struct {
	Dir    string // up to the first wildcard
	glob   string // below Dir
	regexp *regexp.Regexp
	names  []string // of its groups
}

var (
	patternToken = text.Pattern(`\{\w*\}|\*\*/|\*\*|.`)
	anyName      = `([^/.][^/]*?)`
	captured     = map[string]string{"year": `(\d{4})`, "day": `(\d\d?)`, "part": `(0?[12]|(?i:[ab]|one|two))`, "owner": anyName, "name": anyName}
)

// NewPattern takes a relative pattern to start at base.
func NewPattern(base, given string) (*Pattern, error) {
	if given == "" {
		return nil, errors.New("the pattern is empty")
	}
	slashed := path.Clean(filepath.ToSlash(given))
	fixed := slashed
	if wild := strings.IndexAny(slashed, "{*?"); wild >= 0 {
		fixed = slashed[:wild]
	}
	dir, _ := path.Split(fixed)
	p := &Pattern{Dir: Resolve(base, filepath.FromSlash(dir))}

	var glob, expression strings.Builder
	for _, token := range patternToken().FindAllString(slashed[len(dir):], -1) {
		inGlob, inExpression := token, regexp.QuoteMeta(token)
		switch name := strings.Trim(token, "{}"); {
		case len(token) > 1 && token[0] == '{':
			if captured[name] == "" {
				return nil, fmt.Errorf("%s is not one of {year}, {day}, {part}, {owner} and {name}", text.Quote(token))
			}
			inGlob, inExpression = "?*", captured[name]
			p.names = append(p.names, name)
		case token == "**/":
			inExpression = `(?:.*/)?`
		case token == "**":
			inExpression = `.*`
		case token == "*":
			inExpression = `[^/]*`
		case token == "?":
			inExpression = `[^/]`
		case slices.Contains([]string{`\`, "[", "]", "{", "}"}, token):
			inGlob = `\` + token
		}
		glob.WriteString(inGlob)
		expression.WriteString(inExpression)
	}
	p.glob = glob.String()
	var err error
	p.regexp, err = regexp.Compile(`(?s)^` + expression.String() + `$`)
	return p, err
}

// A Match is a path that fits a pattern.
type Match struct {
	Path string
	Captures
}

// Find lists, in order, the directories or else the other files that fit.
func (p *Pattern) Find(directories bool) (list []Match, err error) {
	// Links are not followed by "**", which could go round for ever.
	var options []doublestar.GlobOption
	if strings.Contains(p.glob, "**") {
		options = append(options, doublestar.WithNoFollow())
	}
	matches, err := doublestar.Glob(os.DirFS(p.Dir), p.glob, options...)
	slices.Sort(matches)
	for _, below := range slices.Compact(matches) {
		path := filepath.Join(p.Dir, filepath.FromSlash(below))
		info, statErr := os.Stat(path)
		if c, fits := p.capture(below); fits && directories == (statErr == nil && info.IsDir()) {
			list = append(list, Match{path, c})
		}
	}
	return list, err
}

// capture wants a name that stands twice to say the same both times.
func (p *Pattern) capture(below string) (c Captures, fits bool) {
	groups := p.regexp.FindStringSubmatch(below)
	if groups == nil {
		return c, false
	}
	for i, name := range p.names {
		field, now := c.Field(name), groups[i+1]
		sameNumber := captured[name] != anyName && Number(*field) == Number(now)
		if *field != "" && *field != now && !sameNumber {
			return c, false
		}
		*field = now
	}
	return c, true
}
