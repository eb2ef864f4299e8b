// Package paths finds files by patterns that capture what their paths say.
package paths

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"github.com/puzzlebatch/batch/inputs/text"
)

// A Pattern finds paths, and captures what they say.
type Pattern struct {
	Dir    string         // up to the first wildcard
	below  string         // the pattern from there on
	regexp *regexp.Regexp // for the path below Dir
	names  []string       // of its groups

	folders  []*regexp.Regexp // for the name of the folder at each depth, up to the first "**"
	anyDepth bool
}

var (
	patternToken = text.Pattern(`\{\w*\}|\*\*/|\*\*|(?s:.)`)
	anyName      = `([^/.][^/]*?)`
	captured     = map[string]string{"year": `(\d{4})`, "day": `(\d\d?)`, "part": `(0?[12]|(?i:[ab]|one|two))`, "owner": anyName, "name": anyName}
)

// ValidateStars refuses a "**" within a name, which some globs take for "*" and others for any path.
func ValidateStars(slashed string) error {
	for name := range strings.SplitSeq(slashed, "/") {
		if name != "**" && strings.Contains(name, "**") {
			return fmt.Errorf("** must stand alone between slashes; for any depth, write %s", text.Quote("**/"+strings.ReplaceAll(name, "**", "*")))
		}
	}
	return nil
}

// NewPattern takes a relative pattern to start at base.
func NewPattern(base, given string) (*Pattern, error) {
	if given == "" {
		return nil, errors.New("the pattern is empty")
	}
	slashed := path.Clean(filepath.ToSlash(given))
	if err := ValidateStars(slashed); err != nil {
		return nil, err
	}
	fixed := slashed
	if wild := strings.IndexAny(slashed, "{*?"); wild >= 0 {
		fixed = slashed[:wild]
	}
	dir, _ := path.Split(fixed)
	p := &Pattern{Dir: Resolve(base, filepath.FromSlash(dir)), below: slashed[len(dir):]}

	var whole, lastName string // expressions
	for _, token := range patternToken().FindAllString(slashed[len(dir):], -1) {
		expression, err := p.translate(token)
		if err != nil {
			return nil, err
		}
		if isNumber := token == "{day}" || token == "{part}"; isNumber && strings.HasSuffix(whole, `]*`) {
			expression = "?" + expression // or else the star would take all digits but one
		}
		whole += expression
		if token != "/" || p.anyDepth {
			lastName += expression
			continue
		}
		folder, err := regexp.Compile(`^` + lastName + `$`)
		if err != nil {
			return nil, err
		}
		p.folders, lastName = append(p.folders, folder), ""
	}
	var err error
	p.regexp, err = regexp.Compile(`(?s)^` + whole + `$`)
	return p, err
}

// String is the pattern as seen from the working directory.
func (p *Pattern) String() string { return filepath.Join(p.Dir, p.below) }

// translate gives the regular expression for the pattern's next token.
func (p *Pattern) translate(token string) (string, error) {
	switch name := strings.Trim(token, "{}"); {
	case len(token) > 1 && token[0] == '{':
		if captured[name] == "" {
			return "", fmt.Errorf("%s is not one of {year}, {day}, {part}, {owner} and {name}", text.Quote(token))
		}
		p.names = append(p.names, name)
		return captured[name], nil
	case token == "**/":
		p.anyDepth = true
		return `(?:.*/)?`, nil
	case token == "**":
		p.anyDepth = true
		return `.*`, nil
	case token == "*":
		return `[^/]*`, nil
	case token == "?":
		return `[^/]`, nil
	}
	return regexp.QuoteMeta(token), nil
}

// A Match is a path that fits a pattern.
type Match struct {
	Path string
	Captures
}

// Find lists, in order, the directories or else the other files that fit.
// A folder that could hold one, and cannot be read, is an error.
func (p *Pattern) Find(directories bool) (list []Match, err error) {
	err = Walk(p.Dir, func(path string, isDir bool) bool {
		below, _ := Below(p.Dir, path)
		below = filepath.ToSlash(below)
		if m, fits := p.capture(below); fits && isDir == directories {
			m.Path = path
			list = append(list, m)
		}
		if depth := strings.Count(below, "/"); depth < len(p.folders) {
			return p.folders[depth].MatchString(filepath.Base(path))
		}
		return p.anyDepth
	})
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		err = nil
	}
	slices.SortFunc(list, func(a, b Match) int { return strings.Compare(filepath.ToSlash(a.Path), filepath.ToSlash(b.Path)) })
	return list, err
}

// Fits reports whether a slashed path matches, if the pattern was made with the base ".".
func (p *Pattern) Fits(slashed string) bool {
	below, isWithin := Below(p.Dir, filepath.FromSlash(slashed))
	_, fits := p.capture(filepath.ToSlash(below))
	return isWithin && fits
}

// capture wants a name that stands twice to say the same both times.
func (p *Pattern) capture(below string) (m Match, fits bool) {
	spans := p.regexp.FindStringSubmatchIndex(below)
	if spans == nil {
		return m, false
	}
	for i, name := range p.names {
		start, end := spans[2*i+2], spans[2*i+3]
		field, now := m.Field(name), below[start:end]
		isPerson := captured[name] == anyName
		sameNumber := !isPerson && Number(*field) == Number(now)
		if *field != "" && *field != now && !sameNumber {
			return m, false
		}
		*field = now
	}
	return m, true
}
