package collect

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/internal/discover"
	"github.com/puzzlebatch/batch/pipeline/internal/natural"
	"github.com/puzzlebatch/batch/pipeline/internal/paths"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// An Input is one that we have no result of. Its answers are those that were recorded, or that solvers have passed with.
type Input struct {
	Owner   string      `json:"owner"`
	Puzzle  string      `json:"puzzle"`
	Digest  record.Hash `json:"digest"`
	Path    string      `json:"path"`
	Job     string      `json:"job"`
	Answers [2]string   `json:"answers,omitzero"`
}

// OtherInputs lists those that solvers' runs tell of, and those in the folders among cfg.Paths.
func (c *Collection) OtherInputs(ctx context.Context, cfg pipeline.Config) ([]*Input, error) {
	isSolved := map[string]bool{}
	for _, job := range c.Jobs {
		isSolved[job.File.Path] = true
	}
	list, err := c.inputsInTrees(ctx, cfg, isSolved)
	type key struct {
		job    string
		digest record.Hash
	}
	listed := map[key]*Input{}
	for _, in := range list {
		listed[key{in.Job, in.Digest}] = in
	}
	for _, run := range c.Checks {
		if run.Example || isSolved[run.Path] || run.Digest == (record.Hash{}) {
			continue
		}
		in := listed[key{run.Job, run.Digest}]
		if in == nil {
			in = &Input{Owner: run.Owner, Puzzle: cmp.Or(run.Puzzle, run.Kind), Digest: run.Digest, Path: run.Path, Job: run.Job}
			list, listed[key{run.Job, run.Digest}] = append(list, in), in
		}
		for i, p := range run.Parts {
			if p != nil {
				in.Answers[i] = cmp.Or(in.Answers[i], p.Expected)
			}
		}
	}
	slices.SortStableFunc(list, func(a, b *Input) int {
		return cmp.Or(natural.Compare(a.Puzzle, b.Puzzle), natural.Compare(a.Job, b.Job))
	})
	return list, err
}

func (c *Collection) inputsInTrees(ctx context.Context, cfg pipeline.Config, isSolved map[string]bool) (list []*Input, err error) {
	puzzles := c.puzzlesIn(c.trees)
	if len(puzzles) == 0 {
		return nil, nil
	}
	cfg.Paths = c.trees
	finder, err := inputs.NewFinder(cfg.Selection)
	if err != nil {
		return nil, err
	}
	for file := range finder.Walk(ctx, false) {
		puzzle := puzzles[filepath.Clean(file.Path)]
		if puzzle == "" || isSolved[file.Path] {
			continue
		}
		text, err := inputs.ReadFile(ctx, file.Path)
		if err != nil {
			c.Warnings = append(c.Warnings, fmt.Sprintf("The input %s is not listed: %v.", file.Path, err))
			continue
		}
		owner, _ := inputs.OwnerBy(cfg.Owner, file.Path)
		in := &Input{Owner: cmp.Or(owner, finder.Owner(file)), Puzzle: puzzle, Digest: record.HashOf(bytes.TrimRight(text, "\n")), Path: file.Path, Job: file.Job}
		if in.Answers, err = inputs.ReadAnswers(ctx, inputs.AnswerFilesBeside(file.Path), inputs.AnyText); err != nil {
			c.Warnings = append(c.Warnings, fmt.Sprintf("The answers of %s cannot be read: %v.", file.Path, err))
		}
		list = append(list, in)
	}
	return list, nil
}

// puzzlesIn names the puzzle of each input in some folders, by its path.
func (c *Collection) puzzlesIn(given []string) map[string]string {
	folders := slices.DeleteFunc(slices.Clone(given), func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || !info.IsDir()
	})
	puzzles := map[string]string{}
	for _, folder := range folders {
		people, _, err := discover.People([]string{folder})
		if err == nil && people == nil {
			people = []discover.Person{{Dir: folder}}
			people[0].Tree, err = discover.Open(folder)
		}
		if err != nil {
			c.Warnings = append(c.Warnings, fmt.Sprintf("The inputs of other days in %s are not listed: %v.", folder, err))
			continue
		}
		for _, p := range people {
			for _, in := range p.Inputs() {
				place := paths.Captures{Day: strconv.Itoa(in.Day)}
				if in.Year != 0 {
					place.Year = strconv.Itoa(in.Year)
				}
				puzzles[filepath.Join(p.Dir, in.Path)] = place.Puzzle()
			}
		}
	}
	return puzzles
}
