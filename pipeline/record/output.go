package record

import (
	"bufio"
	"io"
)

// An output buffers whole records. zerolog does not return write errors, so the
// first one is kept here.
type output struct {
	buffer *bufio.Writer
	err    error
}

func newOutput(w io.Writer) *output { return &output{buffer: bufio.NewWriterSize(w, 64<<10)} }

// Write never fails. It flushes first if p would be split, so that a killed
// run seldom leaves half a line.
func (o *output) Write(p []byte) (int, error) {
	if o.err == nil && len(p) > o.buffer.Available() {
		o.err = o.buffer.Flush()
	}
	if o.err == nil {
		_, o.err = o.buffer.Write(p)
	}
	return len(p), nil
}

func (o *output) Err() error { return o.err }

func (o *output) Flush() error {
	if o.err == nil {
		o.err = o.buffer.Flush()
	}
	return o.err
}
