package pipeline

import (
	"context"
	"errors"
	"slices"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/inputs/text"
)

// unrecognised is the error for a file that is none of our kinds. It never
// quotes the file: download caches keep login cookies beside the inputs.
type unrecognised string

func (e unrecognised) Error() string { return string(e) }

const (
	errUnknown  unrecognised = "not a seating grid, an aunt list, a Life pattern or a scenario; --kind shows why it is not that kind"
	errUnwanted unrecognised = "not of a kind that this run takes"
)

// headLength is how much of a text is used to rule a kind out.
const headLength = 64 << 10

// Wants reports whether the file in hand, by its head, may be a job of this run.
func (w *worker) Wants(head []byte) bool {
	mine := w.Shard.Has(w.file.Job)
	return slices.ContainsFunc(w.kinds, func(k *kind) bool {
		if !w.mayBe(k, head) {
			return false
		}
		if !mine {
			w.elsewhere.Store(true)
		}
		// Every shard has jobs in every sweep.
		return mine || k.sweeps
	})
}

// mayBe lets the last form of a forced kind take whatever is left.
func (w *worker) mayBe(k *kind, head []byte) bool {
	return w.Kind != "" && k == w.kinds[len(w.kinds)-1] || k.mayBe(w.file.Path, head)
}

// open reads the file in hand and makes a job of it, setting r's kind if it has one.
// raw is the file's own bytes, if the run inspects them.
func (w *worker) open(ctx context.Context, r *Result) (j *job, raw []byte, err error) {
	content, err := w.reader.Read(ctx, w.file)
	if err == nil {
		err = inputs.Diagnose(content.Text)
	}
	if err != nil {
		return nil, nil, err
	}
	head := content.Text[:min(len(content.Text), headLength)]
	if content.Partial || !w.Shard.Has(r.Job) && !w.Wants(head) {
		return nil, nil, errUnknown
	}

	var verdict error = errUnknown
	for _, k := range w.kinds {
		if !w.mayBe(k, head) {
			continue
		}
		if w.Inspect != nil && k.generate == nil || w.Only != "" && k.name != w.Only {
			verdict = errUnwanted
			continue
		}
		j, data, err := w.parse(ctx, k, content.Text)
		if _, other := errors.AsType[unrecognised](err); other && w.Kind == "" {
			verdict = err
		} else if err == nil || ctx.Err() != nil || w.Kind != "" || k.resembles == nil || k.resembles(data) || remedy(err) != "" {
			r.Kind = k.name
			return j, content.Raw, err
		}
	}
	return nil, nil, verdict
}

// parse gives text that is not UTF-8 a second chance, and returns the text that it tried last.
func (w *worker) parse(ctx context.Context, k *kind, data []byte) (*job, []byte, error) {
	j, err := k.open(ctx, w, data)
	if _, faulty := errors.AsType[*text.Error](err); faulty {
		if converted, ok := inputs.FromLegacy(data); ok {
			data = converted
			j, err = k.open(ctx, w, data)
		}
	}
	return j, data, err
}
