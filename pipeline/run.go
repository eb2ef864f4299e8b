package pipeline

import (
	"cmp"
	"context"

	"github.com/puzzlebatch/batch/pipeline/internal/solved"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// Run solves the configured inputs and calls visit with each result, one at a
// time. visit may keep the result; an error from it ends the run.
//
// If ctx ends, Run delivers what is finished and returns the context's cause
// with a summary that is not complete. No goroutine outlives the call, unless
// it is stuck reading standard input.
func Run(ctx context.Context, cfg Config, visit func(*Result) error) (record.Summary, error) {
	stream, err := Open(cfg, solved.Request{})
	if err != nil {
		return record.Summary{}, err
	}
	return stream.Each(ctx, solved.Consumer{Take: func(in solved.Input) error { return visit(in.Result) }})
}

// Write is like [Run], but gives out every record from the start to the summary.
func Write(ctx context.Context, cfg Config, out record.Writer) (record.Summary, error) {
	stream, err := Open(cfg, solved.Request{})
	if err != nil {
		return record.Summary{}, err
	}
	out.Start(stream.Start())
	if err := out.Flush(); err != nil {
		return record.Summary{}, err
	}
	write := func(in solved.Input) error {
		out.Result(in.Result)
		return out.Err()
	}
	consumer := solved.Consumer{Take: write, Idle: out.Flush, Progress: out.Progress}
	if p, can := out.(record.Preparer); can {
		consumer.Prepare = p.Prepare
	}
	summary, stopped := stream.Each(ctx, consumer)
	if err := out.Err(); err != nil {
		return summary, err
	}
	out.Summary(summary)
	return summary, cmp.Or(out.Flush(), stopped)
}
