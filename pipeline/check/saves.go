package check

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/inputs/text"
)

const (
	// settleTime lets an editor finish a save, which may be a write, a rename and a change of mode.
	settleTime = 25 * time.Millisecond
	// longestWait keeps a file that is written all the time from hiding every save.
	longestWait = 150 * time.Millisecond
	// maxFolders keeps a home directory from using up the system's watches. The nearest folders are watched.
	maxFolders = 2000
)

// saves tells when files have been saved. It watches folders, since an editor may save by putting a new file in the old one's place.
type saves struct{ watcher *fsnotify.Watcher }

func newSaves() (*saves, error) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("files cannot be watched: %w", err)
	}
	return &saves{watcher}, nil
}

func (s *saves) Close() { _ = s.watcher.Close() }

// watch takes the folders below the given ones too, and reports whether any was new.
func (s *saves) watch(folders []string) (added bool, err error) {
	watched := map[string]bool{}
	for _, folder := range s.watcher.WatchList() {
		watched[folder] = true
	}
	seen := map[string]bool{}
	for i := 0; i < len(folders) && len(seen) < maxFolders; i++ {
		folder := folders[i]
		if seen[folder] {
			continue
		}
		seen[folder] = true
		entries, err := os.ReadDir(folder)
		if err != nil {
			continue // nothing can be read from it either
		}
		for _, entry := range entries {
			if entry.IsDir() && !holdsNoSource().MatchString(entry.Name()) {
				folders = append(folders, filepath.Join(folder, entry.Name()))
			}
		}
		if watched[folder] {
			continue
		}
		if err := s.watcher.Add(folder); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return false, fmt.Errorf("%s cannot be watched: %w", folder, err)
		}
		added = true
	}
	return added && len(s.watcher.WatchList()) > len(watched), nil
}

var holdsNoSource = text.Pattern(`^(?:\..*|node_modules|target|__pycache__|batch-check-\d+)$`)

// isOurOutput matches what every round writes: a log, and a temporary directory.
var isOurOutput = text.Pattern(`\.jsonl$|^batch-check-\d+$`)

// wait returns once files have been saved, and says whether answers beside an input may be among them.
func (s *saves) wait(ctx context.Context) (answers bool, err error) {
	var settled, overdue <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return false, context.Cause(ctx)
		case <-settled:
			return answers, nil
		case <-overdue:
			return answers, nil
		case err := <-s.watcher.Errors:
			if errors.Is(err, fsnotify.ErrEventOverflow) {
				return true, nil
			}
			return false, err
		case event := <-s.watcher.Events:
			if isOurOutput().MatchString(filepath.Base(event.Name)) {
				continue
			}
			answers = answers || inputs.IsAnswerFile(filepath.Base(event.Name))
			settled = time.After(settleTime)
			if overdue == nil {
				overdue = time.After(longestWait)
			}
		}
	}
}
