package inputs

import "context"

// A Host is the job that [Reader.Read] reads for. It is consulted only about files longer than 64 KiB.
type Host interface {
	// Wants says whether a file with this decoded head is worth reading on.
	Wants(head []byte) bool
	// Reserve waits until there is memory for a text of this size.
	Reserve(ctx context.Context, size int64) error
	// Borrow takes up to n idle processors, until release is called.
	Borrow(n int) (got int, release func())
}

// Read is [Reader.Open] and [Source.Read] in one. Its errors do not repeat the path.
func (r *Reader) Read(ctx context.Context, file File) (c Content, err error) {
	s := r.Open(ctx, file)
	defer s.Close()
	if r.Host == nil {
		return s.Read(ctx, unlimited{})
	}
	long := s.rest != nil || len(s.Head) >= headSize/4 && s.whole == nil
	switch {
	case s.damage != nil && !r.Host.Wants(s.Head):
		return c, s.Diagnose()
	case long && !r.Host.Wants(s.Head):
		return Content{Text: s.Head, Partial: true}, nil
	}
	return s.Read(ctx, &hostBudget{ctx: ctx, Host: r.Host})
}

type unlimited struct{}

func (unlimited) Hold(int64) error         { return nil }
func (unlimited) Drop(int64)               {}
func (unlimited) Borrow(int) (int, func()) { return 0, func() {} }

type hostBudget struct {
	Host
	ctx  context.Context
	held int64
}

func (b *hostBudget) Hold(bytes int64) error {
	b.held += bytes
	return b.Reserve(b.ctx, b.held)
}

func (b *hostBudget) Drop(bytes int64) { b.held -= bytes }
