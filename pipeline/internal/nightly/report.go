package nightly

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/internal/atomicfile"
	"github.com/puzzlebatch/batch/pipeline/internal/compare"
	"github.com/puzzlebatch/batch/pipeline/internal/escape"
	"github.com/puzzlebatch/batch/pipeline/internal/output"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// These keep a night's mail short. A line of mail may have 998 characters.
const mailWidth, mostCauses = 900, 10

func (t *task) report(ctx context.Context, out io.Writer, baseline string, before, now record.Summary) (isWell bool, err error) {
	var opts compare.Options
	if baseline != "" {
		opts.Baseline, opts.FailOn = []string{baseline}, []string{compare.Gone, "expected-gone", "expected-changed"}
	}
	cfg := pipeline.Config{Kinds: t.cfg.Kinds, Limits: t.cfg.Limits}
	cfg.Paths = []string{t.logOf(t.tonight)}
	report, err := compare.Open(ctx, cfg, opts)
	if err != nil {
		return false, err
	}
	defer report.Close()

	lists, notRun := report.Brief(), report.Unavailable()
	lists = slices.DeleteFunc(lists, func(list output.JobList) bool { return list.What == compare.Broke }) // they are failing too
	if notRun != nil {
		lists = append(lists, output.JobList{What: string(record.Unavailable), Jobs: notRun})
	}
	isWell = report.Succeeded() && now.Succeeded(false) && now.LeftOver+now.InBaseline == 0 && notRun == nil
	notes := slices.DeleteFunc(slices.Clone(now.Warnings), func(w string) bool { return isWell && slices.Contains(before.Warnings, w) })
	if notes = append(notes, report.Warnings...); now.Empty {
		notes = append(notes, "No input was found. For a repository of solvers, pass --check.")
	} else {
		err = t.addDates(ctx, lists)
	}
	if t.solvers != nil && !report.Empty() {
		err = cmp.Or(err, report.SaveHTML(filepath.Join(t.dir, "report.html")))
	}
	if len(lists)+len(notes) == 0 && isWell {
		return true, err
	}
	err = cmp.Or(output.Write(out, "brief", &output.Document{Brief: lists, Width: mailWidth}), err)
	if causes := report.NewCauses(); causes != nil {
		notes = slices.Concat(causes[:min(len(causes), mostCauses)], notes, now.Hints)
	}
	for _, note := range append(notes, "The log is "+t.logOf(t.tonight)+"; batch compare --format markdown explains it.") {
		fmt.Fprintln(out, escape.Terminal(note))
	}
	return isWell, err
}

// addDates says since when each job has failed. The dates have a file of their own, which spares reading a year of logs.
func (t *task) addDates(ctx context.Context, lists []output.JobList) error {
	path := filepath.Join(t.dir, "failing"+strings.TrimSuffix(t.suffix, "l"))
	earlier, since := map[string]string{}, map[string]string{}
	if stored, err := os.ReadFile(path); err == nil {
		_ = json.Unmarshal(stored, &earlier) // without it, the dates start again
	}
	for _, list := range lists {
		if !slices.Contains([]string{compare.Failing, compare.StillFailing, string(record.Unavailable)}, list.What) {
			continue
		}
		for i, job := range list.Jobs {
			if since[job] = cmp.Or(earlier[job], t.tonight); since[job] != t.tonight {
				list.Jobs[i] += " (since " + since[job] + ")"
			}
		}
	}
	stored, err := json.Marshal(since)
	if err != nil {
		return err
	}
	return atomicfile.Bytes(ctx, nil, path, stored)
}
