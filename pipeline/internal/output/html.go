package output

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"strings"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/internal/atomicfile"
	"github.com/puzzlebatch/batch/pipeline/internal/escape"
)

//go:embed page
var pageFiles embed.FS

const defaultTitle = "Results side by side"

// pageMarks are in the head of a report: of the first release, or of a later one.
var pageMarks = []string{"<title>" + defaultTitle + "</title>", `<meta name="generator" content="puzzlebatch">`}

// SaveHTML writes the page to a file. It overwrites nothing but an earlier page:
// with "--html logs/*" and the page's name forgotten, that would be a log.
func SaveHTML(path string, write func(io.Writer) error) error {
	if old, regular := inputs.OpenStream(path); old != nil {
		var head []byte
		if regular {
			head, _ = io.ReadAll(io.LimitReader(old, 512)) // what cannot be read will not be written either
		}
		_ = old.Close()
		if len(head) > 0 && !bytes.Contains(head, []byte(pageMarks[0])) && !bytes.Contains(head, []byte(pageMarks[1])) {
			return fmt.Errorf("%s exists and is not a report, and was left as it is", path)
		}
	}
	return atomicfile.Write(context.Background(), nil, path, write)
}

// WriteHTML writes the page around the data that page/page.js draws.
func WriteHTML(w io.Writer, title string, page any) error {
	data, err := json.Marshal(page) // it escapes '<', so nothing in it can close the script element
	if err != nil {
		return err
	}
	read := func(names ...string) (all string) {
		for _, name := range names {
			content, _ := pageFiles.ReadFile("page/" + name) // it is there
			all += string(content)
		}
		return all
	}
	_, err = strings.NewReplacer(
		"/* title */", html.EscapeString(escape.Terminal(cmp.Or(title, defaultTitle))),
		"/* style */", read("page.css"),
		"/* script */", read("dom.js", "pickers.js", "tables.js", "charts.js", "soups.js", "page.js"),
		"/* data */", string(data),
	).WriteString(w, read("page.html"))
	return err
}
