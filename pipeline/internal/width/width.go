// Package width makes text fit the columns of a terminal. It is given text that has been escaped.
package width

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// Of is how many columns s takes.
func Of(s string) int {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return uniseg.StringWidth(s)
		}
	}
	return len(s)
}

// Head is as much of the start of s as fits.
func Head(s string, room int) string {
	for g := uniseg.NewGraphemes(s); g.Next(); {
		room -= g.Width()
		if room < 0 {
			end, _ := g.Positions()
			return s[:end]
		}
	}
	return s
}

// Name cuts the end off a name.
func Name(s string, room int) string {
	if Of(s) <= room {
		return s
	}
	return Head(s, room-1) + "…"
}

// Path cuts the start off a path, since the end tells it from others: at a slash, if one is near.
func Path(s string, room int) string {
	excess := Of(s) - room
	if excess <= 0 {
		return s
	}
	g := uniseg.NewGraphemes(s)
	for excess >= 0 && g.Next() {
		excess -= g.Width()
	}
	_, from := g.Positions()
	rest := s[from:]
	if slash := strings.IndexAny(rest, `/\`); slash > 0 && slash < len(rest)/4 {
		rest = rest[slash:]
	}
	return "…" + rest
}

// List joins as many items as fit, and counts the rest of total. The first is shortened if it must be.
// An item that holds a comma or a quotation mark is quoted as in CSV.
func List(items []string, total, room int) string {
	items = slices.Clone(items)
	for i, item := range items {
		if strings.ContainsAny(item, `,"`) {
			items[i] = `"` + strings.ReplaceAll(item, `"`, `""`) + `"`
		}
	}
	more := func(shown int) string {
		if shown == total {
			return ""
		}
		return fmt.Sprintf(" and %d more", total-shown)
	}
	for shown := len(items); shown > 1; shown-- {
		if list := strings.Join(items[:shown], ", ") + more(shown); Of(list) <= room {
			return list
		}
	}
	if len(items) == 0 {
		return ""
	}
	return Path(items[0], max(room-len(more(1)), 1)) + more(1)
}

// Wrap breaks a text between words. Only a word that is longer than a line is broken.
func Wrap(text string, room int) (lines []string) {
	room = max(room, 2) // the widest character
	for Of(text) > room {
		line := Head(text, room)
		if space := strings.LastIndexByte(text[:len(line)+1], ' '); space > 0 {
			line = text[:space]
		}
		if line == "" {
			break
		}
		lines = append(lines, strings.TrimRight(line, " "))
		text = strings.TrimLeft(text[len(line):], " ")
	}
	return append(lines, text)
}

// Pad adds spaces up to a room.
func Pad(s string, room int) string { return s + strings.Repeat(" ", max(room-Of(s), 0)) }
