package solver

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/puzzlebatch/batch/pipeline/check/internal/shell"
	"github.com/puzzlebatch/batch/pipeline/record"
)

const buildTimeout = 20 * time.Minute

// A build is done when a solver is first needed, and kept for later runs until its code changes.
type build struct {
	recipe  Recipe
	command *shell.Command
	version record.Hash
	depends record.Hash // zero if that is not known
	hasCode bool        // the version covers some file

	once     sync.Once
	products string           // a directory
	failure  *shell.Execution // nil if it has succeeded
	err      error            // ours
}

// newBuild is nil for a solver that needs none.
func newBuild(r Recipe) (*build, error) {
	if r.BuildLine == "" {
		return nil, nil //nolint:nilnil // that is no fault
	}
	c, err := shell.Parse(r.BuildLine, func(string) bool { return false })
	if err != nil {
		return nil, err
	}
	for _, name := range shell.Placeholders(r.BuildLine) {
		field := r.Field(name)
		switch {
		case name == "input" || name == "text" || name == "owner":
			return nil, fmt.Errorf("a build runs once for all inputs, so it cannot use {%s}; to compile the input in, build in the run command, and set dir and input_name", name)
		case field != nil && *field == "", name == "file" && r.File == "":
			return nil, fmt.Errorf("{%s} is not captured by the solver's pattern", name)
		}
	}
	return &build{recipe: r, command: c}, nil
}

func binIn(products string) string    { return filepath.Join(products, "bin"+shell.ProgramSuffix) }
func doneIn(products string) string   { return filepath.Join(products, "done") }
func folderIn(products string) string { return filepath.Join(products, "folder") }

// Build builds at most once, and waits for that. The failure is nil if the solver can be run.
func (s *Solver) Build(ctx context.Context, slot Slot) (failure *shell.Execution, err error) {
	b := s.build
	if b == nil {
		return nil, nil //nolint:nilnil // there is nothing to do
	}
	b.once.Do(func() { b.err = b.findOrMake(ctx, slot.scratch) })
	return b.failure, b.err
}

// DropBuilds has the solver built anew. The products stay for now, since another run may be using them.
func (s *Solver) DropBuilds() (err error) {
	if s.build == nil {
		return nil
	}
	versions, hasCache := s.build.keptDir()
	if !hasCache {
		return nil
	}
	entries, _ := os.ReadDir(versions) // what cannot be found is built again
	for _, entry := range entries {
		err = errors.Join(err, os.RemoveAll(doneIn(filepath.Join(versions, entry.Name()))))
	}
	return err
}

// findOrMake builds in the place where the products stay, since some record their own paths.
func (b *build) findOrMake(ctx context.Context, s *Scratch) (err error) {
	versions := b.cacheDir(s)
	prefix := record.HashOf(append(b.version[:], b.depends[:]...)).String() + "-"
	entries, _ := os.ReadDir(versions) // what cannot be found is built again
	for _, entry := range entries {
		b.products = filepath.Join(versions, entry.Name())
		if _, err := os.Stat(doneIn(b.products)); err == nil && strings.HasPrefix(entry.Name(), prefix) {
			return nil
		}
	}
	b.products, err = os.MkdirTemp(versions, prefix) // another run may be building the same
	if err != nil {
		return err
	}
	if err := b.make(ctx, s); err != nil || b.failure != nil {
		removeFolder(b.products)
		return err
	}
	b.dropOlder(versions)
	return os.WriteFile(doneIn(b.products), nil, 0o600)
}

// name is the same for all versions of this build.
func (b *build) name() string {
	r := &b.recipe
	return record.HashOf(fmt.Appendf(nil, "%q", []string{r.Home, r.File, r.Dir, r.BuildLine, r.Year, r.Day, r.Part, r.Name})).String()
}

// keptDir is where those versions are in the user's cache, if there is one.
func (b *build) keptDir() (dir string, hasCache bool) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "puzzlebatch", "builds", b.name()), err == nil
}

// cacheDir is the directory for all versions of this build. They last only for this run
// without a cache, or if we would not see the code change, or do not have the products.
func (b *build) cacheDir(s *Scratch) string {
	worthKeeping := b.hasCode && b.depends != (record.Hash{}) && (b.recipe.Dir != "" || b.command.Uses("bin"))
	if versions, hasCache := b.keptDir(); hasCache && worthKeeping {
		cleanCache.Do(func() { dropUnfinished(filepath.Dir(versions)) })
		if os.MkdirAll(versions, 0o700) == nil {
			return versions
		}
	}
	versions := filepath.Join(s.dir, b.name())
	_ = os.Mkdir(versions, 0o700) // making a directory in it fails too
	return versions
}

// dropOlder spares what another run may still be using.
func (b *build) dropOlder(versions string) {
	entries, _ := os.ReadDir(versions) // they only take room
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && entry.Name() != filepath.Base(b.products) && time.Since(info.ModTime()) > 24*time.Hour {
			_ = os.RemoveAll(filepath.Join(versions, entry.Name()))
		}
	}
}

func (b *build) make(ctx context.Context, s *Scratch) error {
	r := &b.recipe
	var folder string
	start := r.Home
	if r.Dir != "" {
		folder = folderIn(b.products)
		start = r.inCopy(folder, r.Dir)
		if err := newFolderCopy(folder).update(r.walkProject, s.dir); err != nil {
			b.failure = &shell.Execution{Err: copyError(err)}
			return nil // only this solver fails
		}
	}
	value := func(name string) string {
		switch name {
		case "bin":
			return binIn(b.products)
		case "file":
			return r.fileIn(folder)
		}
		return *r.Field(name)
	}
	run, err := b.command.Run(ctx, shell.Launch{Value: value, Dir: start, Env: s.environment, Timeout: buildTimeout})
	if _, missing := os.Stat(binIn(b.products)); run.Err == nil && b.command.Uses("bin") && missing != nil {
		run.Err = errors.New("the build did not write {bin}")
	}
	if run.Err != nil {
		b.failure = &run
	}
	return err
}
