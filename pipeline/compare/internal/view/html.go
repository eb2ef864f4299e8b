package view

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"path/filepath"
	"strings"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/compare/internal/section"
	"github.com/puzzlebatch/batch/pipeline/internal/escape"
	"github.com/puzzlebatch/batch/pipeline/internal/whole"
)

//go:embed page
var pageFiles embed.FS

const defaultTitle = "Results side by side"

// pageMarks are in the head of a report: of the first release, or of a later one.
var pageMarks = []string{"<title>" + defaultTitle + "</title>", `<meta name="generator" content="puzzlebatch">`}

// SaveHTML writes the page to a file. It overwrites nothing but an earlier page:
// with "--html logs/*" and the page's name forgotten, that would be a log.
func SaveHTML(r *section.Report, path string) error {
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
	return whole.Write(context.Background(), path, func(w io.Writer) error { return WriteHTML(r, w) })
}

// WriteHTML writes the report as one page that needs no other file and no network.
func WriteHTML(r *section.Report, w io.Writer) error {
	if r.Options().Section != "" {
		return fmt.Errorf("the report was opened for the section %s alone", r.Options().Section)
	}
	data, err := json.Marshal(newPage(r)) // it escapes '<', so nothing in it can close the script element
	if err = cmp.Or(err, r.Store().Err()); err != nil {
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
		"/* title */", html.EscapeString(escape.Terminal(cmp.Or(r.Title, defaultTitle))),
		"/* style */", read("page.css"),
		"/* script */", read("dom.js", "tables.js", "charts.js", "page.js"),
		"/* data */", string(data),
	).WriteString(w, read("page.html"))
	return err
}

// maxPictureBytes keeps a page with thousands of pictures small enough to open.
const maxPictureBytes = 32 << 20

// A pictureLoader takes the pictures that records name into a page.
type pictureLoader struct {
	dirs          []string // where else a relative path may start
	room, leftOut int
}

// load returns a picture in base64, or nothing.
func (l *pictureLoader) load(path string) string {
	if path == "" {
		return ""
	}
	png := readPNG(path, l.room)
	for i := 0; png == nil && i < len(l.dirs); i++ {
		png = readPNG(filepath.Join(l.dirs[i], path), l.room)
	}
	if png == nil {
		l.leftOut++
	}
	l.room -= len(png)
	return base64.StdEncoding.EncodeToString(png)
}

// readPNG takes nothing but a PNG: someone else's log could name any file.
func readPNG(path string, limit int) []byte {
	file, regular := inputs.OpenStream(path)
	if file == nil {
		return nil
	}
	defer file.Close()
	if !regular {
		return nil
	}
	data, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if err != nil || len(data) > limit || !bytes.HasPrefix(data, []byte("\x89PNG\r\n\x1a\n")) {
		return nil
	}
	return data
}
