package solved

import (
	"errors"
	"io"
	"os"
	"slices"
)

// A Text is an input that waits for its turn: a small one in memory, a large one in a file.
type Text struct {
	data []byte
	path string
}

// TextOf holds data itself.
func TextOf(data []byte) Text { return Text{data: data} }

// Keep copies data, to a file in dir if it is large and that can be done.
func Keep(dir string, data []byte) Text {
	const small = 64 << 10
	if len(data) > small {
		if path, err := writeTemp(dir, data); err == nil {
			return Text{path: path}
		}
	}
	return TextOf(slices.Clone(data))
}

func writeTemp(dir string, data []byte) (path string, err error) {
	file, err := os.CreateTemp(dir, "text-")
	if err != nil {
		return "", err
	}
	_, err = file.Write(data)
	return file.Name(), errors.Join(err, file.Close())
}

// Load returns bytes that the caller must not change.
func (t Text) Load() ([]byte, error) {
	if t.path == "" {
		return t.data, nil
	}
	return os.ReadFile(t.path)
}

// CopyTo never has all of a large text in memory.
func (t Text) CopyTo(w io.Writer) error {
	if t.path == "" {
		_, err := w.Write(t.data)
		return err
	}
	file, err := os.Open(t.path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(w, file)
	return err
}

// Discard frees the puzzle's files early. What is left goes with their directory.
func (p *Puzzle) Discard() {
	for _, text := range []Text{p.Clean, p.Raw} {
		if text.path != "" {
			_ = os.Remove(text.path)
		}
	}
}
