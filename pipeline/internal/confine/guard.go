package confine

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/puzzlebatch/batch/pipeline/internal/awake"
	"github.com/puzzlebatch/batch/pipeline/internal/confine/kernel"
)

// A guard passes the kernel's questions on to the observer of a slot's present job.
type guard struct{ slot *Slot }

// A report tells the shell what the observer of a job has seen.
type report struct {
	guard
	*observer
}

func (r report) Peak() int64 { return r.peak.Load() }

func (r report) Lifetime() time.Duration {
	r.slot.mu.Lock()
	defer r.slot.mu.Unlock()
	if r.began.IsZero() || r.exited.IsZero() {
		return 0
	}
	return r.exited.Sub(r.began)
}

// Find has the paths that it tries count as read.
func (r report) Find(name string) string {
	folders := filepath.SplitList(os.Getenv("PATH"))
	if strings.Contains(name, "/") {
		folders = []string{""}
	}
	for _, folder := range folders {
		path := name
		if folder != "" {
			path = folder + "/" + name
		}
		if !filepath.IsAbs(path) {
			path = r.job.Launch.Dir + "/" + path
		}
		look := func(o *observer) syscall.Errno { return o.access(kernel.Access{Path: path, Follows: true}) }
		if r.ask(look) != 0 || stampOf(path) == (stamp{}) {
			continue
		}
		if bytes.HasPrefix(headOf(path), []byte("\x7fELF")) {
			return path
		}
		break
	}
	return ""
}

func (g guard) ask(question func(*observer) syscall.Errno) syscall.Errno {
	g.slot.mu.Lock()
	defer g.slot.mu.Unlock()
	o := g.slot.current
	if o == nil {
		return syscall.EACCES // the caller has outlived its job
	}
	start := awake.Now()
	o.justDenied = false
	o.busySince.Store(&start)
	errno := question(o)
	o.busySince.Store(nil)
	o.busy.Add(int64(awake.Since(start)))
	return errno
}

func (g guard) Access(a kernel.Access) syscall.Errno {
	return g.ask(func(o *observer) syscall.Errno {
		if o.began.IsZero() {
			o.began = o.ownClock()
		}
		return o.access(a)
	})
}

func (g guard) Connect(program string) syscall.Errno {
	return g.ask(func(o *observer) syscall.Errno { return o.connect(program) })
}

func (g guard) Exit(peak int64) {
	g.slot.mu.Lock()
	defer g.slot.mu.Unlock()
	if o := g.slot.current; o != nil {
		o.peak.Store(max(o.peak.Load(), peak))
		o.exited = o.ownClock()
	}
}

func (g guard) Blind() {
	_ = g.ask(func(o *observer) syscall.Errno {
		o.blind = true
		return 0
	})
}
