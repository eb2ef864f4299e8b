package command

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/puzzlebatch/batch/pipeline/internal/atomicfile"
	"github.com/puzzlebatch/batch/pipeline/kind"
)

// A Generator makes inputs of one kind. Sizes left at 0 are those of real inputs.
type Generator struct {
	Kind *kind.Kind // a puzzle with Generate
	Seed int64
	kind.Recipe
}

// Input makes the one with the given number. It is the same on every machine.
func (r Generator) Input(ctx context.Context, number int) ([]byte, error) {
	if min(r.Width, r.Height, r.Length) < 0 {
		return nil, errors.New("a size cannot be negative")
	}
	// Neighbouring seeds give a PCG related streams, so let a first one mix them.
	mixer := rand.NewPCG(uint64(r.Seed), 0)
	random := rand.New(rand.NewPCG(mixer.Uint64()+uint64(number)*0x9E3779B97F4A7C15, mixer.Uint64()))
	return r.Kind.Puzzle.Generate(ctx, random, r.Recipe)
}

// WriteFiles writes inputs 1 to count into dir, as KIND-SEED-NUMBER.txt.
func (r Generator) WriteFiles(ctx context.Context, count int, dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	group, inner := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for number := 1; number <= count && inner.Err() == nil; number++ {
		group.Go(func() error {
			data, err := r.Input(inner, number)
			if err != nil {
				return err
			}
			return atomicfile.Bytes(inner, nil, filepath.Join(dir, fmt.Sprintf("%s-%d-%06d.txt", r.Kind.Name, r.Seed, number)), data)
		})
	}
	if err := group.Wait(); ctx.Err() == nil {
		return err
	}
	return context.Cause(ctx)
}
