//go:build unix

package solver

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/puzzlebatch/batch/pipeline/internal/fixture"
)

// listing has the names, modes and content of all in a folder.
func listing(t *testing.T, dir string) (lines []string) {
	t.Helper()
	err := filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		if err == nil {
			content, _ := os.ReadFile(path) // folders have none
			lines = append(lines, fmt.Sprintf("%s %s %q", strings.TrimPrefix(path, dir), info.Mode(), content))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return lines
}

func TestAUsedCopyBecomesAsGoodAsNew(t *testing.T) {
	for _, script := range []string{
		"echo new > a/new; mkdir -p b/c",
		"touch -r a/x t; printf 9 > a/x; touch -r t a/x",
		"mv a t; mv b a; mv t b",
		"chmod 500 a; chmod +x b/x",
		`rm -r a; ln -s "$ORIGINAL/a" a`,
		`rm -r "$PWD"; ln -s "$ORIGINAL" "$PWD"`,
		`rm -r "$PWD"`,
		`cd "$ORIGINAL"; echo longer > b/x; rm -r a; ln -s b a; echo > c`,
	} {
		for _, pause := range []time.Duration{0, 12 * time.Millisecond} { // with and without stamps
			original := fixture.Tree(t, map[string]string{"a/x": "1", "b/x": "2"})
			slot, fresh := filepath.Join(t.TempDir(), "0"), filepath.Join(t.TempDir(), "0")
			idle := idleCopies{byFolder: map[string][]*folderCopy{}}
			c := idle.take(original, slot)
			err := c.update(wholeFolder(original), "")
			time.Sleep(pause)
			err = errors.Join(err, c.takeStamps(slices.Collect(maps.Keys(c.entries))))

			run := exec.CommandContext(t.Context(), "sh", "-ec", script)
			run.Dir = slot
			run.Env = append(run.Environ(), "ORIGINAL="+original)
			err = errors.Join(err, run.Run(), newFolderCopy(fresh).update(wholeFolder(original), ""))

			idle.put(original, c)
			err = errors.Join(err, idle.take(original, slot).update(wholeFolder(original), ""))
			if got, want := listing(t, slot), listing(t, fresh); err != nil || !slices.Equal(got, want) {
				t.Errorf("%s: got %q and %v, want %q", script, got, err, want)
			}
		}
	}
}

func TestAnUntouchedFileIsNotCopiedAgain(t *testing.T) {
	original := fixture.Tree(t, map[string]string{"a/x": "1"})
	c := newFolderCopy(t.TempDir())
	file := filepath.Join(c.path, "a", "x")
	err := c.update(wholeFolder(original), "")
	time.Sleep(20 * time.Millisecond)
	before := stampOf(file)
	err = errors.Join(err, c.takeStamps([]string{"a/x"}), c.clean(), c.update(wholeFolder(original), ""))
	if after := stampOf(file); err != nil || after != before {
		t.Errorf("got %v and %v, want %v", after, err, before)
	}
}
