package pipeline

import (
	"bytes"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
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
	algorithm := "QuickLife"
	if strings.Contains(filepath.Base(r.Path), ".mc") {
		algorithm = "HashLife"
	}
	out, err := exec.CommandContext(t.Context(), "bgolly", "-a", algorithm, "-m", generations, "-i", generations, r.Path).Output()
	if want := fmt.Sprintf("\n%s: %d\n", generations, *r.Population); err != nil || !strings.Contains(strings.ReplaceAll(string(out), ",", ""), want) {
		data, _ := os.ReadFile(r.Path)
		t.Errorf("%s: we have%sbgolly has (%v)\n%s\n%.200s", r.Path, want, err, out[max(0, len(out)-20):], data)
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
	cfg.Kinds = kindsFor(t, 333)
	results := byJob(t, cfg)
	for name := range files {
		checkWithGolly(t, results[name])
	}
}

func TestSpellingsAndPlacesEqualGollys(t *testing.T) {
	needGolly(t)
	random := rand.New(rand.NewPCG(2, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	files := map[string]string{}
	for i := range 300 {
		rule := pick("B3/S23", "3/S23", "S23/3", "23/B36", "s23b3", "B3", "/B2") +
			pick("", ":", ":T", ":P0,0", ":T0", ":K", ":P20", ":p21,14", ":P15,22", ":T20+0,17")
		body := "b2o$2o4bo$bo2b3o2$5b2o!\n"
		header := fmt.Sprintf("x = %s, y = %s, rule = %s%s\n", pick("0", "7", "8", "13", "99"), pick("0", "5", "6", "99"), rule, pick("", ",", " 4", " by me"))
		position := "#CXRLE Pos=" + pick("-7,-7", "0,0", "-3,1") + "\n"
		rows := ".**\n**\n.*\n"
		files[fmt.Sprint(i, ".lif")] = pick(
			header+body, position+header+body, "#N a\n"+position+header+body, "#r "+rule+"\n"+body,
			"x = 30, y = 1, rule = B3/S23:P9,9\n12o$3bo$4b2o12$3o!",
			"#Life 1.05\n#R "+rule+"\n"+pick("", "#P -4 -4\n")+rows+pick("", "\n", "#P\n")+rows,
			"#Life 1.05\n#R "+rule+"\n-1 0\n0 0\n1 0\n1 1\n", rows+"\n"+rows, "!\n.2O\n2O\n\n.O3.3O\n")
	}
	cfg := on(fixture.Tree(t, files))
	cfg.Kinds = kindsFor(t, 40)
	results := byJob(t, cfg)
	for name, content := range files {
		r := results[name]
		if r.Status != record.OK {
			t.Errorf("%s\n%s", r.Error, content)
			continue
		}
		checkWithGolly(t, r)
	}
}

func TestGollysPatternsAreRunOrRefusedByName(t *testing.T) {
	needGolly(t)
	cfg := on()
	cfg.Kinds = kindsFor(t, 100)
	err := filepath.WalkDir("/usr/share/golly/Patterns", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && filepath.Ext(path) != ".lua" {
			cfg.Paths = append(cfg.Paths, path)
		}
		return err
	})
	if err != nil {
		t.Skip("needs Debian's folder of patterns:", err)
	}
	refusal := regexp.MustCompile(`rule ".+"…? is not supported|MCell format is not supported|more than two states|rule B0.* needs a bounded board|ZIP archive|state 6 of LifeHistory`)
	run := 0
	for _, r := range byJob(t, cfg) {
		if r.Status == record.OK {
			run++
			if data, _ := os.ReadFile(r.Path); !bytes.Contains(data, []byte("LifeHistory")) { // Golly counts its marks too
				checkWithGolly(t, r)
			}
		} else if !refusal.MatchString(r.Error) {
			t.Errorf("%s: %s", r.Path, r.Error)
		}
	}
	if t.Logf("ran %d of %d files", run, len(cfg.Paths)); run < 100 {
		t.Fail()
	}
}

func TestALongPeriodIsFoundByLeaps(t *testing.T) {
	needGolly(t)
	cfg := on("/usr/share/golly/Patterns/Life/Oscillators/glider-stream-crystal.rle")
	cfg.Kinds = kindsFor(t, 3_000_000)
	if r := byJob(t, cfg)["glider-stream-crystal.rle"]; r.Period != 6030 || *r.SettledAt != 134 {
		t.Errorf("got %+v", r)
	}
}
