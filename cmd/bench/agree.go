package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// eachResult reads the log that a run of batch left.
func (b *bench) eachResult(output string, visit func(*record.Result)) error {
	log, err := os.Open(b.path(output))
	if err != nil {
		return err
	}
	defer log.Close()
	_, err = record.Read(b.ctx, log, func(e record.Entry) {
		if e.Result != nil {
			visit(e.Result)
		}
	})
	return err
}

func (b *bench) results(output string) (results []*record.Result, err error) {
	err = b.eachResult(output, func(r *record.Result) { results = append(results, r) })
	return results, err
}

// answers maps each path to "part1 part2", from a log of batch or from a peer's output.
func (b *bench) answers(output string) (map[string]string, error) {
	answers := map[string]string{}
	if strings.HasSuffix(output, ".jsonl") {
		return answers, b.eachResult(output, func(r *record.Result) {
			answers[r.Path+r.Swept()] = fmt.Sprint(r.Part1, " ", r.Part2) + r.State.String()
		})
	}
	text, err := os.ReadFile(b.path(output))
	for line := range strings.Lines(string(text)) {
		if fields := strings.Fields(line); len(fields) == 3 {
			answers[fields[0]] = fields[1] + " " + fields[2]
		}
	}
	return answers, err
}

// agree checks that all outputs give one answer for each path.
func (b *bench) agree(paths []string, outputs ...string) error {
	first, err := b.answers(outputs[0])
	if err != nil {
		return err
	}
	for _, output := range outputs[1:] {
		other, err := b.answers(output)
		if err != nil {
			return err
		}
		for _, path := range paths {
			if first[path] == "" || first[path] != other[path] {
				return fmt.Errorf("the answers for %s differ: %s has %q, %s has %q", path, outputs[0], first[path], output, other[path])
			}
		}
	}
	return nil
}
