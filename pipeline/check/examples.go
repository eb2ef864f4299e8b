package check

import (
	"context"
	"maps"
	"slices"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/internal/solved"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// exampleOwner is the owner of every example, and starts the name of its job.
const exampleOwner = "examples"

// eachExample comes before the stream of inputs. No kind of ours is offered an example: only the answers beside it count.
func (p *plan) eachExample(ctx context.Context, take func(solved.Input) error) (record.Summary, error) {
	if len(p.examples) == 0 {
		return record.Summary{}, nil
	}
	cfg := pipeline.Config{Workers: 1, Ordered: true, Shard: p.cfg.Shard, Limits: p.cfg.Limits}
	cfg.Paths, cfg.Root = slices.Sorted(maps.Keys(p.examples)), p.exampleDir
	request := p.request()
	request.DayOf = func(string) (year, day int) { return 0, -1 }
	stream, err := pipeline.Open(cfg, request)
	if err != nil {
		return record.Summary{}, err
	}
	return stream.Each(ctx, solved.Consumer{Take: func(in solved.Input) error {
		in.Result.Job = exampleOwner + "/" + in.Result.Job
		in.Result.Owner = exampleOwner
		return take(in)
	}})
}

// limitToKnownParts reports whether an example has any answer.
func (c *testCase) limitToKnownParts() bool {
	first, second := c.judge.Known[0].By != "", c.judge.Known[1].By != ""
	switch {
	case first && !second:
		c.place.Part = "1"
	case second && !first:
		c.place.Part = "2"
	}
	return first || second
}
