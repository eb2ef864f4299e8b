package life

import (
	"errors"
	"fmt"
	"image"
	"regexp"
	"strconv"
	"strings"

	"github.com/puzzlebatch/batch/inputs/text"
)

// A Rule gives the chance, in per cent, that a dead cell is born and that a
// live one survives, for each number of live neighbours.
type Rule struct{ Birth, Survival [9]float64 }

// Conway is B3/S23.
func Conway() Rule { return Rule{Birth: [9]float64{3: 100}, Survival: [9]float64{2: 100, 3: 100}} }

// String is the B/S notation of the conditions that can hold at all.
func (r Rule) String() string { return "B" + counts(r.Birth) + "/S" + counts(r.Survival) }

// counts lists, as digits, the numbers of neighbours that have any chance.
func counts(chances [9]float64) string {
	var digits []byte
	for n, chance := range chances {
		if chance > 0 {
			digits = append(digits, byte('0'+n))
		}
	}
	return string(digits)
}

// A Universe is a rule with the board that its notation may name, as in B3/S23:T30,20.
type Universe struct {
	Rule Rule
	Edge Edge
	Size image.Point // unless the edge is open
}

var (
	birthFirst    = regexp.MustCompile(`^b([0-8]*)(?:(?:[/_]?s|/)([0-8]*))?$`)
	survivalFirst = regexp.MustCompile(`^(?:s([0-8]*)(?:[/_]?b|/|$)|([0-8]*)/b?)([0-8]*)$`)
	boundedBoard  = regexp.MustCompile(`^([tp])(\d{1,9})(?:,(\d{1,9}))?$`)
)

// ParseUniverse reads a rule in any usual spelling. One that is real but not ours is refused by name.
func ParseUniverse(notation string) (Universe, error) {
	rule, board, bounded := strings.Cut(strings.Join(strings.Fields(strings.ToLower(notation)), ""), ":")
	u := Universe{Edge: Open}
	var births, survivals string
	if found := birthFirst.FindStringSubmatch(rule); found != nil {
		births, survivals = found[1], found[2]
	} else if found := survivalFirst.FindStringSubmatch(rule); found != nil {
		births, survivals = found[3], found[1]+found[2]
	} else if rule == "life" {
		births, survivals = "3", "23"
	} else {
		return u, fmt.Errorf("rule %s is not supported: %s", text.Quote(notation), foreignRule(rule))
	}
	for _, n := range births {
		u.Rule.Birth[n-'0'] = 100
	}
	for _, n := range survivals {
		u.Rule.Survival[n-'0'] = 100
	}
	if bounded {
		if err := u.parseBoard(board); err != nil {
			return u, fmt.Errorf("rule %s is not supported: %w", text.Quote(notation), err)
		}
	}
	return u, nil
}

func foreignRule(rule string) string {
	for _, family := range [][2]string{
		{`^[bs]?\d*/[bs]?\d*/[cg]?\d+[vh]?$`, "it is a Generations rule, with more than two states"},
		{`^[bs]?\d*/?[bs]?\d*v$`, "it has the von Neumann neighbourhood"},
		{`^[bs]?\d*/?[bs]?\d*h$`, "it has a hexagonal neighbourhood"},
		{`^map|^[bs](\d-?[cekainyqjrtwz]*)*[/_]?[bs](\d-?[cekainyqjrtwz]*)*$`, "it is non-totalistic, or counts more than 8 neighbours"},
		{`^r\d+,`, "it is a Larger than Life rule"},
		{`history$|super$`, "it has more than two states"},
	} {
		if regexp.MustCompile(family[0]).MatchString(rule) {
			return family[1]
		}
	}
	return "only two-state rules in B/S notation are"
}

func (u *Universe) parseBoard(board string) error {
	found := boundedBoard.FindStringSubmatch(board)
	if found == nil {
		for prefix, name := range map[string]string{"k": "a Klein bottle", "c": "a cross-surface", "s": "a sphere", "t": "a shifted torus"} {
			if strings.HasPrefix(board, prefix) {
				return errors.New("its board is " + name)
			}
		}
		return errors.New("its board is neither :T nor :P with a width and a height")
	}
	u.Size.X, _ = strconv.Atoi(found[2]) // at most nine digits
	if u.Size.Y = u.Size.X; found[3] != "" {
		u.Size.Y, _ = strconv.Atoi(found[3])
	}
	if u.Size.X == 0 || u.Size.Y == 0 {
		return errors.New("its board is a tube, unbounded one way")
	}
	if u.Edge = Torus; found[1] == "p" {
		u.Edge = Dead
	}
	return nil
}
