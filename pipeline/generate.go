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

	"github.com/puzzlebatch/batch/pipeline/internal/whole"
	"github.com/puzzlebatch/batch/pipeline/kind"
)

// A Recipe says what input to generate. Sizes left at 0 are those of real inputs.
type Recipe struct {
	Kind          string     // one of [Puzzles]
	Custom        *kind.Kind // if set, the kind of that name, which need not be one of those
	Seed          int64
	Width, Height int // of a grid
	Aunts         int // the length of a list
	// Any drops the guarantee that both parts have an answer.
	Any bool
}

func (r Recipe) puzzle() (*kind.Puzzle, error) {
	kinds := []*kind.Kind{r.Custom}
	if r.Custom == nil {
		kinds = DefaultKinds()
	}
	for _, k := range kinds {
		if k.Name == r.Kind && k.Puzzle != nil && k.Puzzle.Generate != nil {
			return k.Puzzle, nil
		}
	}
	return nil, fmt.Errorf("%q cannot be generated; choose %s", r.Kind, strings.Join(Puzzles(), " or "))
}

// Generate makes the recipe's input with the given number. It is the same on every machine.
func Generate(ctx context.Context, r Recipe, number int) ([]byte, error) {
	puzzle, err := r.puzzle()
	if err != nil {
		return nil, err
	}
	if min(r.Width, r.Height, r.Aunts) < 0 {
		return nil, errors.New("a size cannot be negative")
	}
	// Neighbouring seeds give a PCG related streams, so let a first one mix them.
	mixer := rand.NewPCG(uint64(r.Seed), 0)
	random := rand.New(rand.NewPCG(mixer.Uint64()+uint64(number)*0x9E3779B97F4A7C15, mixer.Uint64()))
	return puzzle.Generate(ctx, random, kind.Recipe{Width: r.Width, Height: r.Height, Length: r.Aunts, Any: r.Any})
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
			return whole.Bytes(inner, filepath.Join(dir, fmt.Sprintf("%s-%d-%06d.txt", r.Kind, r.Seed, number)), data)
		})
	}
	if err := group.Wait(); ctx.Err() == nil {
		return err
	}
	return context.Cause(ctx)
}
