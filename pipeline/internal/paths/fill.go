package paths

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Has reports whether the pattern captures a name.
func (p *Pattern) Has(name string) bool { return slices.Contains(p.names, name) }

// Project keeps of c what the pattern captures, in one spelling. A match and the input that it is about have the same projection.
func (p *Pattern) Project(c Captures) (kept Captures) {
	for _, name := range p.names {
		if name == "owner" || name == "name" {
			kept.Owner = cmp.Or(c.Owner, c.Name)
		} else {
			*kept.Field(name) = strconv.Itoa(Number(*c.Field(name)))
		}
	}
	return kept
}

// Fill is the one path that the pattern gives for c.
func (p *Pattern) Fill(c Captures) (path string, err error) {
	c.Owner = cmp.Or(c.Owner, c.Name)
	c.Name = c.Owner
	for _, token := range patternToken().FindAllString(p.below, -1) {
		field := c.Field(strings.Trim(token, "{}"))
		switch {
		case strings.ContainsAny(token, "*?"):
			return "", fmt.Errorf("the pattern has a %s, so it does not name a single file", token)
		case field == nil:
			path += token
		case *field == "" || !filepath.IsLocal(*field):
			return "", fmt.Errorf("the input's path gives no %s", token)
		default:
			path += *field
		}
	}
	return filepath.Join(p.Dir, filepath.FromSlash(path)), nil
}
