package play

import (
	"cmp"
	"context"
	"errors"
	"image"
	"io"
	"sync"
	"time"

	"github.com/puzzlebatch/batch/pipeline/internal/budget"
	"github.com/puzzlebatch/batch/pipeline/internal/picture"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim"
)

// A session is one page's scene.
type session struct {
	*stage
	mu      sync.Mutex
	account *budget.Account
	scene   *scene
	forker  forker
	share   int64 // of what the stage has retained
	timeline
}

// do runs one request at a time, within the budget.
func (s *session) do(ctx context.Context, work func(context.Context) error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.account.Rest()
	defer func() { s.retain(s.bytes()) }()
	_, err := s.account.Do(ctx, func(ctx context.Context) error {
		// The other pages' boards count too. This one's is counted when its scene is staged.
		if err := s.account.Hold(s.retained.Load() - s.share); err != nil {
			return err
		}
		return work(ctx)
	})
	return err
}

func (s *session) retain(bytes int64) {
	s.retained.Add(bytes - s.share)
	s.share = bytes
}

func (s *session) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.retain(0)
}

// adopt leaves all as it was if the scene cannot be run.
func (s *session) adopt(ctx context.Context, next *scene) error {
	first, err := s.stageScene(ctx, next, s.account)
	if err != nil {
		return err
	}
	var agreed int64
	if s.scene != nil {
		agreed = s.scene.agreesUntil(next)
	}
	s.forget(agreed)
	s.scene, s.forker = next, first.forker()
	if s.now.board != nil {
		s.now.board = s.forker(s.now.board)
	}
	if s.now.board == nil {
		s.now = moment{first, 0}
	}
	return nil
}

// seek goes towards the generation that was asked for, until the deadline.
func (s *session) seek(ctx context.Context, engine *sim.Engine, asked request, deadline time.Time) (err error) {
	if asked.Scene != nil {
		if err := s.adopt(ctx, asked.Scene); err != nil {
			return err
		}
	}
	if s.scene == nil || asked.Generation < 0 {
		return errors.New("there is no such generation of a scene")
	}
	from := s.nearest(asked.Generation)
	switch {
	case s.now.board != nil && from.generation <= s.now.generation && s.now.generation <= asked.Generation:
	case from.board != nil:
		s.now = moment{s.forker(from.board), from.generation}
	default:
		s.now = moment{}
		s.now.board, err = s.stageScene(ctx, s.scene, s.account)
		if err != nil {
			return err
		}
	}
	const pastBytes, samples = 256 << 20, 50
	if s.trailEvery, s.trail = 0, nil; asked.Jump {
		s.trailEvery = 1 + asked.Generation/samples
	}
	room := min(pastBytes, cmp.Or(s.cfg.MaxMemory, pastBytes)/4)
	return s.stepTowards(engine, asked.Generation, deadline, s.forker, room)
}

// An area is a rectangle of cells.
type area record.Bounds

func areaOf(r image.Rectangle) area {
	return area{X: r.Min.X, Y: r.Min.Y, Width: r.Dx(), Height: r.Dy()}
}

// A view is the cells that the page can show, with Shrink of them to a pixel each way.
type view struct {
	area
	Shrink int `json:"shrink"`
}

// A frame is a generation as the page shows it.
type frame struct {
	Generation int64 `json:"generation"` // short of what was asked for, if that takes long
	reading
	Core       *area    `json:"core,omitempty"` // the cells worth showing, if they were asked for
	View       view     `json:"view"`           // what the pixels are of
	Trail      []sample `json:"trail"`
	Dud        *dud     `json:"dud"` // of a new scene
	PixelBytes int      `json:"pixelBytes"`
	pixels     []byte
}

func (s *session) frame(ctx context.Context, asked request) (*frame, error) {
	const patience, mostPixels = 200 * time.Millisecond, 1 << 24
	engine := sim.NewEngine(ctx, s.account.Sim())
	defer engine.Close()
	if err := s.seek(ctx, engine, asked, time.Now().Add(patience)); err != nil {
		return nil, err
	}
	found, err := s.now.measure(engine)
	if err != nil {
		return nil, err
	}
	if s.now.generation < 2 && found.Remark == "quiet" {
		found.Remark = "" // there is no generation before last
	}
	v := asked.View
	shrink := max(v.Shrink, 1)
	shown := image.Rect(0, 0, max(v.Width, 0), max(v.Height, 0)).Add(image.Pt(v.X, v.Y)).Intersect(paintable(s.now.board))
	size := shown.Size().Add(image.Pt(shrink-1, shrink-1)).Div(shrink)
	if size.X < 0 || size.Y < 0 || size.X > mostPixels/max(size.Y, 1) {
		return nil, errors.New("the view has too many pixels")
	}
	canvas := sim.Canvas{RGBA: image.NewRGBA(image.Rectangle{Max: size}), Origin: shown.Min, Shrink: shrink}
	s.now.Paint(canvas)
	f := &frame{Generation: s.now.generation, reading: found, View: view{areaOf(shown), shrink}, PixelBytes: len(canvas.Pix), pixels: canvas.Pix}
	if f.Trail = s.trail; asked.Scene != nil {
		f.Dud = dudIn(engine, asked.Scene)
	}
	if asked.Fit {
		f.Core = new(areaOf(core(s.now.board)))
	}
	return f, nil
}

// save writes a generation as a "png" or an "rle".
func (s *session) save(ctx context.Context, asked request, format string, out io.Writer) error {
	engine := sim.NewEngine(ctx, s.account.Sim())
	defer engine.Close()
	const century = 100 * 365 * 24 * time.Hour
	if err := s.seek(ctx, engine, asked, time.Now().Add(century)); err != nil {
		return err
	}
	board, isLife := s.now.board.(lifeBoard)
	switch {
	case format == "rle" && isLife:
		return board.WriteRLE(out)
	case format == "png":
		return s.writePNG(out, asked.Zoom)
	}
	return errors.New("this board cannot be saved in that format")
}

func (s *session) writePNG(out io.Writer, zoom int) error {
	cells := core(s.now.board)
	bytes, err := picture.Memory(cells, zoom)
	if err != nil {
		return err
	}
	if err := s.account.Hold(bytes); err != nil {
		return err
	}
	picture, err := picture.NewView(cells, zoom)
	if err != nil {
		return err
	}
	return picture.PNG(out, s.now.board)
}
