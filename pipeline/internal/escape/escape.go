// Package escape keeps users' text, above all file names, from acting as
// anything but text where it is shown.
package escape

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Terminal spells out whatever could move the cursor, change colours or
// reorder the line, and bytes that are not UTF-8, the way Go would.
func Terminal(s string) string { return spellOut(s, "") }

// CSV is for a cell that a spreadsheet may open: a leading apostrophe keeps it
// from becoming a formula. A negative number is none. Line ends stay, since CSV can quote them.
func CSV(s string) string {
	s = spellOut(s, "\n")
	if start := strings.TrimLeft(s, " \n"); start != "" && strings.IndexByte("=+-@", start[0]) >= 0 && !isNegativeNumber(s) {
		return "'" + s
	}
	return s
}

func isNegativeNumber(s string) bool {
	_, err := strconv.ParseFloat(s, 64)
	return err == nil && strings.Trim(s[1:], "0123456789.") == "" && s[0] == '-'
}

// Markdown is for running text or a table's cell.
func Markdown(s string) string { return markdown.Replace(Terminal(s)) }

var markdown = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "$", `\$`,
	"<", "&lt;", ">", "&gt;", "&", "&amp;",
)

// FileName reduces s to at most n characters that are safe in a file name on any system.
func FileName(s string, n int) string {
	safe := strings.Map(func(r rune) rune {
		if r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r) || r == '.' || r == '-') {
			return r
		}
		return '_'
	}, s)
	return strings.TrimLeft(safe[max(0, len(safe)-n):], ".-")
}

func spellOut(s, keep string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' }) {
		return s
	}
	var out strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&out, `\x%02x`, s[0])
		case unicode.IsGraphic(r) || strings.ContainsRune(keep, r):
			out.WriteString(s[:size])
		default:
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
		s = s[size:]
	}
	return out.String()
}
