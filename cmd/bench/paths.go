package main

import (
	"fmt"
	"os/exec"
	"slices"

	"github.com/puzzlebatch/batch/sim"
)

const torusScenario = "model = 'life'\nwidth = %d\nheight = %[1]d\ngenerations = %d\n[birth]\n2 = %d\n"

// A rival is another way to run the same work. Each command ends with its program.
type rival struct {
	name        string
	batch, self []string
}

func (b *bench) rivals() []rival {
	rivals := []rival{{"pure Go", []string{batchPureGo}, []string{selfPureGo}}}
	if sim.Path() == "avx512" {
		stepDown := []string{must(exec.LookPath("env")), "GODEBUG=cpu.avx512f=off"}
		rivals = append(rivals, rival{"AVX2", append(slices.Clone(stepDown), b.path(batch)), append(stepDown, b.path(self))})
	}
	return rivals
}

// kernelPaths holds the kernels in use against the others that this machine runs. It needs no peer, and no Linux.
func (b *bench) kernelPaths() {
	for _, r := range b.rivals() {
		title := func(work string) string { return fmt.Sprintf("%s, %s against %s", work, sim.Path(), r.name) }
		for _, kind := range puzzles {
			paths := b.generated("paths", kind, 2000)
			args := slices.Concat([]string{"solve", kind}, paths)
			t := alternate(b.rounds, b.reported("tuned.out", self, args...), b.reported("rival.out", r.self[0], slices.Concat(r.self[1:], args)...))
			b.agree(paths, "tuned.out", "rival.out")
			faster(title("One "+kind+" input"), t[0].per(len(paths)), t[1].per(len(paths)), 0)
		}
		b.lifeAgainst(r.batch, title)
		b.write("search.toml", []byte("model = 'life'\nsoups = 5000\n"))
		b.scenarioAgainst(r.batch, "search.toml", title("A search of 5,000 soups"))
	}
	if b.released != "" {
		b.lifeAgainst([]string{b.released}, func(work string) string { return work + ", against the released" })
	}
}

func (b *bench) lifeAgainst(command []string, title func(work string) string) {
	for percent, work := range []string{"2048×2048 torus, 1000 generations", "The same with a 1 % birth chance"} {
		b.write("torus.toml", fmt.Appendf(nil, torusScenario, 2048, 1000, percent))
		b.scenarioAgainst(command, "torus.toml", title(work))
	}
}

func (b *bench) scenarioAgainst(command []string, scenario, title string) {
	args := []string{"-j", "1", scenario}
	t := alternate(b.rounds, b.timed("tuned.jsonl", batch, args...), b.timed("rival.jsonl", command[0], slices.Concat(command[1:], args)...))
	b.agree([]string{scenario}, "tuned.jsonl", "rival.jsonl")
	faster(title, t[0], t[1], 0)
}
