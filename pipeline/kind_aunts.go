package pipeline

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/puzzlebatch/batch/match"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim"
)

var auntsKind = kind{
	name:      "aunts",
	mayBe:     func(_ string, head []byte) bool { return match.MayBe(head) },
	open:      openAunts,
	resembles: func(_ string, data []byte) bool { return match.Resembles(data) },
	generate: func(_ context.Context, random *rand.Rand, r Recipe) ([]byte, error) {
		if r.Width != 0 || r.Height != 0 {
			return nil, errors.New("a list has no width or height")
		}
		return match.Generate(random, match.Recipe{Aunts: r.Aunts, Any: r.Any}), nil
	},
}

// minShard is the least text that repays starting a goroutine.
const minShard = 512 << 10

// openAunts solves the list too: matching costs nothing beyond validating.
func openAunts(ctx context.Context, w *worker, data []byte) (*job, error) {
	shards := w.Bands
	if wanted := max(shards, len(data)/minShard); wanted > 1 {
		helpers, release := w.Borrow(wanted - 1)
		defer release()
		if shards == 0 {
			shards = 1 + helpers
		}
	}
	s, err := match.Solve(ctx, data, match.Options{Tape: w.Tape, Shards: shards})
	if err != nil {
		return nil, err
	}
	return &job{
		digest:       record.HashOf(s.Text),
		settings:     s.Tape.String(),
		warnings:     s.Warnings,
		smaller:      match.Smaller,
		clean:        s.Text,
		ignoredLines: s.IgnoredLines,
		solve: func(_ context.Context, _ environment, r *Result) (sim.Model, error) {
			r.Aunts = s.Aunts
			r.Part1, r.Part2 = auntsPart(s.Part1), auntsPart(s.Part2)
			for i, p := range r.Parts() {
				if p.Answer == nil {
					r.Warnings = append(r.Warnings, fmt.Sprintf("%d aunts match in part %d, so it has no answer.", len(p.Matches), i+1))
				}
			}
			return nil, nil
		},
	}, nil
}

func auntsPart(m match.Matches) *record.Part {
	p := &record.Part{Outcome: string(m.Outcome()), Matches: m}
	switch m.Outcome() {
	case match.Unique:
		p.Answer = &m[0]
	case match.None:
		p.Matches = []int64{}
	case match.Ambiguous:
	}
	return p
}
