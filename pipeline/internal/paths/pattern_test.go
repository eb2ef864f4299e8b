package paths

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/puzzlebatch/batch/pipeline/internal/fixture"
)

func TestAnUnreadableFolderIsAnErrorIfItCouldHoldAMatch(t *testing.T) {
	dir := fixture.Tree(t, map[string]string{"ann/day1.txt": "", "bo/day1.txt": ""})
	locked := filepath.Join(dir, "bo")
	if err := os.Chmod(locked, 0); err != nil {
		t.Fatal(err)
	}
	defer os.Chmod(locked, 0o700) //nolint:errcheck // removing it would fail too
	if _, err := os.ReadDir(locked); err == nil {
		t.Skip("this user can read any folder")
	}
	for pattern, want := range map[string]error{"**/day{day}.txt": fs.ErrPermission, "{owner}/day1.txt": fs.ErrPermission, "a*/day1.txt": nil} {
		p, err := NewPattern(dir, pattern)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := p.Find(false); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", pattern, err, want)
		}
	}
}

func FuzzPattern(f *testing.F) {
	f.Add("{name}-x/**/d{day}*.?", "ann-x/a/d1.c")
	f.Fuzz(func(t *testing.T, pattern, path string) {
		if p, err := NewPattern("base", pattern); err == nil {
			if m, fits := p.capture(path); fits && len(m.Name) > len(path) {
				t.Errorf("captured %q", m.Name)
			}
		}
	})
}
