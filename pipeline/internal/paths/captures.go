package paths

import (
	"strconv"
	"strings"
)

// Captures are what a path says, as it spells it. Each may be empty.
type Captures struct{ Year, Day, Part, Owner, Name string }

// Field is nil for a name that no path captures.
func (c *Captures) Field(name string) *string {
	switch name {
	case "year":
		return &c.Year
	case "day":
		return &c.Day
	case "part":
		return &c.Part
	case "owner":
		return &c.Owner
	case "name":
		return &c.Name
	}
	return nil
}

// Number reads a captured year, day or part. It is 0 if there is none.
func Number(captured string) int {
	switch strings.ToLower(captured) {
	case "a", "one":
		return 1
	case "b", "two":
		return 2
	}
	n, _ := strconv.Atoi(captured) // the pattern has matched only digits
	return n
}

// Puzzle is as in "2020/11", as far as that is known.
func (c Captures) Puzzle() string {
	switch {
	case c.Day == "":
		return ""
	case c.Year == "":
		return strconv.Itoa(Number(c.Day))
	}
	return strconv.Itoa(Number(c.Year)) + "/" + strconv.Itoa(Number(c.Day))
}
