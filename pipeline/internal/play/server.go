package play

import (
	"bytes"
	"context"
	"crypto/rand"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"sync"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/internal/budget"
)

//go:embed page
var pageFiles embed.FS

// A server has a session for each open page.
type server struct {
	*stage
	greeting greeting
	mu       sync.Mutex
	sessions map[string]*session
}

// A greeting is what a page starts with.
type greeting struct {
	Session string   `json:"session"`
	Presets []preset `json:"presets"` // the first is shown
	Refusal string   `json:"refusal"`
}

// mostSessions leaves a browser, which opens six connections, some for the frames.
const mostSessions = 4

func newServer(ctx context.Context, cfg pipeline.Config) (*server, error) {
	if err := cfg.Validate(); err != nil {
		return nil, err
	}
	s := &server{stage: newStage(cfg), sessions: map[string]*session{}}
	switch len(cfg.Paths) {
	case 0:
	case 1:
		opened, err := s.openFile(ctx, cfg.Paths[0])
		if err != nil {
			return nil, &pipeline.InputError{Path: cfg.Paths[0], Err: err}
		}
		s.greeting.Presets = []preset{opened}
	default:
		return nil, errors.New("name one file to play")
	}
	presets, err := loadPresets(ctx)
	s.greeting.Presets = append(s.greeting.Presets, presets...)
	return s, err
}

func (s *server) routes() http.Handler {
	page, _ := fs.Sub(pageFiles, "page") // it is there
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(page))
	mux.HandleFunc("GET /session", s.holdSession)
	mux.HandleFunc("POST /open", s.serveUpload)
	mux.HandleFunc("POST /frame/{session}", s.withSession(serveFrame))
	mux.HandleFunc("POST /save/{session}/{format}", s.withSession(serveFile))
	return mux
}

// holdSession lasts as long as the page and the command both do, so each learns of the other's end.
func (s *server) holdSession(w http.ResponseWriter, r *http.Request) {
	hello := s.greeting
	hello.Session = rand.Text()
	own := &session{stage: s.stage, account: s.budget.NewAccount(nil)}
	defer own.close()
	s.mu.Lock()
	if len(s.sessions) < mostSessions {
		s.sessions[hello.Session] = own
	} else {
		hello = greeting{Refusal: fmt.Sprintf("Only %d pages can be open at once. Close one, and load this again.", mostSessions)}
	}
	s.mu.Unlock()
	defer func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.sessions, hello.Session)
	}()

	w.Header().Set("Content-Type", "text/event-stream")
	data, err := json.Marshal(hello)
	if err == nil {
		fmt.Fprintf(w, "data: %s\n\n", data)
		err = http.NewResponseController(w).Flush()
	}
	if err == nil && hello.Refusal == "" {
		<-r.Context().Done()
	}
}

const largestRequest = 64 << 20

// serveUpload makes a preset of a file that was chosen on the page.
func (s *server) serveUpload(w http.ResponseWriter, r *http.Request) {
	name := r.URL.Query().Get("name")
	var opened preset
	data, err := io.ReadAll(http.MaxBytesReader(w, r.Body, largestRequest))
	if err == nil {
		opened, err = s.openBytes(r.Context(), name, data)
	}
	if err != nil {
		http.Error(w, (&pipeline.InputError{Path: name, Err: err}).Error(), http.StatusUnprocessableEntity)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(opened) // the page may have gone
}

// A request asks for a generation: of a new scene, or else of the last.
type request struct {
	Scene      *scene `json:"scene"`
	Generation int64  `json:"generation"`
	View       view   `json:"view"`
	Fit        bool   `json:"fit"`  // the frame is to say which cells are worth showing, which is slow to find
	Jump       bool   `json:"jump"` // the frame is to have figures from its way
	Zoom       int    `json:"zoom"` // pixels to a cell in a PNG; 0 chooses
}

// withSession runs a handler within the limits, and sends its error as text for the page to show.
func (s *server) withSession(handle func(context.Context, *session, request, http.ResponseWriter, *http.Request) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		own := s.sessions[r.PathValue("session")]
		s.mu.Unlock()
		if own == nil {
			http.Error(w, "This page's session is over; load it again.", http.StatusGone)
			return
		}
		var asked request
		err := json.NewDecoder(http.MaxBytesReader(w, r.Body, largestRequest)).Decode(&asked)
		if err == nil {
			err = own.do(r.Context(), func(ctx context.Context) error { return handle(ctx, own, asked, w, r) })
		}
		if err != nil {
			http.Error(w, budget.WithLimit(withoutPlace(err)).Error(), http.StatusUnprocessableEntity)
		}
	}
}

// serveFrame sends the pixels as they are, and what they show in a header.
// A new scene's file follows them, so that the page can save it after the command has ended.
func serveFrame(ctx context.Context, s *session, asked request, w http.ResponseWriter, _ *http.Request) error {
	f, err := s.frame(ctx, asked)
	if err != nil {
		return err
	}
	about, err := json.Marshal(f)
	if err != nil {
		return err
	}
	var file []byte
	if asked.Scene != nil {
		if file, err = asked.Scene.file(); err != nil {
			return err
		}
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Frame", string(about))
	_, _ = w.Write(append(f.pixels, file...)) // the page may have gone
	return nil
}

func serveFile(ctx context.Context, s *session, asked request, w http.ResponseWriter, r *http.Request) error {
	var file bytes.Buffer
	if err := s.save(ctx, asked, r.PathValue("format"), &file); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	_, _ = file.WriteTo(w) // the page may have gone
	return nil
}
