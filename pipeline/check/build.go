package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/puzzlebatch/batch/pipeline/record"
)

const buildTimeout = 20 * time.Minute

// A build is done when a solver is first needed, and kept for later runs until its code changes.
type build struct {
	recipe
	command *command
	version record.Hash
	hasCode bool // the version covers some file

	once    sync.Once
	kept    string     // the directory of its products
	failure *execution // nil if it has succeeded
	err     error      // ours
}

// newBuild is nil for a solver that needs none.
func newBuild(r recipe) (*build, error) {
	if r.buildLine == "" {
		return nil, nil //nolint:nilnil // that is no fault
	}
	c, err := newCommand(r.buildLine, func(string) bool { return false })
	if err != nil {
		return nil, err
	}
	for _, name := range c.names {
		field := r.field(name)
		switch {
		case name == "input" || name == "text" || name == "owner":
			return nil, fmt.Errorf("a build is done once, so it has no {%s}; to compile the input in, build in the command to run, with dir and input_name", name)
		case field != nil && *field == "", name == "file" && r.file == "":
			return nil, fmt.Errorf("{%s} is not captured by the solver's pattern", name)
		}
	}
	return &build{recipe: r, command: c}, nil
}

func binIn(products string) string    { return filepath.Join(products, "bin"+programSuffix) }
func doneIn(products string) string   { return filepath.Join(products, "done") }
func folderIn(products string) string { return filepath.Join(products, "folder") }

// ensure builds at most once, and waits for that.
func (b *build) ensure(ctx context.Context, s *scratch) error {
	b.once.Do(func() { b.err = b.findOrMake(ctx, s) })
	return b.err
}

// findOrMake builds in the place where the products stay, since some record their own paths.
func (b *build) findOrMake(ctx context.Context, s *scratch) (err error) {
	shelf := b.shelf(s)
	prefix := b.version.String() + "-"
	entries, _ := os.ReadDir(shelf) // what cannot be found is built again
	for _, entry := range entries {
		b.kept = filepath.Join(shelf, entry.Name())
		if _, err := os.Stat(doneIn(b.kept)); err == nil && strings.HasPrefix(entry.Name(), prefix) {
			return nil
		}
	}
	b.kept, err = os.MkdirTemp(shelf, prefix) // another run may be building the same
	if err != nil {
		return err
	}
	if err := b.make(ctx, s, b.kept); err != nil || b.failure != nil {
		removeFolder(b.kept)
		return err
	}
	b.dropOlder(shelf)
	return os.WriteFile(doneIn(b.kept), nil, 0o600)
}

// shelf is the directory for all versions of this build. They last only for this run
// without a cache, or if we would not see the code change, or do not have the products.
func (b *build) shelf(s *scratch) string {
	name := record.HashOf(fmt.Appendf(nil, "%q", []string{b.home, b.file, b.dir, b.buildLine, b.year, b.day, b.part, b.name})).String()
	worthKeeping := b.hasCode && (b.dir != "" || b.command.uses("bin"))
	if cache, err := os.UserCacheDir(); err == nil && worthKeeping {
		shelf := filepath.Join(cache, "puzzlebatch", "builds", name)
		if os.MkdirAll(shelf, 0o700) == nil {
			return shelf
		}
	}
	shelf := filepath.Join(s.dir, name)
	_ = os.Mkdir(shelf, 0o700) // making a directory in it fails too
	return shelf
}

// dropOlder spares what another run may still be using.
func (b *build) dropOlder(shelf string) {
	entries, _ := os.ReadDir(shelf) // they only take room
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && entry.Name() != filepath.Base(b.kept) && time.Since(info.ModTime()) > 24*time.Hour {
			_ = os.RemoveAll(filepath.Join(shelf, entry.Name()))
		}
	}
}

func (b *build) make(ctx context.Context, s *scratch, products string) error {
	var folder string
	if b.dir != "" {
		folder = folderIn(products)
		if err := s.copyFolder(b.dir, folder); err != nil {
			b.failure = &execution{err: fmt.Errorf("its folder cannot be copied: %w", err)}
			return nil
		}
	}
	values := make([]string, len(b.command.names))
	for i, name := range b.command.names {
		switch name {
		case "bin":
			values[i] = binIn(products)
		case "file":
			values[i] = b.fileIn(folder)
		default:
			values[i] = *b.field(name)
		}
	}
	cmd := b.command.prepare(values, s.environment)
	cmd.Dir = cmp.Or(folder, b.home)
	run, err := execute(ctx, cmd, buildTimeout)
	if _, missing := os.Stat(binIn(products)); run.err == nil && b.command.uses("bin") && missing != nil {
		run.err = errors.New("the build has not made {bin}")
	}
	if run.err != nil {
		b.failure = &run
	}
	return err
}

// fileIn is the solver's file in a copy of its folder, if there is a copy and it has the file.
func (r *recipe) fileIn(folder string) string {
	below, err := filepath.Rel(r.dir, r.file)
	if folder == "" || err != nil || !filepath.IsLocal(below) {
		return r.file
	}
	return filepath.Join(folder, below)
}
