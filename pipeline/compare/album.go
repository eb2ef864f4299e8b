package compare

import (
	"bytes"
	"encoding/base64"
	"io"
	"path/filepath"

	"github.com/puzzlebatch/batch/inputs"
)

// maxPictureBytes keeps a page with thousands of pictures small enough to open.
const maxPictureBytes = 32 << 20

// An album takes the pictures that records name into a page.
type album struct {
	dirs          []string // where else a relative path may start
	room, leftOut int
}

func newAlbum(dirs []string) *album { return &album{dirs: dirs, room: maxPictureBytes} }

// take returns a picture in base64, or nothing.
func (a *album) take(path string) string {
	if path == "" {
		return ""
	}
	png := readPNG(path, a.room)
	for i := 0; png == nil && i < len(a.dirs); i++ {
		png = readPNG(filepath.Join(a.dirs[i], path), a.room)
	}
	if png == nil {
		a.leftOut++
	}
	a.room -= len(png)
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
