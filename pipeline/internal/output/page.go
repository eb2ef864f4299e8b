package output

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/internal/escape"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A Page keeps the tables of the HTML report within its limits.
type Page struct {
	Dirs            []string // where else a picture's relative path may start
	LeftOut         []string
	PicturesLeftOut int
	pictureBytes    int
}

// mostRows of one table, or of one kind's results, keep a page quick to open.
const mostRows = 10_000

// A PageTable is a table as page/page.js takes it.
type PageTable struct {
	ID     string    `json:"id"`
	Title  string    `json:"title"`
	Note   string    `json:"note,omitempty"`
	Header []string  `json:"header"`
	Owners []string  `json:"owners"` // for each column that is someone's input
	Rows   []pageRow `json:"rows"`
}

type pageRow struct {
	Cells   []string       `json:"cells"`
	Details map[int]string `json:"details,omitempty"`
	Picture string         `json:"picture,omitempty"` // a PNG in base64
	File    string         `json:"file,omitempty"`    // that the picture belongs to
	Example bool           `json:"example,omitempty"`
}

// Comma writes a count for a sentence.
func Comma(n int) string { return humanize.Comma(int64(n)) }

// LeaveOut notes what the page lacks.
func (p *Page) LeaveOut(format string, args ...any) {
	if note := escape.Terminal(fmt.Sprintf(format, args...)); !slices.Contains(p.LeftOut, note) {
		p.LeftOut = append(p.LeftOut, note)
	}
}

// Table gives each kind or file its share of the rows, so that a large one does not crowd out the others.
func (p *Page) Table(t Table) PageTable {
	t = t.forReading()
	shown := PageTable{ID: t.Section, Title: t.Title, Note: t.Note, Header: Escaped(t.header(), escape.Terminal), Rows: []pageRow{}}
	for _, c := range t.Columns {
		shown.Owners = append(shown.Owners, escape.Terminal(c.Owner))
	}
	grouped := slices.IndexFunc(t.Columns, func(c Column) bool { return c.Role == Heading })
	job := slices.IndexFunc(t.Columns, func(c Column) bool { return c.Role == Place })
	taken := map[string]int{}
	for r := range t.Rows {
		if r.Origin.Tree != "" {
			r.Cells[job] = r.Origin.Tree + "/" + r.Cells[job]
		}
		var group string
		if grouped >= 0 {
			group = r.Cells[grouped]
		}
		taken[group]++
		if taken[group] <= mostRows && len(shown.Rows) < 5*mostRows {
			shown.Rows = append(shown.Rows, p.row(r))
		}
	}
	if len(shown.Rows) < t.Length {
		p.LeaveOut("%s: only %s of the %s rows are here. The JSON or CSV of batch compare has all.", t.Title, Comma(len(shown.Rows)), Comma(t.Length))
	}
	return shown
}

// row lets a list that is cut short open to the whole.
func (p *Page) row(r Row) pageRow {
	shown := pageRow{Cells: Escaped(r.Cells, escape.Terminal), Details: map[int]string{}, Example: r.Example}
	maps.Copy(shown.Details, r.Details)
	for column, list := range r.lists {
		if len(list) > mostListed {
			shown.Details[column] = escape.Terminal(strings.Join(list, ", "))
		}
	}
	if r.Picture != "" {
		shown.Picture, shown.File = p.loadPicture(r.Origin.Dir, r.Picture), escape.Terminal(r.Origin.File)
	}
	return shown
}

// MaxPictureBytes keeps a page with thousands of pictures small enough to open.
const MaxPictureBytes = 32 << 20

// loadPicture returns a picture in base64, or nothing.
func (p *Page) loadPicture(runDir, path string) string {
	isPNG := func(data []byte) bool { return bytes.HasPrefix(data, []byte("\x89PNG\r\n\x1a\n")) }
	png := p.load(runDir, path, MaxPictureBytes-p.pictureBytes, isPNG)
	if png == nil {
		p.PicturesLeftOut++
	}
	p.pictureBytes += len(png)
	return base64.StdEncoding.EncodeToString(png)
}

// ShrunkInput is the text of the input that a record names, if the file is small and still has the record's digest.
func (p *Page) ShrunkInput(runDir string, c *record.Check) string {
	const mostBytes = 16 << 10
	clean := func(data []byte) []byte { return bytes.TrimSuffix(data, []byte("\n")) }
	data := p.load(runDir, c.Path, mostBytes, func(data []byte) bool { return record.HashOf(clean(data)) == c.Digest })
	return strings.Join(Escaped(strings.Split(string(clean(data)), "\n"), escape.Terminal), "\n")
}

// load takes only the content that is expected: someone else's log could name any file.
// The run's directory comes first, since another run may have used the same path.
func (p *Page) load(runDir, path string, limit int, expected func([]byte) bool) []byte {
	for _, dir := range slices.Concat([]string{runDir, ""}, p.Dirs) {
		if data := readRegular(filepath.Join(dir, path), limit); data != nil && expected(data) {
			return data
		}
	}
	return nil
}

func readRegular(path string, limit int) []byte {
	file, regular := inputs.OpenStream(path)
	if file == nil {
		return nil
	}
	defer file.Close()
	if !regular {
		return nil
	}
	data, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if err != nil || len(data) > limit {
		return nil
	}
	return data
}
