package soup

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"sync"
	"time"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
)

const (
	// A round of soups ends with a look at how many have not settled. The first is short, for a quick error.
	firstRound, longestRound = 16, 4096
	maxUnsettled             = 10_000
	maxCandidates            = 1 << 16
	keptLives                = 10
	keptSamples              = 5
	soupTime                 = 50 * time.Microsecond
)

// A Search goes through the first soups of a recipe.
type Search struct {
	Recipe Recipe
	Rule   rule.Rule
	Soups  int64
	// Lifespan is the first stable generation of a soup that settles. It is slow, and is called concurrently.
	Lifespan func(cells []image.Point) (int64, error)
}

// A Findings is explained at life.Findings.
type Findings struct {
	Census    map[string]int64
	Samples   map[string][]int64
	Longest   []Life
	Unsettled []int64
}

// A Life is how long a soup lasted, or a bound on that.
type Life struct{ Soup, Generations int64 }

func longestFirst(a, b Life) int {
	return cmp.Or(cmp.Compare(b.Generations, a.Generations), cmp.Compare(a.Soup, b.Soup))
}

// A run is a search under way.
type run struct {
	search     *Search
	engine     *sim.Engine
	findings   Findings
	candidates []Life // for the longest lives, each with the generation by which it had settled

	mu   sync.Mutex
	idle []*worker
}

// Run gives the same findings with any number of bands.
func (s *Search) Run(engine *sim.Engine) (Findings, error) {
	r := &run{search: s, engine: engine, findings: Findings{Census: map[string]int64{}, Samples: map[string][]int64{}}}
	for done := int64(0); done < s.Soups; {
		size := min(max(done, firstRound), longestRound, s.Soups-done)
		if err := r.round(done, int(size)); err != nil {
			return Findings{}, err
		}
		done += size
		if err := r.checkUnsettled(done); err != nil {
			return Findings{}, err
		}
		if len(r.candidates) >= maxCandidates || done == s.Soups {
			if err := r.rankCandidates(); err != nil {
				return Findings{}, err
			}
		}
		engine.Report(done, s.Soups)
	}
	for _, w := range r.idle {
		w.tally.addTo(&r.findings)
	}
	return r.findings, nil
}

func (r *run) round(first int64, size int) error {
	settledBy, errs := make([]int64, size), make([]error, size)
	err := r.engine.Each(size, soupTime, func(band sim.Band) {
		w := r.takeWorker()
		defer r.returnWorker(w)
		for i := band.Lo; i < band.Hi; i++ {
			settledBy[i], errs[i] = w.count(first + int64(i))
		}
	})
	if err != nil {
		return err
	}
	for i, err := range errs {
		life := Life{first + int64(i), settledBy[i]}
		switch {
		case errors.Is(err, errUnsettled):
			r.findings.Unsettled = append(r.findings.Unsettled, life.Soup)
		case err != nil:
			return err
		case r.mayRank(life):
			r.candidates = append(r.candidates, life)
		}
	}
	return nil
}

func (r *run) takeWorker() *worker {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.idle) == 0 {
		return newWorker(r.search, r.engine.Err)
	}
	w := r.idle[len(r.idle)-1]
	r.idle = r.idle[:len(r.idle)-1]
	return w
}

func (r *run) returnWorker(w *worker) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.idle = append(r.idle, w)
}

func (r *run) checkUnsettled(done int64) error {
	switch n := int64(len(r.findings.Unsettled)); {
	case n >= firstRound/2 && n > done/4, n > 1 && n == done:
		return fmt.Errorf("rule %s explodes: %d of the first %d soups did not settle into objects that can be named, and a search allows a quarter", r.search.Rule, n, done)
	case n > maxUnsettled:
		return fmt.Errorf("under rule %s, %d of the first %d soups did not settle, and a job lists at most %d: give it fewer soups", r.search.Rule, n, done, maxUnsettled)
	}
	return nil
}

func (r *run) mayRank(bound Life) bool {
	return len(r.findings.Longest) < keptLives || longestFirst(bound, r.findings.Longest[keptLives-1]) < 0
}

// rankCandidates finds exact lifespans, from the highest bound down to the first that is too low to matter.
func (r *run) rankCandidates() error {
	const together = 4
	slices.SortFunc(r.candidates, longestFirst)
	for lives := range slices.Chunk(r.candidates, together) {
		if !r.mayRank(lives[0]) {
			break
		}
		var errs [together]error
		err := r.engine.Each(len(lives), 10*time.Millisecond, func(band sim.Band) {
			w := r.takeWorker()
			defer r.returnWorker(w)
			for i := band.Lo; i < band.Hi; i++ {
				if longest := r.findings.Longest; len(longest) == keptLives && w.hasSettledBefore(lives[i].Soup, longest[keptLives-1].Generations) {
					lives[i].Generations = 0 // it cannot rank
				} else {
					lives[i].Generations, errs[i] = w.lifespan(lives[i])
				}
			}
		})
		if err := cmp.Or(err, cmp.Or(errs[:]...)); err != nil {
			return err
		}
		longest := slices.Concat(r.findings.Longest, lives)
		slices.SortFunc(longest, longestFirst)
		r.findings.Longest = longest[:min(len(longest), keptLives)]
	}
	r.candidates = r.candidates[:0]
	return nil
}
