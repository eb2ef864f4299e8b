package check

import (
	"sync/atomic"
	"time"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// progress counts attempts.
type progress struct {
	started                  time.Time
	cases, attempts, waiting atomic.Int64 // the dispatcher's; it is cases that are waiting
	done, resumed            int64        // the writer's
}

func (p *progress) noteCase(c *testCase, waiting int) {
	if !c.isWitness {
		p.cases.Add(1)
	}
	for _, a := range c.attempts {
		if a.isAsked() {
			p.attempts.Add(1)
		}
	}
	p.waiting.Store(int64(waiting))
}

func (p *progress) noteEnd(a *attempt) {
	if a.isAsked() {
		p.done++
	}
	if a.isAsked() && a.logged != nil {
		p.resumed++
	}
}

// snapshot takes the waiting cases to have as many attempts as those before them.
func (p *progress) snapshot() record.Progress {
	attempts, waiting := p.attempts.Load(), p.waiting.Load()
	now := record.Progress{Done: p.done, Found: attempts + waiting*attempts/max(p.cases.Load(), 1)}
	now.Rate = float64(p.done-p.resumed) / time.Since(p.started).Seconds()
	if now.Rate > 0 && waiting < queueLength-1 {
		now.Left = time.Duration(float64(now.Found-p.done) / now.Rate * float64(time.Second))
	}
	return now
}
