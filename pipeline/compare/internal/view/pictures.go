package view

import (
	"bytes"
	"encoding/base64"
	"io"
	"path/filepath"

	"github.com/puzzlebatch/batch/inputs"
)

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
