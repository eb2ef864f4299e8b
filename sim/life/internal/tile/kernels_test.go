package tile

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/puzzlebatch/batch/sim/internal/simdtest"
	"github.com/puzzlebatch/batch/sim/life/internal/grid"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
)

// These tests hold the kernels in use to their twins, in buffers with canary bytes around them.

// randomBlock is anything from half full to nearly empty.
func randomBlock(random *rand.Rand) grid.Block {
	b, thinnings := fullBlock, 1+random.IntN(3)*random.IntN(6)
	for i := range b {
		for range thinnings {
			b[i] &= random.Uint64()
		}
	}
	return b
}

// nearly changes up to two cells, mostly near the edges, where they decide a reach.
func nearly(random *rand.Rand, b grid.Block) grid.Block {
	coordinate := func() int {
		if random.IntN(4) == 0 {
			return random.IntN(grid.Side)
		}
		return (random.IntN(2*margin+2) - margin - 1) & (grid.Side - 1)
	}
	for range random.IntN(3) {
		b[grid.WordOf(coordinate())] ^= grid.BitOf(coordinate())
	}
	return b
}

func TestConwayEqualsItsTwin(t *testing.T) {
	simdtest.Run(t, func() {
		random := rand.New(rand.NewPCG(1, 1))
		const size = 5
		for i := range 200 {
			twin := &Board{now: make([]grid.Block, size), next: make([]grid.Block, size), near: make([]around, size)}
			var tiles []int32
			for _, tile := range random.Perm(size) {
				tiles = append(tiles, int32(tile))
				twin.now[tile] = randomBlock(random)
				for k := range twin.near[tile] {
					twin.near[tile][k] = random.Int32N(size)
				}
				twin.near[tile][centre] = int32(tile)
			}
			tiles = simdtest.Slice(t, tiles[:1+random.IntN(size)])
			want := make([]reach, len(tiles))
			conway(twin, tiles, want)
			for tile := range twin.next {
				twin.next[tile] = nearly(random, twin.next[tile])
			}

			b := &Board{now: simdtest.Slice(t, twin.now), next: simdtest.Slice(t, twin.next), near: simdtest.Slice(t, twin.near)}
			untracked := &Board{now: b.now, next: simdtest.Slice(t, twin.next), near: b.near}
			got := simdtest.Slice(t, want)
			conway(twin, tiles, want)
			kernels.conwayUntracked(untracked, tiles, got)
			kernels.conway(b, tiles, got)
			if !slices.Equal(b.next, twin.next) || !slices.Equal(untracked.next, twin.next) || !slices.Equal(got, want) {
				t.Fatalf("case %d: the cells differ, or the reaches: got %o, want %o", i, got, want)
			}
		}
	})
}

func TestCountAndMatchEqualTheirTwins(t *testing.T) {
	simdtest.Run(t, func() {
		random := rand.New(rand.NewPCG(2, 2))
		for i := range 200 {
			s := &surroundings{westShift: random.Uint64N(grid.Side), eastShift: random.Uint64N(grid.Side)}
			for column := range s.strip {
				s.strip[column], s.above[column], s.below[column] = simdtest.Value(t, randomBlock(random)), random.Uint64(), random.Uint64()
			}
			if i%10 == 0 {
				*s.strip[1] = nearly(random, fullBlock)
			}
			var wantCounts [4]grid.Block
			counts := simdtest.Value(t, wantCounts)
			kernels.count(s, counts)
			count(s, &wantCounts)
			if *counts != wantCounts {
				t.Fatalf("case %d: the counts differ", i)
			}

			var r rule.Rule
			for range 1 + random.IntN(6) {
				r.Birth[random.IntN(9)], r.Survival[random.IntN(9)] = 100, 100
			}
			conditions := simdtest.Slice(t, r.Conditions()[100])
			want := randomBlock(random)
			got := simdtest.Value(t, want)
			kernels.match(got, counts, s.strip[1], conditions)
			match(&want, counts, s.strip[1], conditions)
			if *got != want {
				t.Fatalf("case %d: the matches of %v differ", i, r)
			}
		}
	})
}

// randomCandidates may be crowded in some rows and sparse in others, which misleads a kernel that samples them.
func randomCandidates(random *rand.Rand) grid.Block {
	b := []grid.Block{randomBlock(random), randomBlock(random), emptyBlock, fullBlock}[random.IntN(4)]
	if random.IntN(2) == 0 {
		sparseQuarter := random.IntN(4)
		for i := range b {
			if i/8%4 == sparseQuarter {
				b[i] &= 1<<32 | 1
			}
		}
	}
	return b
}

func TestDrawEqualsItsTwin(t *testing.T) {
	simdtest.Run(t, func() {
		random := rand.New(rand.NewPCG(3, 3))
		for i := range 400 {
			percent := []float64{1e-9, 0.1, 1, 50, 99.9, 100 * random.Float64()}[i%6]
			o, key := simdtest.Value(t, *newOdds(percent)), random.Uint64()
			candidates, want := simdtest.Value(t, randomCandidates(random)), randomBlock(random)
			got := simdtest.Value(t, want)
			kernels.draw(got, candidates, o, key)
			draw(&want, candidates, o, key)
			if *got != want {
				t.Fatalf("case %d: the draws at %v %% differ", i, percent)
			}
		}
	})
}

// With a threshold at random, hardly any cell is left for the last bits to decide.
func TestDrawComparesAllBits(t *testing.T) {
	OnEachPath(func(path string) {
		random := rand.New(rand.NewPCG(5, 5))
		for range 50 {
			key, generator, cell := random.Uint64(), random.IntN(len(salt)), random.IntN(32)
			state := uint32(key) ^ salt[generator]
			var number, drawn uint32
			for range drawBits {
				state, drawn = advance(state, uint32(key>>32))
				number = number<<1 | drawn>>cell&1
			}
			for _, threshold := range []uint32{number, number + 1} {
				var out grid.Block
				kernels.draw(&out, &fullBlock, newOdds(100*float64(threshold)/(1<<drawBits)), key)
				if won := out[generator/2]>>(generator%2*32+cell)&1 != 0; won != (number < threshold) {
					t.Fatalf("%s: the number %#x is below %#x: %v", path, number, threshold, won)
				}
			}
		}
	})
}

func TestCommitEqualsItsTwin(t *testing.T) {
	simdtest.Run(t, func() {
		random := rand.New(rand.NewPCG(4, 4))
		for i := range 400 {
			result, inside := simdtest.Value(t, randomBlock(random)), simdtest.Value(t, *rectangle(grid.Side-random.IntN(3), grid.Side-random.IntN(3)))
			immortal, keepAwake := simdtest.Value(t, nearly(random, emptyBlock)), rule.Mask(i%3 == 0)
			var want grid.Block
			commit(&want, result, inside, immortal, keepAwake)
			want = nearly(random, want)
			got := simdtest.Value(t, want)
			gotReach, wantReach := kernels.commit(got, result, inside, immortal, keepAwake), commit(&want, result, inside, immortal, keepAwake)
			if *got != want || gotReach != wantReach {
				t.Fatalf("case %d: the cells differ, or the reaches: got %o, want %o", i, gotReach, wantReach)
			}
		}
	})
}
