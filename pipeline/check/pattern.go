package check

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/puzzlebatch/batch/inputs/text"
)

// captures are what a path says, as it spells it. Each may be empty.
type captures struct{ year, day, part, owner, name string }

func (c *captures) field(name string) *string {
	switch name {
	case "year":
		return &c.year
	case "day":
		return &c.day
	case "part":
		return &c.part
	case "owner":
		return &c.owner
	case "name":
		return &c.name
	}
	return nil
}

// numberIn reads a captured year, day or part. It is 0 if there is none.
func numberIn(captured string) int {
	switch strings.ToLower(captured) {
	case "a", "one":
		return 1
	case "b", "two":
		return 2
	}
	n, _ := strconv.Atoi(captured) // the pattern has matched only digits
	return n
}

// A pattern finds paths, and captures what they say.
type pattern struct {
	dir    string // up to the first wildcard
	glob   string // below dir
	regexp *regexp.Regexp
	names  []string // of its groups
}

var (
	patternToken = text.Pattern(`\{\w*\}|\*\*/|\*\*|.`)
	anyName      = `([^/.][^/]*?)`
	captured     = map[string]string{"year": `(\d{4})`, "day": `(\d\d?)`, "part": `(0?[12]|(?i:[ab]|one|two))`, "owner": anyName, "name": anyName}
)

// newPattern takes a relative pattern to start at base.
func newPattern(base, given string) (*pattern, error) {
	if given == "" {
		return nil, errors.New("the pattern is empty")
	}
	slashed := path.Clean(filepath.ToSlash(given))
	fixed := slashed
	if wild := strings.IndexAny(slashed, "{*?"); wild >= 0 {
		fixed = slashed[:wild]
	}
	dir, _ := path.Split(fixed)
	p := &pattern{dir: resolve(base, filepath.FromSlash(dir))}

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

func resolve(base, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(base, path)
}

// A found is a path that fits a pattern.
type found struct {
	path string
	captures
}

// find lists, in order, the directories or else the other files that fit.
func (p *pattern) find(directories bool) (list []found, err error) {
	// Links are not followed by "**", which could go round for ever.
	var options []doublestar.GlobOption
	if strings.Contains(p.glob, "**") {
		options = append(options, doublestar.WithNoFollow())
	}
	matches, err := doublestar.Glob(os.DirFS(p.dir), p.glob, options...)
	slices.Sort(matches)
	for _, below := range slices.Compact(matches) {
		path := filepath.Join(p.dir, filepath.FromSlash(below))
		info, statErr := os.Stat(path)
		if c, fits := p.capture(below); fits && directories == (statErr == nil && info.IsDir()) {
			list = append(list, found{path, c})
		}
	}
	return list, err
}

// capture wants a name that stands twice to say the same both times.
func (p *pattern) capture(below string) (c captures, fits bool) {
	groups := p.regexp.FindStringSubmatch(below)
	if groups == nil {
		return c, false
	}
	for i, name := range p.names {
		field, now := c.field(name), groups[i+1]
		sameNumber := captured[name] != anyName && numberIn(*field) == numberIn(now)
		if *field != "" && *field != now && !sameNumber {
			return c, false
		}
		*field = now
	}
	return c, true
}
