package format

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
)

// namedRules are in lower case, without spaces and hyphens.
var namedRules = map[string]string{
	"life": "b3/s23", "conway": "b3/s23", "conwayslife": "b3/s23", "conway'slife": "b3/s23",
	"highlife": "b36/s23", "34life": "b34/s34", "antilife": "b0123478/s01234678", "longlife": "b345/s5",
	"lifewithoutdeath": "b3/s012345678", "plowworld": "b378/s012345678", "diamoeba": "b35678/s5678",
	"dayandnight": "b3678/s34678", "day&night": "b3678/s34678", "seeds": "b2/s", "persianrug": "b234/s",
	"replicator": "b1357/s1357", "fredkin": "b1357/s02468", "move": "b368/s245", "morley": "b368/s245", "2x2": "b36/s125",
	"maze": "b3/s12345", "mazectric": "b3/s1234", "anneal": "b4678/s35678", "coral": "b3/s45678",
	"drylife": "b37/s23", "pedestrianlife": "b38/s23", "eightlife": "b3/s238", "honeylife": "b38/s238",
	historyRule: "b3/s23",
}

// historyRule is Conway's rule with marks on the cells, which we drop.
const historyRule = "lifehistory"

// splitNotation also puts both halves in lower case, without spaces.
func splitNotation(notation string) (rule, board string) {
	rule, board, _ = strings.Cut(strings.Join(strings.Fields(strings.ToLower(notation)), ""), ":")
	return rule, board
}

func ruleNamed(rule string) (string, bool) {
	spelt, ok := namedRules[strings.ReplaceAll(rule, "-", "")]
	return spelt, ok
}

// ParseUniverse reads a rule by any usual spelling or name. The error for another family's rule names the family.
func ParseUniverse(notation string) (rule.Universe, error) {
	name, board := splitNotation(notation)
	if spelt, ok := ruleNamed(name); ok {
		name = spelt
	}
	u := rule.Universe{Edge: rule.Open}
	births, survivals, ok := splitRule(withTwoStates().ReplaceAllString(name, "$1"))
	if !ok {
		return u, fmt.Errorf("rule %s is not supported: %s", text.Quote(notation), whyUnsupported(name))
	}
	for _, n := range births {
		u.Rule.Birth[n-'0'] = 100
	}
	for _, n := range survivals {
		u.Rule.Survival[n-'0'] = 100
	}
	if err := parseBoard(&u, board); err != nil {
		return u, fmt.Errorf("rule %s is not supported: %w", text.Quote(notation), err)
	}
	return u, nil
}

// A Generations rule of two states is an ordinary one.
var withTwoStates = text.Pattern(`^([^/]*/[^/]*)/[cg]?2$`)

var ruleHalves = text.Pattern(`^([bs]?)([0-8]*)([/_]?)([bs]?)([0-8]*)$`)

// splitRule needs a letter or a slash. One letter tells both halves, and without any, survival comes first.
func splitRule(rule string) (births, survivals string, ok bool) {
	found := ruleHalves().FindStringSubmatch(rule)
	if found == nil {
		return "", "", false
	}
	firstLetter, first, slash, secondLetter, second := found[1], found[2], found[3], found[4], found[5]
	switch {
	case firstLetter == secondLetter && (firstLetter != "" || slash != "/"):
		return "", "", false
	case firstLetter == "b" || secondLetter == "s":
		return first, second, true
	}
	return second, first, true
}

// spaceInRule matches where a space stands inside a rule: beside a mark, or before a letter and its digits.
var spaceInRule = text.Pattern(`(?i)[/,]\s|:\s[tp]\d|(^|[\d/])[bs]\s\d|\s[/:,]|\s[bs]\d*($|[/:\s])`)

// cutNotation parts a rule at the end of a line from any other text after it. As in Golly, a space ends it.
func cutNotation(line string) (notation, rest string) {
	words := strings.Fields(line)
	for n := min(len(words), 3); n > 1; n-- {
		rule, _ := splitNotation(strings.Join(words[:n], " "))
		if _, named := ruleNamed(rule); named && !strings.Contains(strings.Join(words[:n-1], ""), ":") {
			words = append([]string{strings.Join(words[:n], " ")}, words[n:]...)
			break
		}
	}
	n := min(len(words), 1)
	for n < len(words) && n < 8 && spaceInRule().MatchString(words[n-1]+" "+words[n]) && !endsInComma(words[:n]) {
		n++
	}
	return strings.TrimSuffix(strings.Join(words[:n], " "), ","), strings.Join(words[n:], " ")
}

// endsInComma is false for the comma that may part a board's width from its height.
func endsInComma(words []string) bool {
	rule, board := splitNotation(strings.Join(words, ""))
	return strings.HasSuffix(rule, ",") || strings.HasSuffix(board, ",") && strings.Count(board, ",") > 1
}

func whyUnsupported(rule string) string {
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

var (
	boundedBoard = text.Pattern(`^([tp])(\d{0,9})(?:[+-]0+)?(?:,(?:(\d{1,9})(?:[+-]0+)?)?)?$`)
	otherBoards  = map[byte]string{'k': "a Klein bottle", 'c': "a cross-surface", 's': "a sphere", 't': "a shifted torus"}
)

func parseBoard(u *rule.Universe, board string) error {
	if board == "" || len(board) == 1 && otherBoards[board[0]] != "" {
		return nil // without a size, any board is the open plane
	}
	found := boundedBoard().FindStringSubmatch(board)
	if found == nil {
		if name := otherBoards[board[0]]; name != "" {
			return errors.New("its board is " + name)
		}
		return errors.New("its board is neither :T nor :P with a width and a height")
	}
	u.Size.X, _ = strconv.Atoi(found[2]) // at most nine digits, and none is 0
	u.Size.Y = u.Size.X
	if found[3] != "" {
		u.Size.Y, _ = strconv.Atoi(found[3])
	}
	switch {
	case u.Size.X == 0 && u.Size.Y == 0:
	case u.Size.X == 0 || u.Size.Y == 0:
		return errors.New("its board is a tube, unbounded one way")
	case found[1] == "p":
		u.Edge = rule.Dead
	default:
		u.Edge = rule.Torus
	}
	return nil
}
