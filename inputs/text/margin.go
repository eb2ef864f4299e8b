package text

import "bytes"

// MaxMargin is how many lines of other text may stand above an input, and how
// many below: room for a title, a fence or the answers, but not for an article.
const MaxMargin = 5

// A Margin collects the lines on one side of an input that are not part of it.
type Margin struct {
	Lines int
	Code  bool // some line reads like source code, so the input is only quoted
	fault error
}

// Add notes one line. Blank lines do not count.
func (m *Margin) Add(line Line) {
	if line.Blank() {
		return
	}
	m.Lines++
	switch {
	case m.Code:
	case LooksLikeCode(line.Text):
		m.Code = true
		m.fault = line.Errorf(0, "this looks like source code or binary data, not a note beside an input")
	case m.Lines == MaxMargin+1:
		m.fault = line.Errorf(0, "more than %d lines of other text stand beside the input", MaxMargin)
	}
}

// Err says why the margin cannot be passed over, if it cannot.
func (m *Margin) Err() error { return m.fault }

var (
	codeEndings = []string{"{", "(", "[", `";`, "`;", "';", ");", "];", "};", `"""`, "'''", `"#;`}
	codeMarks   = []string{"= `", "=`", `= "`, `="`, "= '", `r#"`, `"""`, "<<~", "<<-", "<<EOF", "<<'", "(`", `("`, "#!/"}
)

// LooksLikeCode reports whether a trimmed line opens or closes a block or a
// string the way programming languages do and titles do not, or is not text at all.
func LooksLikeCode(line []byte) bool {
	if bytes.IndexByte(line, 0) >= 0 {
		return true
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
	return false
}
