package text

import (
	"bytes"
	"errors"
)

// MaxMargin is how many lines of other text may stand above an input, and how
// many below: room for a title, a fence or the answers, but not for an article.
const MaxMargin = 5

// ErrQuoted is wrapped by the fault of an input that may be only quoted, in a program or a page.
var ErrQuoted = errors.New("too much else stands beside the input")

// A Margin collects the lines on one side of an input that are not part of it.
type Margin struct {
	Lines int
	fault error
}

// Add notes one line. Blank lines do not count.
func (m *Margin) Add(line Line) {
	if line.Blank() {
		return
	}
	m.Lines++
	switch {
	case m.fault != nil:
	case bytes.IndexByte(line.Text, 0) >= 0:
		m.fault = line.Errorf(bytes.IndexByte(line.Text, 0), "a zero byte; the file may be damaged or cut off")
	case LooksLikeCode(line.Text):
		m.fault = line.Errorf(0, "%w: this looks like source code", ErrQuoted)
	case m.Lines > MaxMargin:
		m.fault = line.Errorf(0, "%w: more than %d lines of other text", ErrQuoted, MaxMargin)
	}
}

// Err says why the margin cannot be passed over, if it cannot.
func (m *Margin) Err() error { return m.fault }

// IsFence reports whether a trimmed line opens or closes a block of code in Markdown.
func IsFence(line []byte) bool {
	return bytes.HasPrefix(line, []byte("```")) || bytes.HasPrefix(line, []byte("~~~"))
}

var (
	codeEndings = []string{"{", "{-", "/*", ");", "= [", "= ("}
	codeMarks   = []string{"'''", "<<~", "<<-", "<<EOF", "<<'", "#!/", "__END__", "__DATA__"}
)

// LooksLikeCode reports whether a trimmed line opens or closes a block or a
// string the way programming languages do and titles do not.
func LooksLikeCode(line []byte) bool {
	if IsFence(line) {
		return false
	}
	for _, ending := range codeEndings {
		if bytes.HasSuffix(line, []byte(ending)) {
			return true
		}
	}
	for _, mark := range codeMarks {
		if bytes.Contains(line, []byte(mark)) {
			return true
		}
	}
	return bytes.Count(line, []byte{'"'})%2 == 1 || bytes.Count(line, []byte{'`'})%2 == 1
}
