package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"lights": main}) }

// slowly counts the lights after all steps, in the obvious way.
func slowly(rows []string, cornersStuck bool) (lit int) {
	type cell struct{ x, y int }
	last := len(rows) - 1
	on := map[cell]bool{}
	for step := range steps + 1 {
		next := map[cell]bool{}
		for y := range rows {
			for x := range rows {
				around := 0
				for i := range 9 {
					if on[cell{x + i%3 - 1, y + i/3 - 1}] {
						around++
					}
				}
				corner := x%last == 0 && y%last == 0
				if step == 0 && rows[y][x] == '#' || around == 3 || around == 4 && on[cell{x, y}] || corner && cornersStuck {
					next[cell{x, y}] = true
				}
			}
		}
		on = next
	}
	return len(on)
}

// writeGrid makes an input, and its answers beside it.
func writeGrid(dir string, seed uint64) error {
	random := rand.New(rand.NewPCG(seed, 0))
	rows := make([]string, realSide)
	for y := range rows {
		for range realSide {
			rows[y] += string("#."[random.IntN(2)])
		}
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(dir, "day18.txt"), []byte(strings.Join(rows, "\n")), 0o666); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "day18.refout"), fmt.Appendln(nil, slowly(rows, false), slowly(rows, true)), 0o666)
}

func TestEveryCommandKnowsTheKind(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Setup: func(env *testscript.Env) error {
		for seed, owner := range []string{"north", "south"} {
			if err := writeGrid(filepath.Join(env.WorkDir, "in", owner), uint64(seed)); err != nil {
				return err
			}
		}
		return nil
	}})
}
