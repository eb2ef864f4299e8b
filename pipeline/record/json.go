package record

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"math"
	"time"
	"unicode/utf8"

	"github.com/rs/zerolog"
)

// Opening is how every log begins.
const Opening = `{"level":"info","v":1,"event":"start"`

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
	e := w.open(infoLevel, "start").Str("version", s.Version).Strs("paths", s.Paths).Stringer("shard", s.Shard)
	if !w.style.NoTime {
		addText(e, "dir", s.Dir)
	}
	addText(e, "root", s.Root)
	addTexts(e, "include", s.Include)
	addTexts(e, "exclude", s.Exclude)
	addText(e, "only", s.Only)
	addFlag(e, "resumes", s.Resumes)
	addFlag(e, "beside", s.Beside)
	addText(e, "confinement", string(s.Confinement))
	w.send(e)
}

func (w *jsonWriter) Result(r *Result) {
	e := w.open(levelFor(r.Status == Failed || r.Status == Timeout || r.Wrong(), len(r.Warnings) > 0), "result")
	for i := range fields {
		if add := fields[i].addJSON; add != nil {
			add(e, r)
		}
	}
	w.sendTimed(e, r.Elapsed)
}

func (s *Source) addTo(e *zerolog.Event) {
	addPath(e, "path", s.Path)
	addPath(e, "job", s.Job)
	addPath(e, "owner", s.Owner)
	addText(e, "kind", s.Kind)
	addHash(e, "digest", &s.Digest)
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
	e := w.open(levelFor(false, len(s.Warnings) > 0), "summary").
		Int64("ok", s.OK).Int64("errors", s.Errors).Int64("timeouts", s.Timeouts).Int64("skipped", s.Skipped).
		Int64("resumed", s.Resumed).Int64("warned", s.Warned).Int64("wrong", s.Wrong).Bool("complete", s.Complete)
	addCount(e, "unconfirmed", s.Unconfirmed)
	addCount(e, "in_baseline", s.InBaseline)
	addCount(e, "left_over", s.LeftOver)
	addText(e, "inputs", s.Inputs)
	addTexts(e, "warnings", s.Warnings)
	w.sendTimed(e, s.Elapsed)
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

func addFlag(e *zerolog.Event, key string, set bool) {
	if set {
		e.Bool(key, true)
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
func marshal(value any) []byte {
	data, _ := json.Marshal(value) //nolint:errchkjson // see above
	return data
}
