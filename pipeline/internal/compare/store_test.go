package compare

import (
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/puzzlebatch/batch/pipeline/internal/fixture"
)

const longSweep = "model = 'life'\nwidth = 8\nheight = 8\ngenerations = 2\n[sweep]\ndensity = [0.2, 0.4]\nseed = { from = 1, to = 400 }\n"

// longLog is large enough to be read from its file again, and not kept in memory.
func longLog(t *testing.T) string {
	t.Helper()
	files := map[string]string{"long.toml": longSweep}
	maps.Copy(files, group)
	return logOf(t, on(fixture.Tree(t, files)))
}

func TestASectionAloneIsThatOfTheWholeReport(t *testing.T) {
	path := saved(t, longLog(t))
	whole := report(t, on(path))
	for _, section := range Sections() {
		for _, format := range []string{"csv", "table"} {
			var got, want strings.Builder
			gotErr := opened(t, on(path), Options{Section: section}).Write(&got, format, section)
			wantErr := whole.Write(&want, format, section)
			if got.String() != want.String() || (gotErr == nil) != (wantErr == nil) {
				t.Errorf("%s in %s: got %.300s (%v), want %.300s (%v)", section, format, &got, gotErr, &want, wantErr)
			}
		}
	}
}

func TestALogThatChangesUnderAReportIsAnError(t *testing.T) {
	log := longLog(t)
	for name, changed := range map[string]string{"cut": log[:len(log)/2], "shifted": "\n" + log, "renamed": strings.ReplaceAll(log, "seed=", "weed=")} {
		path := saved(t, log)
		r := opened(t, on(path), Options{})
		if err := os.WriteFile(path, []byte(changed), 0o666); err != nil {
			t.Fatal(err)
		}
		if err := r.Write(io.Discard, "json", ""); err == nil || !strings.Contains(err.Error(), "has changed") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAFailedJobThatASweepNoLongerHasIsWithdrawn(t *testing.T) {
	const scenario = "model = 'life'\nheight = 8\nimmortal = [[5, 5]]\n[sweep]\nwidth = %s\n"
	dir, path := fixture.Tree(t, nil), filepath.Join(t.TempDir(), "log.jsonl")
	for _, widths := range []string{"[2, 8]", "[8]"} { // the cell is off the narrow board
		if err := os.WriteFile(filepath.Join(dir, "s.toml"), fmt.Appendf(nil, scenario, widths), 0o666); err != nil {
			t.Fatal(err)
		}
		resume(t, path, on(dir))
		if r, want := report(t, on(path)), widths == "[8]"; r.Succeeded() != want {
			t.Errorf("with widths %s: success is %t: %v %q", widths, !want, r.Odd, r.Warnings)
		}
	}
}

func TestMoreLogsThanAreKeptOpen(t *testing.T) {
	log := longLog(t)
	var paths []string
	for range 10 {
		paths = append(paths, saved(t, log))
	}
	r := opened(t, on(paths...), Options{})
	if written(t, r, "json") != written(t, report(t, on(paths[0])), "json") {
		t.Error("the report is not that of one log")
	}
	if err := os.Rename(saved(t, log), paths[len(paths)-1]); err != nil {
		t.Fatal(err)
	}
	if err := r.Write(io.Discard, "json", ""); err == nil {
		t.Error("a log was replaced, and nothing was said")
	}
}
