// Package pipeline finds inputs, works out what each is, solves them on a pool
// of workers and hands over one result for each job:
//
//	find ─▶ [ read ▶ decode ▶ recognise ▶ solve ] × workers ─────────▶ one writer
//	                             └─ a sweep ─▶ [ solve ] × workers ────┘
//
// The stages are an errgroup and every queue is bounded. A bad file is a result
// like any other; only a failed write or the end of the context stops a run.
//
// [Run] gives typed results to a function, and [Write] gives whole records to a
// [record.Writer].
package pipeline
