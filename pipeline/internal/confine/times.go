package confine

import (
	"bytes"
	"encoding/gob"
	"os"
	"path/filepath"
	"time"
)

// cargoBuilds starts the name of the folder in which Cargo keeps its work for one view.
const cargoBuilds = "cargo-builds-"

// fileTimes gives a view's files their times. Cargo takes a file for unchanged if it is older than the last build,
// and so would miss one that was restored from a backup, or saved while the view still had its old copy.
// So a file that differs from what the view had, in this check or an earlier one, is made new.
type fileTimes struct {
	dir   string
	now   time.Time // when the present run began
	given map[string]givenTime
}

type givenTime struct {
	Original stamp
	Time     time.Time
	Real     string // the path without links
}

func openFileTimes(cache, view string, fresh bool) *fileTimes {
	host, _ := os.Hostname() // machines may share a home
	t := &fileTimes{dir: filepath.Join(cache, cargoBuilds+shortHash(host+view)), now: time.Now(), given: map[string]givenTime{}}
	data, _ := os.ReadFile(t.path())
	// Without the file, a check that is killed leaves work that the next one drops.
	if fresh || gob.NewDecoder(bytes.NewReader(data)).Decode(&t.given) != nil || os.Remove(t.path()) != nil || t.leadElsewhere() {
		_ = removeAll(t.dir) // if that fails, Cargo cannot write there either
	}
	return t
}

// leadElsewhere reports whether a link has been changed, and so may give an old file a name that Cargo knows.
func (t *fileTimes) leadElsewhere() (found bool) {
	for path, given := range t.given {
		if RealPath(path) != given.Real {
			delete(t.given, path)
			found = true
		}
	}
	return found
}

func (t *fileTimes) noteLink(path string) { t.given[path] = givenTime{Real: RealPath(path)} }

func (t *fileTimes) path() string { return filepath.Join(t.dir, "times") }

// cargoBuildDir keeps two people's crates of the same name apart.
func (t *fileTimes) cargoBuildDir() string { return filepath.Join(t.dir, "{workspace-path-hash}") }

// of takes the stamp and the time of the file that is being copied.
func (t *fileTimes) of(path string, original stamp, own time.Time) time.Time {
	given, known := t.given[path]
	switch {
	case !known:
		given.Time = own
	case given.Original != original:
		given.Time = t.now
	}
	t.given[path] = givenTime{original, given.Time, path}
	return given.Time
}

// save does nothing unless Cargo has made the folder.
func (t *fileTimes) save() {
	var data bytes.Buffer
	if stampOf(t.dir) != (stamp{}) && gob.NewEncoder(&data).Encode(t.given) == nil {
		_ = os.WriteFile(t.path(), data.Bytes(), 0o600) // else the work is dropped
	}
}
