package output

import (
	"bufio"
	"cmp"
	"encoding/xml"
	"iter"

	"github.com/puzzlebatch/batch/pipeline/internal/escape"
)

// A TestCase is one run or one result, for JUnit. It has passed unless it has a Failure or is Skipped.
type TestCase struct {
	Class   string `xml:"classname,attr"`
	Name    string `xml:"name,attr"`
	Seconds string `xml:"time,attr,omitempty"`
	Failure *Cause `xml:"failure"`
	Skipped *Cause `xml:"skipped"`
}

// A Cause is why a test case has not passed.
type Cause struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// NewCause spells out the control characters of the message. The text has none.
// Without a text it repeats the message, which GitLab does not show.
func NewCause(message, text string) *Cause {
	return &Cause{escape.Terminal(message), cmp.Or(text, escape.Terminal(message))}
}

type testSuites struct {
	XMLName xml.Name  `xml:"testsuites"`
	Suite   testSuite `xml:"testsuite"`
}

type testSuite struct {
	Name     string    `xml:"name,attr"`
	Tests    int       `xml:"tests,attr"`
	Failures int       `xml:"failures,attr"`
	Errors   int       `xml:"errors,attr"` // always 0, but some readers insist on it
	Skipped  int       `xml:"skipped,attr"`
	Cases    testCases `xml:"testcase"`
}

// testCases are encoded one by one, since there may be millions.
type testCases iter.Seq[TestCase]

func (cases testCases) MarshalXML(e *xml.Encoder, start xml.StartElement) error {
	for c := range cases {
		c.Class, c.Name = escape.Terminal(c.Class), escape.Terminal(c.Name)
		if err := e.EncodeElement(c, start); err != nil {
			return err
		}
	}
	return nil
}

func writeJUnit(out *bufio.Writer, d *Document) error {
	suite := testSuite{Name: escape.Terminal(cmp.Or(d.Title, "batch")), Cases: testCases(d.TestCases)}
	for c := range d.TestCases {
		suite.Tests++
		switch {
		case c.Failure != nil:
			suite.Failures++
		case c.Skipped != nil:
			suite.Skipped++
		}
	}
	_, _ = out.WriteString(xml.Header)
	encoder := xml.NewEncoder(out)
	encoder.Indent("", "  ")
	if err := encoder.Encode(testSuites{Suite: suite}); err != nil {
		return err
	}
	return out.WriteByte('\n')
}
