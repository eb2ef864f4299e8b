package nightly

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/puzzlebatch/batch/pipeline/internal/runlog"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A series is the logs in a folder that are named by a date and one suffix.
type series struct{ dir, suffix, tonight string }

// earlierRun ends the name of a finished log that another run of its date has moved aside.
const earlierRun = ".earlier"

func (s *series) logOf(date string) string { return filepath.Join(s.dir, date+s.suffix) }

// earlierNights has the latest first.
func (s *series) earlierNights() (dates []string) {
	entries, _ := os.ReadDir(s.dir) // opening tonight's log meets the error again
	for _, entry := range slices.Backward(entries) {
		date, isOurs := strings.CutSuffix(strings.TrimSuffix(entry.Name(), earlierRun), s.suffix)
		if _, err := time.Parse(time.DateOnly, date); err == nil && isOurs && date < s.tonight {
			dates = append(dates, date)
		}
	}
	return slices.Compact(dates)
}

// lastWhole is the latest night that came to its end and found something. Its log is empty if there is none.
func (s *series) lastWhole() (log string, summary record.Summary) {
	logs := []string{s.logOf(s.tonight) + earlierRun}
	for _, date := range s.earlierNights() {
		logs = append(logs, s.logOf(date), s.logOf(date)+earlierRun)
	}
	for _, log := range logs {
		if end := summaryOf(log); isWhole(end) {
			return log, end
		}
	}
	return "", summary
}

func isWhole(end record.Summary) bool {
	return end.Complete && end.OK+end.Errors+end.Timeouts+end.Resumed+end.InBaseline > 0
}

// takeOverUnfinished makes last night's log tonight's if it was cut short, so that its work is not done again. It returns its date.
func (s *series) takeOverUnfinished(ctx context.Context) (date string, err error) {
	nights := s.earlierNights()
	if _, err := os.Lstat(s.logOf(s.tonight)); !errors.Is(err, fs.ErrNotExist) || nights == nil || summaryOf(s.logOf(nights[0])).Complete {
		return "", nil
	}
	log, err := runlog.Open(ctx, s.logOf(nights[0]), runlog.Resume) // this fails if that night is still running
	if err != nil {
		return "", err
	}
	if err := log.Close(); err != nil {
		return "", err
	}
	return nights[0], os.Rename(s.logOf(nights[0]), s.logOf(s.tonight))
}

// summaryOf is zero unless a log ends with one.
func summaryOf(path string) record.Summary {
	const longest = 1 << 20
	var last struct {
		Event string `json:"event"`
		record.Summary
	}
	file, err := os.Open(path)
	if err != nil {
		return last.Summary
	}
	defer file.Close()
	_, _ = file.Seek(-longest, io.SeekEnd) // a shorter file is read from its start
	end, _ := io.ReadAll(file)             // then it has no summary
	end = bytes.TrimSpace(end)
	if json.Unmarshal(end[bytes.LastIndexByte(end, '\n')+1:], &last) != nil || last.Event != "summary" {
		return record.Summary{}
	}
	return last.Summary
}
