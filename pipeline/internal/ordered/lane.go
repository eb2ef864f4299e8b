// Package ordered puts the results of parallel work back in order.
package ordered

import "time"

// A Lane carries values from many workers to one reader.
//
// To keep an order, the sender reserves a place for each piece of work before
// it hands the work out. A place is a lane of its own, which the reader reads
// to its end before it goes on. The capacity of the parent is thus the number
// of pieces that may run ahead. If no order is wanted, a place is the lane itself.
type Lane[T any] struct {
	items     chan item[T]
	keepOrder bool
	borrowed  bool          // items belongs to the parent
	abandoned chan struct{} // closed once the reader has gone
}

// An item is a value, or else a reserved place.
type item[T any] struct {
	value T
	place chan item[T]
}

// NewLane returns a lane on which so many values or places can wait.
func NewLane[T any](capacity int, keepOrder bool) Lane[T] {
	return Lane[T]{items: make(chan item[T], capacity), keepOrder: keepOrder, abandoned: make(chan struct{})}
}

// Send waits for room. If the reader has gone, the value is dropped.
func (l Lane[T]) Send(value T) { Offer(l.items, item[T]{value: value}, l.abandoned) }

// Reserve returns a place whose values are read before all that are sent later. The place must be closed.
func (l Lane[T]) Reserve(capacity int) Lane[T] {
	place := l
	if !l.keepOrder {
		place.borrowed = true
		return place
	}
	place.items = make(chan item[T], capacity)
	Offer(l.items, item[T]{place: place.items}, l.abandoned)
	return place
}

// Close says that nothing more will be sent, here or to a place reserved here.
func (l Lane[T]) Close() {
	if !l.borrowed {
		close(l.items)
	}
}

// A Reader takes the values of a lane. An error from Take or Idle ends the reading.
type Reader[T any] struct {
	Take func(T) error
	// Idle, if set, is called before each wait. Output that is flushed then is both batched and prompt.
	Idle func() error
	// Tick is called at intervals of TickEvery, unless that is 0.
	Tick      func()
	TickEvery time.Duration
}

// Drain reads the lane until it is closed. It may be called once.
func (l Lane[T]) Drain(r Reader[T]) error {
	defer close(l.abandoned)
	return r.drain(l.items, time.Tick(r.TickEvery))
}

func (r *Reader[T]) drain(items <-chan item[T], ticks <-chan time.Time) error {
	for {
		next, open, err := r.receive(items, ticks)
		if !open {
			return err
		}
		if next.place != nil {
			err = r.drain(next.place, ticks)
		} else {
			err = r.Take(next.value)
		}
		if err != nil {
			return err
		}
	}
}

func (r *Reader[T]) receive(items <-chan item[T], ticks <-chan time.Time) (next item[T], open bool, err error) {
	select {
	case <-ticks: // even if the lane is never empty
		r.Tick()
	default:
	}
	for {
		select {
		case next, open = <-items:
			return next, open, nil
		default:
		}
		if r.Idle != nil {
			if err := r.Idle(); err != nil {
				return next, false, err
			}
		}
		select {
		case next, open = <-items:
			return next, open, nil
		case <-ticks:
			r.Tick()
		}
	}
}

// Offer reports whether a queue took the value before giveUp was closed.
func Offer[T any](queue chan<- T, value T, giveUp <-chan struct{}) bool {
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
