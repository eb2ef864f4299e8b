// Package fit makes text fit the columns of a terminal. It is given text that has been escaped.
package fit

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// Width is how many columns s takes.
func Width(s string) int {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return uniseg.StringWidth(s)
		}
	}
	return len(s)
}

// Head is as much of the start of s as fits.
func Head(s string, width int) string {
	for g := uniseg.NewGraphemes(s); g.Next(); {
		width -= g.Width()
		if width < 0 {
			end, _ := g.Positions()
			return s[:end]
		}
	}
	return s
}

// Name cuts the end off a name.
func Name(s string, width int) string {
	if Width(s) <= width {
		return s
	}
	return Head(s, width-1) + "…"
}

// Path cuts the start off a path, since the end tells it from others: at a slash, if one is near.
func Path(s string, width int) string {
	excess := Width(s) - width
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
func List(items []string, total, width int) string {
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
		if list := strings.Join(items[:shown], ", ") + more(shown); Width(list) <= width {
			return list
		}
	}
	if len(items) == 0 {
		return ""
	}
	return Path(items[0], max(width-len(more(1)), 1)) + more(1)
}

// Wrap breaks a text between words. Only a word that is longer than a line is broken.
func Wrap(text string, width int) (lines []string) {
	width = max(width, 2) // the widest character
	for Width(text) > width {
		line := Head(text, width)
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

// Pad adds spaces up to a width.
func Pad(s string, width int) string { return s + strings.Repeat(" ", max(width-Width(s), 0)) }
