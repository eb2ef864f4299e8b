package pipeline

import (
	"context"
	"fmt"
	"time"

	"github.com/puzzlebatch/batch/pipeline/internal/ordered"
	"github.com/puzzlebatch/batch/pipeline/internal/solved"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// Open prepares the stream of solved inputs that [Run], [Write] and package check
// all take. Its types are internal: other programs use those three.
func Open(cfg Config, request solved.Request) (solved.Stream, error) {
	p, err := newRun(cfg, request)
	if err != nil {
		return nil, err
	}
	if cfg.Resume != nil && cfg.Resume.Start.Shard.String() != cfg.Shard.String() {
		return nil, fmt.Errorf("the log holds shard %s, not %s; give each shard its own log", cfg.Resume.Start.Shard, cfg.Shard)
	}
	return &stream{run: p, start: p.start()}, nil
}

type stream struct {
	run   *run
	start record.Start
}

func (s *stream) Start() record.Start { return s.start }

func (s *stream) Each(ctx context.Context, consumer solved.Consumer) (record.Summary, error) {
	defer s.run.backlog.close()
	progress := &progress{started: time.Now()}
	if consumer.Progress != nil {
		progress.every = s.run.cfg.ProgressEvery
	}
	// A prepared line leaves the cache while it waits, which costs more than one writer holds up a few workers.
	const manyWorkers = 4
	if s.run.cfg.Workers >= manyWorkers {
		s.run.prepare = consumer.Prepare
	}
	t := &tally{run: s.run, cfg: &s.run.cfg, start: s.start, handOver: consumer.Take}
	err := runStages(ctx, s.run, progress, ordered.Reader[outcome]{
		Take:      t.take,
		Idle:      consumer.Idle,
		Tick:      func() { consumer.Progress(progress.snapshot(t.summary.Resumed)) },
		TickEvery: progress.every,
	})
	if err == nil {
		err = t.finish(ctx)
	}
	t.summary.Elapsed = time.Since(progress.started)
	return t.summary, err
}
