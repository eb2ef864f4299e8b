// Package pipeline finds inputs, works out what each is, solves them on a pool
// of workers and hands over one result for each job. It knows no kind of input
// by name: package kind says what one provides.
//
// A file goes forward only, and each step is a function of what the one before returned:
//
//	find ─▶ read the head ▶ recognise ▶ decide ▶ admit ▶ solve ─────▶ count ▶ write
//	                          └─ a sweep's jobs ─▶ admit ▶ solve ─┘
//
// To recognise a file is to offer it to the kinds; one that may take it gets the
// whole text and parses it. To decide is to solve, report or skip it. To admit a
// job is to get its memory from the worker's account, which holds that worker's
// part of the run's processors, memory and time. A job that cannot get more
// memory lets go of all, waits, and takes the same steps anew.
//
// To follow a file, read run.go, stream.go, stages.go, file.go, job.go and tally.go,
// in that order. The line is then written by record/json.go, from the table in record/fields.go.
//
// The stages are an errgroup and every queue is bounded. A bad file is a result
// like any other; only a failed write or the end of the context stops a run.
//
// [Run] gives typed results to a function, [Write] gives whole records to a
// [record.Writer], and [Solve] takes one input that is in memory.
package pipeline
