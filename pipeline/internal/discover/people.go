package discover

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/puzzlebatch/batch/pipeline/internal/paths"
)

// A Person has a tree.
type Person struct {
	Name, Dir string
	*Tree
}

// People lists the given folders, or those in the only one, if they are repositories or people's. Without a folder it looks in
// the working directory. It lists nobody for the parts of one tree, such as its years. The other paths are those that it has not used.
func People(given []string) (people []Person, others []string, err error) {
	var folders []string
	for _, path := range given {
		isInAnother := slices.ContainsFunc(given, func(dir string) bool { return !paths.IsWithin(dir, path) && paths.IsWithin(path, dir) })
		if info, err := os.Stat(path); err != nil || !info.IsDir() || isInAnother {
			others = append(others, path)
		} else if !slices.Contains(folders, filepath.Clean(path)) {
			folders = append(folders, filepath.Clean(path))
		}
	}
	switch len(folders) {
	case 0:
		people, err = peopleIn(".")
	case 1:
		people, err = peopleIn(folders[0])
		if err == nil && people == nil && folders[0] != "." && isApart(folders[0]) {
			people, err = openAll(folders)
		}
	default:
		people, err = openAll(folders)
		if !slices.ContainsFunc(folders, isApart) && !shareAPuzzle(people) {
			people = nil
		}
	}
	if people == nil {
		return nil, given, err
	}
	tellApart(people)
	return people, others, err
}

func isRepository(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, ".git"))
	return err == nil
}

// isApart reports whether a folder cannot be a mere part of the tree in the working directory.
func isApart(dir string) bool {
	here, _ := os.Getwd() // then all is apart
	return isRepository(dir) || !paths.IsWithin(paths.Resolve(here, dir), here)
}

func openAll(folders []string) (people []Person, err error) {
	for _, dir := range folders {
		tree, err := Open(dir)
		if err != nil {
			return nil, &os.PathError{Op: "read", Path: dir, Err: err}
		}
		people = append(people, Person{Dir: dir, Tree: tree})
	}
	return people, nil
}

func peopleIn(dir string) ([]Person, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var folders []string
	for _, entry := range entries {
		folder := filepath.Join(dir, entry.Name())
		if info, err := os.Stat(folder); err == nil && info.IsDir() && (isRepository(folder) || !isFetchedOrBuilt().MatchString(entry.Name()) && !isAsideFolder().MatchString(entry.Name())) {
			folders = append(folders, folder)
		}
	}
	people, err := openAll(folders)
	people = slices.DeleteFunc(people, func(p Person) bool { return len(p.inputs)+len(p.solvers) == 0 })
	if !isRepository(dir) && slices.ContainsFunc(people, func(p Person) bool { return isRepository(p.Dir) }) {
		return people, err
	}
	// One person may keep a folder for each year, or the solvers apart from the inputs.
	isYear := func(p Person) bool { return !isRepository(p.Dir) && p.Year != 0 }
	whole := slices.DeleteFunc(slices.Clone(people), func(p Person) bool { return !p.HasSolvers() })
	if slices.ContainsFunc(people, isYear) || !shareAPuzzle(people) || slices.ContainsFunc(people, func(p Person) bool { return len(p.inputs) == 0 }) && !shareAPuzzle(whole) {
		return nil, err
	}
	return people, err
}

// shareAPuzzle reports whether two have an input for one puzzle, as no one person has.
func shareAPuzzle(people []Person) bool {
	var earlier []Input
	for _, p := range people {
		own := p.Inputs()
		for _, a := range own {
			if slices.ContainsFunc(earlier, func(b Input) bool { return a.Day == b.Day && (a.Year == b.Year || a.Year*b.Year == 0) }) {
				return true
			}
		}
		earlier = append(earlier, own...)
	}
	return false
}

// tellApart names each person after their folder, or if two of those have one name, as ann/aoc and bob/aoc have, after the one above.
func tellApart(people []Person) {
	for _, nameOf := range []func(dir string) string{
		filepath.Base,
		func(dir string) string { return filepath.Base(filepath.Dir(dir)) },
		filepath.ToSlash,
	} {
		taken := map[string]int{}
		for _, p := range people {
			taken[p.Name]++
		}
		for i, p := range people {
			if dir, _ := filepath.Abs(p.Dir); p.Name == "" || taken[p.Name] > 1 { // it has been opened
				people[i].Name = nameOf(dir)
			}
		}
	}
}
