package confine

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/puzzlebatch/batch/pipeline/internal/awake"
	"github.com/puzzlebatch/batch/pipeline/internal/confine/kernel"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// An observer follows one run. It readies the view for each path that the run uses, and notes what the run finds there.
type observer struct {
	job   *Job
	view  *View
	scope *Scope

	copies      map[*fact]bool // found in a view
	inPlace     map[*fact]bool // found among the user's files, where they may change at any time; true if they move with the checkout
	denials     []Denial
	justDenied  bool
	online      bool
	blind       bool
	goesByTimes bool
	asked       string // the path of the present call
	scratch     []string
	ended       chan struct{}

	busy          atomic.Int64 // nanoseconds for which we have kept the run waiting
	peak          atomic.Int64
	began, exited time.Time // by its own clock, and under the slot's lock: its first call, and its latest exit
	busySince     atomic.Pointer[time.Time]
}

func newObserver(job *Job) *observer {
	return &observer{job: job, view: job.View, scope: job.View.scope, copies: map[*fact]bool{}, inPlace: map[*fact]bool{}, ended: make(chan struct{})}
}

// viewAt finds the view that a path is in, and the user's path that it stands for.
func (o *observer) viewAt(path string) (*View, string) {
	for v := o.view; v != nil; v = v.built {
		if below, found := strings.CutPrefix(path, v.root); found && (below == "" || below[0] == '/') {
			return v, "/" + strings.TrimPrefix(below, "/")
		}
	}
	return nil, ""
}

// access decides on one use of a path.
func (o *observer) access(a kernel.Access) syscall.Errno {
	o.asked = a.Path
	o.scope.site.scratch.looking.Delete(o)
	visit := func(path string, last bool) (string, error) {
		if v, own := o.viewAt(path); v != nil {
			return o.visitView(v, own, last), nil
		}
		return o.visitInPlace(path, last)
	}
	end, stop := follow(a.Path, a.Follows, visit)
	if errors.Is(stop, errDevice) {
		end = filepath.Clean(a.Path)
	}
	v, own := o.viewAt(end)
	if v != o.view && o.isShared(end) {
		if errno := o.share(end, a.Action); errno != 0 {
			return errno
		}
		_, _ = follow(a.Path, a.Follows, visit) // another run may have taken a copy with it
	}
	switch z := o.scope.zoneOf(end); {
	case v != nil:
		o.act(v, own, a.Action)
	case z == ours, errors.Is(stop, errDevice), z == devices:
	case a.Action == kernel.Create && stop == nil:
		return syscall.EEXIST
	case a.Action == kernel.Remove && stop != nil:
		return syscall.ENOENT
	case a.Action >= kernel.Write:
		o.deny(Writing, end)
		return syscall.EACCES
	case errors.Is(stop, errClosed):
		return syscall.ENOENT
	case a.Action == kernel.List && z == private:
		return syscall.EACCES
	case a.Action == kernel.List && z != settings:
		o.noteInPlace(o.scope.firstFact(question{end, itsNames}), false)
	}
	if a.Action == kernel.Execute && stop == nil {
		return o.execute(end)
	}
	return 0
}

// The reasons to stop on the way along a path.
var (
	errClosed  = errors.New("closed to solvers")
	errMissing = errors.New("missing")
	errDevice  = errors.New("left to the kernel")
)

func (o *observer) visitView(v *View, path string, last bool) (target string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	n := v.reach(path)
	if last || n.kind != folder {
		o.note(n.fact)
	}
	if n.denied && !v.written[path] {
		o.deny(o.scope.whyClosed(path), path)
	}
	if len(v.written) == 0 && v == o.view {
		return n.target
	}
	target, _ = os.Readlink(v.Path(path)) // most are no links
	return target
}

func (o *observer) visitInPlace(path string, last bool) (target string, stop error) {
	s := o.scope
	z := s.zoneOf(path)
	switch {
	case z == devices && !s.leadsOn[path]:
		return "", errDevice
	case z == ours:
		if strings.HasPrefix(path, s.site.cargoHome()) {
			s.site.shareCrates()
		}
		if path != s.site.dir && path != o.view.dir {
			target, _ = os.Readlink(path) // most are no links
		}
		return target, nil
	case s.isPrivate(path):
		if stampOf(path) != (stamp{}) {
			o.deny(s.whyClosed(path), path)
		}
		return "", errClosed
	}
	f := s.firstFact(question{path: path})
	if f.target != "" || z != settings && (last || !f.isDir()) {
		o.noteInPlace(f, false)
	}
	switch {
	case f.hidden:
		o.deny(s.whyClosed(path), path)
		return "", errClosed
	case f.info == nil:
		return "", errMissing
	}
	return f.target, nil
}

// act readies a view for what is about to be done at a path that it has reached.
func (o *observer) act(v *View, path string, action kernel.Action) {
	v.mu.Lock()
	defer v.mu.Unlock()
	n := v.sketch(path)
	switch action {
	case kernel.List, kernel.Remove:
		v.list(path, n)
		o.note(n.listing)
	case kernel.Move:
		v.fillBelow(path, func(_ string, n *node) { o.note(n.fact, n.listing) })
	}
	// "mkdir -p" tries every folder on its way.
	if action >= kernel.Write && (action != kernel.Create || n.kind == absent) {
		v.written[path] = true
	}
}

func (o *observer) note(facts ...*fact) {
	for _, f := range facts {
		if f != nil && !o.copies[f] {
			o.copies[f] = true
			o.scope.restOn(f)
		}
	}
}

func (o *observer) noteInPlace(f *fact, moves bool) {
	if _, known := o.inPlace[f]; !known {
		o.inPlace[f] = moves
		o.scope.restOn(f)
	}
}

// execute follows a script to its interpreter, which the kernel opens without a call.
func (o *observer) execute(program string) syscall.Errno {
	o.goesByTimes = o.goesByTimes || comparesTimes(program)
	line, _, _ := bytes.Cut(headOf(program), []byte{'\n'})
	line, isScript := bytes.CutPrefix(line, []byte("#!"))
	if words := bytes.Fields(line); isScript && len(words) > 0 && words[0][0] == '/' {
		return o.access(kernel.Access{Path: string(words[0]), Action: kernel.Look, Follows: true})
	}
	return 0
}

// comparesTimes is true of the programs that may keep a file that the user has built, because it is newer than its source.
func comparesTimes(program string) bool {
	return slices.Contains([]string{"make", "gmake", "ninja"}, filepath.Base(program))
}

// fetchers are the programs that may fetch packages in a run that builds its solver, as "go run" does.
var fetchers = []string{"go", "cargo", "rustup", "git-remote-http", "git-remote-https", "uv"}

func (o *observer) connect(program string) syscall.Errno {
	if o.job.Network == ForAll || o.job.Network == ForFetchers && slices.Contains(fetchers, filepath.Base(program)) {
		o.online = true
		return 0
	}
	o.deny(Connecting, "")
	return syscall.EACCES
}

func (o *observer) deny(what Attempt, path string) {
	const most = 100
	d := Denial{what, path, o.asked}
	if len(o.denials) < most && !slices.Contains(o.denials, d) {
		o.denials, o.justDenied = append(o.denials, d), true
	}
}

// Delay includes the call that is being decided on.
func (o *observer) Delay() time.Duration {
	waited := time.Duration(o.busy.Load())
	if since := o.busySince.Load(); since != nil {
		waited += awake.Since(*since)
	}
	return waited
}

// ownClock stands still while we hold the job up.
func (o *observer) ownClock() time.Time { return awake.Now().Add(-o.Delay()) }

// conclude enters what the run has read in the catalog. The ID is zero if that is not known for sure.
func (o *observer) conclude() record.Hash {
	s := o.scope
	if slices.Contains(o.job.After, record.Hash{}) {
		return record.Hash{}
	}
	var own, tools []read
	for f := range o.copies {
		z := s.zoneOf(f.path)
		isMissingToolchain := f.info == nil && (z == private || z == installed)
		own = append(own, read{s.nameOf(f, !isMissingToolchain), f.sum})
		if o.goesByTimes && f.isFile() {
			written := timeFact(f)
			s.restOn(written)
			own = append(own, read{s.nameOf(written, true), written.sum})
		}
	}
	for f, moves := range o.inPlace {
		// Landlock knows a file by its inode, and may have refused one that was saved during the check.
		if s.site.limited && f.isFile() && f.stamp.Changed > s.site.opened {
			s.site.outdated.Store(true)
			return record.Hash{}
		}
		if !s.wasLeftAlone(f) {
			return record.Hash{}
		}
		if z := s.zoneOf(f.path); z == installed || z == settings {
			tools = append(tools, read{s.nameOf(f, false), f.sum})
		} else {
			own = append(own, read{s.nameOf(f, moves), f.sum})
		}
	}
	catalog := s.site.opts.Catalog
	with := []record.Hash{catalog.enter(tools)} // many solvers share this list
	return catalog.enter(own, append(with, o.job.After...)...)
}
