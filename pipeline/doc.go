// Package pipeline finds inputs, works out what each is, solves them on a pool
// of workers and hands over one result for each job. It knows no kind of input
// by name: package kind says what one provides.
//
// A file goes forward only, and each step is a function of what the one before returned:
//
//	find ─▶ read ▶ classify ▶ open ▶ admit ▶ solve ─────────▶ write
//	                            └─ a sweep ─▶ admit ▶ solve ─┘
//
// To follow one, read run.go, stages.go, file.go, job.go and writer.go in that order.
//
// The stages are an errgroup and every queue is bounded. A bad file is a result
// like any other; only a failed write or the end of the context stops a run.
//
// [Run] gives typed results to a function, [Write] gives whole records to a
// [record.Writer], and [Solve] takes one input that is in memory.
package pipeline
