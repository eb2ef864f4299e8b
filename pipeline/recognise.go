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
	errQuotes   unrecognised = "a program or a page that only quotes an input"
	errUnwanted unrecognised = "not of a kind that this run takes"
)

// headLength is how much of a text is used to rule a kind out.
const headLength = 64 << 10

// Wants reports whether the file in hand, by its head, may be a job of this run.
func (w *worker) Wants(head []byte) bool {
	mine := w.Shard.Has(w.file.Job)
	wanted := func(k *kind) bool {
		if !w.mayBe(k, head) {
			return false
		}
		if !mine {
			w.elsewhere.Store(true)
		}
		return mine || k.sweeps // every shard has jobs in every sweep
	}
	if slices.ContainsFunc(w.kinds, wanted) {
		return true
	}
	head, converted := inputs.FromLegacy(head)
	return converted && slices.ContainsFunc(w.kinds, wanted)
}

// mayBe lets the last form of a forced kind take whatever is left.
func (w *worker) mayBe(k *kind, head []byte) bool {
	return w.Kind != "" && k == w.kinds[len(w.kinds)-1] || k.mayBe(w.file.Path, head)
}

func headOf(data []byte) []byte { return data[:min(len(data), headLength)] }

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
	if content.Partial || !w.Shard.Has(r.Job) && !w.Wants(headOf(content.Text)) {
		return nil, nil, errUnknown
	}
	if j, r.Kind, err = w.recognise(ctx, content.Text); err != nil && ctx.Err() == nil {
		if converted, ok := inputs.FromLegacy(content.Text); ok {
			j, r.Kind, err = w.recognise(ctx, converted)
		}
	}
	return j, content.Raw, err
}

// recognise offers a text to each kind in turn.
func (w *worker) recognise(ctx context.Context, data []byte) (j *job, kind string, verdict error) {
	verdict = errUnknown
	for _, k := range w.kinds {
		if !w.mayBe(k, headOf(data)) {
			continue
		}
		if w.Inspect != nil && k.generate == nil || w.Only != "" && k.name != w.Only {
			verdict = errUnwanted
			continue
		}
		j, err := k.open(ctx, w, data)
		switch _, other := errors.AsType[unrecognised](err); {
		case err == nil, w.Kind != "", ctx.Err() != nil, remedy(err) != "":
			return j, k.name, err
		case other:
			verdict = err
		case errors.Is(err, text.ErrQuoted) && !w.file.Named && !inputs.HasPlainExtension(w.file.Path):
			verdict = errQuotes
		case k.resembles == nil || k.resembles(w.file.Path, data):
			return nil, k.name, err
		}
	}
	return nil, "", verdict
}
