package hashlife

import (
	"math/rand/v2"
	"testing"

	"github.com/puzzlebatch/batch/sim/internal/simdtest"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
)

func TestKernelEqualsItsTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	p := Compile(rule.Conway())
	got := simdtest.Value(t, Leaf{})
	var q [4]*Leaf
	for k := range q {
		q[k] = simdtest.Value(t, Leaf{})
	}
	for i := range 800 {
		for _, l := range q {
			*l = Leaf{random.Uint64(), random.Uint64(), random.Uint64(), random.Uint64()}
		}
		generations := 1 + i%(LeafSide/2)
		var want Leaf
		stepLeaves(&want, q[0], q[1], q[2], q[3], generations, p)
		OnEachPath(func(path string) {
			*got = Leaf{}
			StepLeaves(got, q[0], q[1], q[2], q[3], generations, p)
			if *got != want {
				t.Fatalf("case %d, %s: got %x, want %x", i, path, *got, want)
			}
		})
	}
}

func BenchmarkLeaves(b *testing.B) {
	p := Compile(rule.Conway())
	OnEachPath(func(path string) {
		b.Run(path, func(b *testing.B) {
			var out, l Leaf
			for b.Loop() {
				StepLeaves(&out, &l, &l, &l, &l, LeafSide/2, p)
			}
		})
	})
}
