package pipeline

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/puzzlebatch/batch/pipeline/internal/fixture"
	"github.com/puzzlebatch/batch/pipeline/record"
)

func needGolly(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("bgolly"); err != nil || testing.Short() {
		t.Skip("needs bgolly, and time")
	}
}

// checkWithGolly compares populations. bgolly prints lines like "1,000: 12,345".
func checkWithGolly(t *testing.T, r *Result) {
	t.Helper()
	generations := fmt.Sprint(*r.Generations)
	out, err := exec.CommandContext(t.Context(), "bgolly", "-m", generations, "-i", generations, r.Path).Output()
	if want := fmt.Sprintf("\n%s: %d\n", generations, *r.Population); err != nil || !strings.Contains(strings.ReplaceAll(string(out), ",", ""), want) {
		t.Errorf("%s: we have%sbgolly has (%v)\n%s", r.Path, want, err, out)
	}
}

func TestSoupsEqualGolly(t *testing.T) {
	needGolly(t)
	random := rand.New(rand.NewPCG(1, 1))
	files := map[string]string{}
	for _, rule := range []string{"B3/S23", "B36/S23", "B3678/S34678", "B2/S", "B1357/S1357", "B35678/S5678"} {
		for _, board := range []string{"", ":T128,128", ":T131,97", ":P101,130"} {
			soup := fmt.Appendf(nil, "x = 90, y = 90, rule = %s%s\n", rule, board)
			for range 90 {
				for range 90 {
					soup = append(soup, "bo"[random.IntN(2)])
				}
				soup = append(soup, "$\n"...)
			}
			files[fmt.Sprint(len(files), ".rle")] = string(soup) + "!"
		}
	}
	cfg := on(fixture.Tree(t, files))
	cfg.Generations = new(int64(333))
	results := byJob(t, cfg)
	for name := range files {
		checkWithGolly(t, results[name])
	}
}

func TestGollysPatternsAreRunOrRefusedByName(t *testing.T) {
	needGolly(t)
	cfg := on()
	cfg.Generations = new(int64(100))
	err := filepath.WalkDir("/usr/share/golly/Patterns", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && filepath.Ext(path) != ".lua" {
			cfg.Paths = append(cfg.Paths, path)
		}
		return err
	})
	if err != nil {
		t.Skip("needs Debian's folder of patterns:", err)
	}
	refusal := regexp.MustCompile(`rule ".+"…? is not supported|(macrocell|MCell) format is not supported|rule B0.* needs a bounded board|ZIP archive`)
	run := 0
	for _, r := range byJob(t, cfg) {
		if r.Status == record.OK {
			run++
			checkWithGolly(t, r)
		} else if !refusal.MatchString(r.Error) {
			t.Errorf("%s: %s", r.Path, r.Error)
		}
	}
	if t.Logf("ran %d of %d files", run, len(cfg.Paths)); run < 100 {
		t.Fail()
	}
}
