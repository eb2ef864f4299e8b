package check

import (
	"context"
	"maps"
	"path/filepath"
	"slices"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/internal/paths"
	"github.com/puzzlebatch/batch/pipeline/internal/solved"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// exampleOwner is the owner of every example, and starts the name of its job.
const exampleOwner = "examples"

// findWitnesses counts each puzzle's files, and lists those that paths, filters or the shard leave out of a puzzle that is checked.
func (p *plan) findWitnesses(ctx context.Context) error {
	p.witnesses, p.filesOf = map[string]bool{}, map[string]int{}
	if p.places == nil {
		return nil
	}
	asked, err := inputs.NewFinder(p.cfg.Selection)
	if err != nil {
		return err
	}
	isAsked := map[string]bool{}
	for file := range asked.Walk(ctx, false) {
		if p.cfg.Shard.Has(file.Job) {
			isAsked[file.Path] = true
			p.filesOf[p.places[file.Path].Puzzle()]++
		}
	}
	for path, place := range p.places {
		if !isAsked[path] && p.filesOf[place.Puzzle()] > 0 {
			p.witnesses[path] = true
		}
	}
	for path := range p.examples {
		job, _ := paths.Below(p.exampleDir, path)
		p.witnesses[path] = !p.cfg.Shard.Has(filepath.ToSlash(job))
	}
	return nil
}

// eachBeforehand gives the examples and the witnesses, which come before the stream of inputs. The summary is of the examples.
func (p *plan) eachBeforehand(ctx context.Context, take func(solved.Input) error) (summary record.Summary, err error) {
	each := func(cfg pipeline.Config, request solved.Request, take func(solved.Input) error) error {
		if cfg.Workers, cfg.Ordered, cfg.Limits = 1, true, p.cfg.Limits; len(cfg.Paths) == 0 {
			return nil
		}
		stream, err := pipeline.Open(cfg, request)
		if err == nil {
			_, err = stream.Each(ctx, solved.Consumer{Take: take})
		}
		return err
	}

	// No kind of ours is offered an example: only the answers beside it count.
	var examples pipeline.Config
	examples.Paths, examples.Root = slices.Sorted(maps.Keys(p.examples)), p.exampleDir
	request := p.request()
	request.DayOf = func(string) (year, day int) { return 0, -1 }
	err = each(examples, request, func(in solved.Input) error {
		in.Result.Job, in.Result.Owner = exampleOwner+"/"+in.Result.Job, exampleOwner
		if in.Puzzle != nil {
			summary.OK++
		} else if !p.witnesses[in.Result.Path] {
			summary.Errors++
		}
		return take(in)
	})
	if err != nil {
		return summary, err
	}

	others := pipeline.Config{Kinds: p.cfg.Kinds, Kind: p.cfg.Kind, Only: p.cfg.Only, Owner: p.cfg.Owner}
	others.Root = p.cfg.Root
	for _, path := range slices.Sorted(maps.Keys(p.places)) {
		if p.witnesses[path] {
			others.Paths = append(others.Paths, path)
		}
	}
	return summary, each(others, p.request(), take)
}
