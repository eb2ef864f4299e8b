package record

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"math"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/rs/zerolog"
)

const elapsedName = "elapsed_us"

// NewJSON returns a writer of JSON Lines.
func NewJSON(w io.Writer, style Style) Writer {
	out := newOutput(w)
	return &jsonWriter{output: out, log: zerolog.New(out), style: style}
}

type jsonWriter struct {
	*output
	log   zerolog.Logger
	style Style
}

// A level is written as a plain field. A record is a result, not a message to
// filter, so the host program's global level and names must not touch it.
type level string

const infoLevel, warnLevel, errorLevel level = "info", "warn", "error"

var errLoggingOff = errors.New("no record can be written while zerolog's global level is Disabled")

func (w *jsonWriter) open(l level, event string) *zerolog.Event {
	e := w.log.Log()
	if !e.Enabled() && w.err == nil {
		w.err = errLoggingOff
	}
	return heading(e, l, event)
}

func heading(e *zerolog.Event, l level, event string) *zerolog.Event {
	return e.Str("level", string(l)).Int("v", Version).Str("event", event)
}

func (w *jsonWriter) send(e *zerolog.Event) {
	if !w.style.NoTime {
		e.Str("time", time.Now().UTC().Format(time.RFC3339))
	}
	e.Send()
}

func (w *jsonWriter) sendTimed(e *zerolog.Event, elapsed time.Duration) {
	if !w.style.NoTime {
		e.Int64(elapsedName, elapsed.Microseconds())
	}
	w.send(e)
}

func levelFor(failed, warned bool) level {
	switch {
	case failed:
		return errorLevel
	case warned:
		return warnLevel
	}
	return infoLevel
}

func (w *jsonWriter) Start(s Start) {
	if s.Time, s.Revision = "", Revision; w.style.NoTime {
		s.Dir = ""
	}
	s.Paths = append([]string{}, s.Paths...)
	w.send(addFields(w.open(infoLevel, "start"), s))
}

// A Preparer is a [Writer] that can do most of its work on a result beforehand, on any goroutine. The result must not change afterwards.
type Preparer interface{ Prepare(*Result) }

var lines = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func (w *jsonWriter) Prepare(r *Result) {
	prepared, _ := lines.Get().(*bytes.Buffer)
	log := zerolog.New(prepared)
	if e := log.Log(); e.Enabled() { // or else Result reports it
		w.sendResult(heading(e, r.level(), "result"), r)
		r.prepared = prepared
	}
}

func (w *jsonWriter) Result(r *Result) {
	if r.prepared == nil {
		w.sendResult(w.open(r.level(), "result"), r)
		return
	}
	_, _ = r.prepared.WriteTo(w.output) // which keeps its error
	lines.Put(r.prepared)
	r.prepared = nil
}

func (r *Result) level() level {
	return levelFor(r.Status == Failed || r.Status == Timeout || r.Wrong(), len(r.Warnings) > 0)
}

func (w *jsonWriter) sendResult(e *zerolog.Event, r *Result) {
	for i := range fields {
		if add := fields[i].addJSON; add != nil {
			add(e, r)
		}
	}
	w.sendTimed(e, r.Elapsed)
}

type jsonPart Part

func (p *jsonPart) MarshalZerologObject(e *zerolog.Event) {
	if p.Answer == nil {
		e.RawJSON("answer", []byte("null"))
	}
	addOptional(e, "answer", p.Answer)
	e.Str("outcome", p.Outcome)
	addCount(e, "iterations", p.Iterations)
	if p.Occupied != nil {
		e.Ints("occupied", p.Occupied)
	}
	if p.Matches != nil {
		e.Ints64("matches", p.Matches)
	}
	if p.Expected != nil {
		e.Int64("expected", *p.Expected).Bool("correct", !(*Part)(p).Wrong())
	}
}

func (w *jsonWriter) Progress(p Progress) {
	e := w.open(infoLevel, "progress").Int64("done", p.Done).Int64("found", p.Found)
	addFraction(e, "rate", math.Round(p.Rate*1000)/1000)
	addCount(e, "left_s", int64(math.Ceil(p.Left.Seconds())))
	if p.Job != "" {
		e.Str("job", p.Job).Int64("generation", p.Generation)
		addCount(e, "generations", p.Generations)
	}
	w.send(e)
}

func (w *jsonWriter) Summary(s Summary) {
	w.sendTimed(addFields(w.open(levelFor(false, len(s.Warnings) > 0), "summary"), s), s.Elapsed)
}

// addFields adds those of a struct, as its tags have them. That is too slow for results.
func addFields[T any](e *zerolog.Event, record T) *zerolog.Event {
	in := json.NewDecoder(bytes.NewReader(marshal(record)))
	for _, err := in.Token(); err == nil && in.More(); {
		name, _ := in.Token() // it reads our own output
		var value json.RawMessage
		err = in.Decode(&value)
		e.RawJSON(name.(string), value)
	}
	return e
}

// addPath adds the exact bytes too where JSON cannot hold them, so that two names never collide.
func addPath(e *zerolog.Event, key, path string) {
	e.Str(key, path)
	if !utf8.ValidString(path) {
		e.Str(key+"_base64", base64.StdEncoding.EncodeToString([]byte(path)))
	}
}

func addText(e *zerolog.Event, key, s string) {
	if s != "" {
		e.Str(key, s)
	}
}

func addTexts(e *zerolog.Event, key string, list []string) {
	if len(list) > 0 {
		e.Strs(key, list)
	}
}

func addHash(e *zerolog.Event, key string, h *Hash) {
	if *h != (Hash{}) {
		e.Hex(key, h[:])
	}
}

// addCount is for numbers that are never 0 where they apply.
func addCount[T int | int64](e *zerolog.Event, key string, n T) {
	if n != 0 {
		e.Int64(key, int64(n))
	}
}

func addOptional[T number](e *zerolog.Event, key string, n *T) {
	switch {
	case n == nil:
	case *n == T(int64(*n)):
		e.Int64(key, int64(*n))
	default:
		addFraction(e, key, float64(*n))
	}
}

// addFraction does not leave the digits to zerolog, whose precision the host program may have set.
func addFraction(e *zerolog.Event, key string, f float64) { e.RawJSON(key, Float(key, f).json()) }

func addFractions(e *zerolog.Event, key string, fractions []float64) {
	list := e.CreateArray()
	for _, f := range fractions {
		list.RawJSON(Float(key, f).json())
	}
	e.Array(key, list)
}

func addParams(e *zerolog.Event, key string, params Params) {
	if params == nil {
		return
	}
	object := e.CreateDict()
	for _, p := range params {
		if p.Number {
			object.RawJSON(p.Name, []byte(p.Value))
		} else {
			object.Str(p.Name, p.Value)
		}
	}
	e.Dict(key, object)
}

// marshal is for text, and for structs of text and finite numbers, which always marshal.
func marshal[T any](value T) []byte {
	var data bytes.Buffer
	out := json.NewEncoder(&data)
	out.SetEscapeHTML(false)
	_ = out.Encode(value) //nolint:errchkjson // see above
	return bytes.TrimSpace(data.Bytes())
}
