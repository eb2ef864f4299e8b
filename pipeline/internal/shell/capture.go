package shell

import (
	"errors"
	"io"
	"os"
	"strings"
	"sync"
)

// A capture reads a stream, and stops the process if the stream has no end.
type capture struct {
	readEnd, writeEnd *os.File
	data              []byte
}

func newCapture(readers *sync.WaitGroup, stop func(error)) (c *capture, err error) {
	c = new(capture)
	c.readEnd, c.writeEnd, err = os.Pipe()
	if err != nil {
		return nil, err
	}
	readers.Go(func() {
		c.data, _ = io.ReadAll(io.LimitReader(c.readEnd, maxOutput+1)) // it fails only when we give up on it
		if len(c.data) > maxOutput {
			stop(ErrFlood)
		}
	})
	return c, nil
}

func (c *capture) close() { _ = errors.Join(c.readEnd.Close(), c.writeEnd.Close()) }

func (c *capture) String() string { return strings.ToValidUTF8(string(c.data), "\uFFFD") }
