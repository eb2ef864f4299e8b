package main

import (
	"bytes"
	"context"
	"strconv"

	"github.com/puzzlebatch/batch/cmd/batch/cli"
	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/pipeline/kind/keys"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim"
)

// mainWithCounter adds an automaton whose one figure is twice its generation.
func mainWithCounter() {
	var every int64
	history := kind.Option{Name: "history", Placeholder: "N", Set: func(_ context.Context, value string) (err error) {
		every, err = strconv.ParseInt(value, 10, 64)
		return err
	}}
	figuresAt := func(generation int64) record.Figures { return record.Figures{record.Int("twice", 2*generation)} }
	own := []keys.Key[int64]{keys.Integer("generations", 0, 99, func(n *int64) *int64 { return n })}
	model := &keys.Model[int64]{
		Name: "counter", Keys: own, Family: keys.Family{keys.MemberOf("counter", own)},
		Defaults: func(context.Context, kind.Input) int64 { return 1 },
		Digest:   func(_ *int64, params record.Params) record.Hash { return record.HashOf([]byte(params.String())) },
		Job: func(generations *int64) (*kind.Job, error) {
			solve := func(_ context.Context, _ kind.Budget, r *record.Result) (last sim.Model, _ error) {
				for at := int64(0); every > 0 && at <= *generations; at += every {
					r.History = append(r.History, record.Sample{Generation: at, Figures: figuresAt(at)})
				}
				r.Figures = figuresAt(*generations)
				return last, nil
			}
			return &kind.Job{Settings: strconv.FormatInt(every, 10), Solve: solve}, nil
		},
	}
	cli.Main(&kind.Kind{
		Name: model.Name, Forms: []kind.Form{model.Form()}, Options: []kind.Option{history},
		Params: model.ParamNames(), Figures: []string{"twice"},
	})
}

// mainWithFloors adds a puzzle that can be neither generated nor shrunk.
func mainWithFloors() {
	open := func(_ context.Context, in kind.Input) (kind.Work, error) {
		solve := func(_ context.Context, _ kind.Budget, r *record.Result) (last sim.Model, _ error) {
			r.Part1, r.Part2 = record.Answer(1), record.Answer(2)
			return last, nil
		}
		return &kind.Job{Text: in.Text, Digest: record.HashOf(in.Text), Solve: solve}, nil
	}
	mayBe := func(_ string, head []byte) bool { return bytes.HasPrefix(head, []byte("(")) }
	cli.Main(&kind.Kind{Name: "floors", Puzzle: new(kind.Puzzle), Forms: []kind.Form{{MayBe: mayBe, Open: open}}})
}
