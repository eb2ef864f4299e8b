package pipeline

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"
)

// maxGeneratedAunts makes a file of a little under the default limit on size.
const maxGeneratedAunts = 10_000_000

// A Recipe says what input to generate. Sizes left at 0 are those of real inputs.
type Recipe struct {
	Kind          string // one of [Puzzles]
	Seed          int64
	Width, Height int // of a seating grid
	Aunts         int // in a list
	// Any drops the guarantee that both parts have an answer.
	Any bool
}

// Generate makes the recipe's input with the given number. It is the same on every machine.
func Generate(ctx context.Context, r Recipe, number int) ([]byte, error) {
	rows, err := kindsNamed(r.Kind)
	switch {
	case err != nil || rows[0].generate == nil:
		return nil, fmt.Errorf("%q cannot be generated; choose %s", r.Kind, strings.Join(Puzzles(), " or "))
	case min(r.Width, r.Height, r.Aunts) < 0:
		return nil, errors.New("a size cannot be negative")
	case r.Aunts > maxGeneratedAunts:
		return nil, fmt.Errorf("a list may have at most %d aunts", maxGeneratedAunts)
	}
	// Neighbouring seeds give a PCG related streams, so let a first one mix them.
	mixer := rand.NewPCG(uint64(r.Seed), 0)
	return rows[0].generate(ctx, rand.New(rand.NewPCG(mixer.Uint64()+uint64(number)*0x9E3779B97F4A7C15, mixer.Uint64())), r)
}

// GenerateFiles writes inputs 1 to count into dir, as KIND-SEED-NUMBER.txt.
func GenerateFiles(ctx context.Context, r Recipe, count int, dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	group, inner := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for number := 1; number <= count && inner.Err() == nil; number++ {
		group.Go(func() error {
			data, err := Generate(inner, r, number)
			if err != nil {
				return err
			}
			return os.WriteFile(filepath.Join(dir, fmt.Sprintf("%s-%d-%06d.txt", r.Kind, r.Seed, number)), data, 0o666)
		})
	}
	if err := group.Wait(); ctx.Err() == nil {
		return err
	}
	return context.Cause(ctx)
}
