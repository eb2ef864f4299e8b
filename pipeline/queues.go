package pipeline

import (
	"iter"

	"github.com/puzzlebatch/batch/pipeline/internal/budget"
)

// send reports whether the value was taken before giveUp was closed.
func send[T any](queue chan<- T, value T, giveUp <-chan struct{}) bool {
	select {
	case queue <- value: // nearly always there is room, and this costs half of watching two channels
		return true
	default:
	}
	select {
	case queue <- value:
		return true
	case <-giveUp:
		return false
	}
}

// tasks yields what comes through a queue. The account keeps its processor for
// as long as there is work, and leaves it to other jobs' bands when there is none.
func tasks[T any](queue <-chan T, account *budget.Account) iter.Seq[T] {
	return func(yield func(T) bool) {
		defer account.Rest()
		for {
			var task T
			var open bool
			select {
			case task, open = <-queue:
			default:
				account.Rest()
				task, open = <-queue
			}
			if !open || !yield(task) {
				return
			}
		}
	}
}

// A lane carries outcomes to the writer. In an unordered run there is only one.
// In an ordered run each job gets a lane of its own, forked in input order, and
// the writer reads each fork to its end before it goes on; the parent's
// capacity is the window of jobs that may run ahead.
type lane struct {
	outcomes  chan outcome
	ordered   bool
	abandoned <-chan struct{} // closed once the writer has gone
}

func (l lane) send(o outcome) { send(l.outcomes, o, l.abandoned) }

// reservePlace returns a lane whose outcomes are written before all that come later.
func (l lane) reservePlace(capacity int) lane {
	if !l.ordered {
		return l
	}
	child := l
	child.outcomes = make(chan outcome, capacity)
	l.send(forked(child.outcomes))
	return child
}

// end closes a lane that came from reservePlace.
func (l lane) end() {
	if l.ordered {
		close(l.outcomes)
	}
}
