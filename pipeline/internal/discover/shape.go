package discover

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/internal/paths"
)

// A puzzle's year is 0 if no path names it.
type puzzle struct{ year, day int }

// A file is one whose path names a day.
type file struct {
	path string
	puzzle
	part  int
	shape *shape
}

// A shape is the files that one pattern matches.
type shape struct {
	pattern     string
	files       []*file
	isFirstPart bool // though its paths do not say so
}

var (
	// A slot is a year, or what may be a day or a part.
	slot     = text.Pattern(`\d+[ab]\b|\d+|(?i:part[-_ ]?(?:one|two|a|b)\b)`)
	year     = text.Pattern(`^20[1-3]\d$`)
	afterDay = text.Pattern(`(?i)(?:^|[^a-z])(?:day|d)[-_ ]?$|Day$`)
)

// A skeleton is a path with its small numbers taken out. Its texts stand before, between and after them.
type skeleton struct {
	path    string
	year    int
	texts   []string
	numbers []string
}

func skeletonOf(path string) skeleton {
	s := skeleton{texts: []string{""}}
	addText := func(text string) { s.texts[len(s.texts)-1] += text }
	addNumber := func(number string) { s.numbers, s.texts = append(s.numbers, number), append(s.texts, "") }
	end := 0
	for _, at := range slot().FindAllStringIndex(path, -1) {
		addText(path[end:at[0]])
		found := path[at[0]:at[1]]
		end = at[1]
		switch digits := strings.TrimRight(found, "ab"); {
		case found[0] > '9':
			word := strings.TrimLeft(found[len("part"):], "-_ ")
			addText(strings.TrimSuffix(found, word))
			addNumber(word)
		case year().MatchString(found) && cmp.Or(s.year, paths.Number(found)) == paths.Number(found):
			s.year = paths.Number(found)
			addText("{year}")
		case len(digits) > 2:
			addText(found)
		case digits != found:
			addNumber(digits)
			addNumber(found[len(digits):])
		default:
			addNumber(found)
		}
	}
	addText(path[end:])
	return s
}

// shapesOf learns from the paths that are alike which of their numbers are days and parts. The commonest shape comes first.
func shapesOf(listing []string) (shapes []*shape) {
	alike := map[string][]skeleton{}
	for i, starred := range withoutTitles(listing) {
		if s := skeletonOf(starred); len(s.numbers) > 0 {
			s.path = listing[i]
			key := strings.Join(s.texts, "\x00")
			alike[key] = append(alike[key], s)
		}
	}
	byPattern := map[string]*shape{}
	for _, group := range alike {
		roles := rolesIn(group)
		for _, s := range group {
			if pattern, f := s.read(roles); f != nil {
				if byPattern[pattern] == nil {
					byPattern[pattern] = &shape{pattern: pattern}
					shapes = append(shapes, byPattern[pattern])
				}
				f.shape = byPattern[pattern]
				f.shape.files = append(f.shape.files, f)
			}
		}
	}
	for _, s := range shapes {
		slices.SortFunc(s.files, func(a, b *file) int { return strings.Compare(a.path, b.path) })
	}
	// Of two that are as common, main.py is likelier than alt.py, and input.txt than my_input.txt.
	plainness := func(s *shape) int { return len(isMain().FindAllString(path.Base(s.pattern), 1)) }
	slices.SortFunc(shapes, func(a, b *shape) int {
		return cmp.Or(len(b.files)-len(a.files), plainness(b)-plainness(a), len(a.pattern)-len(b.pattern), strings.Compare(a.pattern, b.pattern))
	})
	return shapes
}

// rolesIn says which numbers are the day. That is the one after the word, or else the one that varies most, and any that repeats it.
func rolesIn(group []skeleton) (isDay []bool) {
	texts := group[0].texts
	day, most := -1, 1
	for i := range group[0].numbers {
		values := map[int]bool{}
		for _, s := range group {
			values[paths.Number(s.numbers[i])] = true
		}
		if afterDay().MatchString(texts[i]) {
			day = i
			break
		}
		standsAlone := (texts[i] == "" || strings.HasSuffix(texts[i], "/")) && strings.IndexAny(texts[i+1]+"/", "./") == 0
		if len(values) > most || standsAlone && day < 0 {
			day, most = i, len(values)
		}
	}
	isDay = make([]bool, len(group[0].numbers))
	for i := range isDay {
		repeats := 0
		for _, s := range group {
			if day >= 0 && paths.Number(s.numbers[i]) == paths.Number(s.numbers[day]) {
				repeats++
			}
		}
		isDay[i] = i == day || 3*repeats > 2*len(group) && (most > 2 || strings.HasPrefix(group[0].numbers[i], "0") || afterDay().MatchString(texts[i]) || strings.HasSuffix(texts[i], "/"))
	}
	return isDay
}

// read has no file if the path names no day, or two.
func (s skeleton) read(isDay []bool) (pattern string, f *file) {
	f = &file{path: s.path, puzzle: puzzle{year: s.year, day: -1}}
	for i, number := range s.numbers {
		n := paths.Number(number)
		switch {
		case isDay[i] && (number[0] > '9' || f.day >= 0 && f.day != n):
			return "", nil
		case isDay[i]:
			f.day, number = n, "{day}"
		case f.day >= 0 && f.part == 0 && (n == 1 || n == 2):
			f.part, number = n, "{part}"
		}
		pattern += s.texts[i] + number
	}
	if f.day < 0 {
		return "", nil
	}
	return pattern + s.texts[len(s.numbers)], f
}

var partMark = text.Pattern(`(?i)[-_. ]?(?:part|p)?[-_ ]?\{part\}`)

// markFirstParts is for a day7.py that has a day7b.py beside it, as most of its shape have.
func markFirstParts(shapes []*shape) {
	seconds := map[string]int{} // by the pattern without the part
	for _, s := range shapes {
		for _, f := range s.files {
			switch unmarked := partMark().ReplaceAllString(s.pattern, ""); f.part {
			case 1:
				seconds[unmarked]--
			case 2:
				seconds[unmarked]++
			}
		}
	}
	for _, s := range shapes {
		if s.isFirstPart = 2*seconds[s.pattern] > len(s.files); s.isFirstPart {
			for _, f := range s.files {
				f.part = 1
			}
		}
	}
}
