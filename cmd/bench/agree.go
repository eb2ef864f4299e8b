package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// eachResult reads the log that a run of batch left.
func (b *bench) eachResult(output string, visit func(*record.Result)) {
	log := must(os.Open(b.path(output)))
	defer log.Close()
	must(new(record.Decoder).Read(b.ctx, log, func(e record.Entry) {
		if e.Result != nil {
			visit(e.Result)
		}
	}))
}

func (b *bench) results(output string) (results []*record.Result) {
	b.eachResult(output, func(r *record.Result) { results = append(results, r) })
	return results
}

// answers maps each path to "part1 part2", from a log of batch or from a peer's output.
func (b *bench) answers(output string) map[string]string {
	answers := map[string]string{}
	if strings.HasSuffix(output, ".jsonl") {
		b.eachResult(output, func(r *record.Result) {
			answers[r.Path+r.Swept()] = fmt.Sprint(r.Part1, " ", r.Part2) + r.State.String()
			if r.Census != nil {
				answers[r.Path+r.Swept()] += fmt.Sprint(r.Census)
			}
		})
		return answers
	}
	for line := range strings.Lines(b.read(output)) {
		if fields := strings.Fields(line); len(fields) == 3 {
			answers[fields[0]] = fields[1] + " " + fields[2]
		}
	}
	return answers
}

// agree checks that all outputs give one answer for each path.
func (b *bench) agree(paths []string, outputs ...string) {
	first := b.answers(outputs[0])
	for _, output := range outputs[1:] {
		other := b.answers(output)
		for _, path := range paths {
			if first[path] == "" || first[path] != other[path] {
				check(fmt.Errorf("the answers for %s differ: %s has %q, %s has %q", path, outputs[0], first[path], output, other[path]))
			}
		}
	}
}
