package solver

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestOnlyOldUnfinishedBuildsAreDropped(t *testing.T) {
	builds := t.TempDir()
	cases := []struct {
		dir        string
		age        time.Duration
		done, kept bool
	}{
		{"a/killed", 2 * time.Hour, false, false},
		{"a/running", buildTimeout, false, true},
		{"b/finished", 999 * time.Hour, true, true},
	}
	for _, c := range cases {
		products := filepath.Join(builds, c.dir)
		err := os.MkdirAll(folderIn(products), 0o700)
		if c.done {
			err = errors.Join(err, os.WriteFile(doneIn(products), nil, 0o600))
		}
		if err := errors.Join(err, os.Chtimes(products, time.Time{}, time.Now().Add(-c.age))); err != nil {
			t.Fatal(err)
		}
	}
	dropUnfinished(builds)
	for _, c := range cases {
		if _, err := os.Stat(filepath.Join(builds, c.dir)); (err == nil) != c.kept {
			t.Errorf("%s: kept is %v", c.dir, err == nil)
		}
	}
}
