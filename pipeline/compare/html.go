package compare

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/internal/escape"
	"github.com/puzzlebatch/batch/pipeline/internal/whole"
)

var (
	//go:embed page/page.html
	pageHTML string
	//go:embed page/page.css
	pageCSS string
	//go:embed page/page.js
	pageJS string
	//go:embed page/details.js
	detailsJS string
)

// maxPictureBytes keeps a page with thousands of pictures small enough to open.
const maxPictureBytes = 32 << 20

// A page is the data that page.js draws. It only ever sets text, never markup.
type page struct {
	Warnings   []string    `json:"warnings"`
	Tables     []pageTable `json:"tables"`
	Histograms []histogram `json:"histograms"`
	Sweeps     []Sweep     `json:"sweeps"`
}

type pageTable struct {
	ID       string           `json:"id"`
	Title    string           `json:"title"`
	Header   []string         `json:"header"`
	Rows     [][]string       `json:"rows"`
	Pictures map[int]string   `json:"pictures,omitempty"` // PNG in base64, by row
	Details  []map[int]string `json:"details,omitempty"`  // by row and column
}

type histogram struct {
	Title string  `json:"title"`
	Min   float64 `json:"min"`
	Step  float64 `json:"step"`
	Bins  []int   `json:"bins"`
}

// SaveHTML writes the page to a file. It overwrites nothing but an earlier page:
// with "--html logs/*" and the page's name forgotten, that would be a log.
func (r *Report) SaveHTML(path string) error {
	if old, regular := inputs.OpenStream(path); old != nil {
		var head []byte
		if regular {
			head, _ = io.ReadAll(io.LimitReader(old, 512)) // what cannot be read will not be written either
		}
		_ = old.Close()
		if len(head) > 0 && !bytes.Contains(head, []byte("<title>Results side by side</title>")) {
			return fmt.Errorf("%s exists and is not a report, and was left as it is", path)
		}
	}
	return whole.Write(context.Background(), path, r.WriteHTML)
}

// WriteHTML writes the report as one page that needs no other file and no network.
func (r *Report) WriteHTML(w io.Writer) error {
	p := page{Sweeps: r.Sweeps, Tables: []pageTable{}, Histograms: []histogram{}, Warnings: []string{}}
	for _, warning := range r.Warnings {
		p.Warnings = append(p.Warnings, escape.Terminal(warning))
	}
	for _, t := range r.tables() {
		shown := pageTable{ID: t.section, Title: t.title, Header: t.header}
		t.each(escape.Terminal, func(cells []string) { shown.Rows = append(shown.Rows, cells) })
		shown.Rows = shown.Rows[1:]
		for row := 0; t.details != nil && row < t.length; row++ {
			shown.Details = append(shown.Details, t.details(row))
		}
		if t.section == "results" {
			var left int
			shown.Pictures, left = r.pictures()
			if left > 0 {
				p.Warnings = append(p.Warnings, fmt.Sprintf("%d pictures are left out: they cannot be read, or would take the page past %d MiB.", left, maxPictureBytes>>20))
			}
		}
		if t.length > 0 || t.section == "changes" && r.Changes != nil {
			p.Tables = append(p.Tables, shown)
		}
	}
	for _, k := range r.Kinds {
		for _, s := range k.Spreads {
			if s.Min < s.Max {
				p.Histograms = append(p.Histograms, newHistogram(k.Kind+": "+s.Name, s))
			}
		}
	}
	data, err := json.Marshal(p) // it escapes '<', so nothing in it can close the script element
	if err != nil {
		return err
	}
	_, err = strings.NewReplacer("/* style */", pageCSS, "/* script */", detailsJS+pageJS, "/* data */", string(data)).WriteString(w, pageHTML)
	return err
}

func newHistogram(title string, s Spread) histogram {
	bins := min(30, 4+2*int(math.Sqrt(float64(s.Count))))
	h := histogram{Title: title, Min: s.Min, Step: (s.Max - s.Min) / float64(bins-1)}
	if !slices.ContainsFunc(s.values, func(v float64) bool { return v != math.Trunc(v) }) {
		h.Step = math.Ceil(h.Step) // or some bins would hold more whole numbers than others
	}
	h.Bins = make([]int, int((s.Max-s.Min)/h.Step)+1)
	for _, v := range s.values {
		h.Bins[int((v-s.Min)/h.Step)]++
	}
	return h
}

func (r *Report) pictures() (byRow map[int]string, leftOut int) {
	byRow, room := map[int]string{}, maxPictureBytes
	for row, result := range r.Results {
		if result.Picture == "" {
			continue
		}
		png := readPNG(result.Picture, room)
		for i := 0; png == nil && room > 0 && i < len(r.pictureDirs); i++ {
			png = readPNG(filepath.Join(r.pictureDirs[i], result.Picture), room)
		}
		if png == nil {
			leftOut++
			continue
		}
		byRow[row], room = base64.StdEncoding.EncodeToString(png), room-len(png)
	}
	return byRow, leftOut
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
