package builtin

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync/atomic"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/match"
	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim"
)

const (
	// minShard is the least text that repays starting a goroutine.
	minShard = 512 << 10
	// maxGeneratedAunts makes a file of a little under the default limit on size.
	maxGeneratedAunts = 10_000_000
)

type aunts struct {
	tape *match.Tape
	seen atomic.Bool
}

func auntsKind() *kind.Kind {
	a := new(aunts)
	return &kind.Kind{
		Name: "aunts",
		Forms: []kind.Form{{
			What:      "an aunt list",
			MayBe:     func(_ string, head []byte) bool { return match.MayBe(head) },
			Open:      a.open,
			Resembles: func(_ string, text []byte) bool { return match.Resembles(text) },
		}},
		Options: []kind.Option{{Name: "tape", Placeholder: "FILE", Usage: "match aunt lists against the clues in FILE, such as 'cats: 7', instead of the puzzle's", Set: a.setTape, Hint: a.tapeHint}},
		Puzzle:  &kind.Puzzle{Year: 2015, Day: 16, Smaller: match.Smaller, Generate: generateAunts},
	}
}

func (a *aunts) setTape(ctx context.Context, path string) error {
	if path == "" {
		return nil
	}
	text, err := inputs.ReadFile(ctx, path)
	if err != nil {
		return err
	}
	a.tape, err = match.ParseTape(text)
	return err
}

func (a *aunts) tapeHint() string {
	if a.tape != nil && !a.seen.Load() {
		return "had no effect: no aunt list was solved"
	}
	return ""
}

// open solves the list too: matching costs nothing beyond validating.
func (a *aunts) open(ctx context.Context, in kind.Input) (kind.Work, error) {
	shards := in.Budget.Sim().Bands
	if wanted := max(shards, len(in.Text)/minShard); wanted > 1 {
		helpers, release := in.Budget.Borrow(wanted - 1)
		defer release()
		if shards == 0 {
			shards = 1 + helpers
		}
	}
	s, err := match.Solve(ctx, in.Text, match.Options{Tape: a.tape, Shards: shards, Budget: in.Budget})
	if err != nil {
		return nil, err
	}
	a.seen.Store(true)
	count, part1, part2 := s.Aunts, s.Part1, s.Part2
	return &kind.Job{
		Digest:       record.HashOf(s.Text),
		Settings:     s.Tape.String() + warningSettings(s.Warnings),
		Warnings:     s.Warnings,
		IgnoredLines: s.IgnoredLines,
		Text:         s.Text,
		Solve: func(_ context.Context, _ kind.Budget, r *record.Result) (sim.Model, error) {
			r.Aunts = count
			r.Part1, r.Part2 = auntsPart(part1), auntsPart(part2)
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

func generateAunts(_ context.Context, random *rand.Rand, r kind.Recipe) ([]byte, error) {
	switch {
	case r.Length > maxGeneratedAunts:
		return nil, fmt.Errorf("a list may have at most %d aunts", maxGeneratedAunts)
	case r.Width != 0 || r.Height != 0:
		return nil, errors.New("a list has no width or height")
	}
	return match.Generate(random, match.Recipe{Aunts: r.Length, Any: r.Any}), nil
}
