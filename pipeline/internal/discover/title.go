package discover

import (
	"path"
	"strings"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/internal/paths"
)

var (
	titled    = text.Pattern(`^(\D*(\d\d?)[-_ .]+)(.*\pL.*)$`)
	isNoTitle = text.Pattern(`(?i)^(?:(?:part|p)?[-_ ]?(?:[12ab]|one|two)|(?:test|example|sample|input|answer|output)s?[-_ ]?\d*)$`)
)

// A title follows a number in a name, as in 07-camel-cards.
type title struct {
	start, end int // in the path
	text       string
	number     int
	among      string // is the same for its neighbours
}

func titlesIn(file string) (titles []title) {
	start := 0
	for name := range strings.SplitSeq(strings.TrimSuffix(file, path.Ext(file)), "/") {
		if found := titled().FindStringSubmatch(name); found != nil && !isNoTitle().MatchString(found[3]) {
			before := file[:start] + strings.Replace(found[1], found[2], "#", 1)
			titles = append(titles, title{start + len(found[1]), start + len(name), found[3], paths.Number(found[2]), before})
		}
		start += len(name) + 1
	}
	return titles
}

// withoutTitles has a star for each text that only one day has, where several days have such a text.
func withoutTitles(listing []string) (starred []string) {
	const fewest = 3
	type key struct{ among, text string }
	days := map[key]map[int]bool{}
	titles := make([][]title, len(listing))
	for i, file := range listing {
		titles[i] = titlesIn(file)
		for _, t := range titles[i] {
			if days[key{t.among, t.text}] == nil {
				days[key{t.among, t.text}] = map[int]bool{}
			}
			days[key{t.among, t.text}][t.number] = true
		}
	}
	unique := map[string]int{}
	for k, numbers := range days {
		if len(numbers) == 1 {
			unique[k.among]++
		}
	}
	for i, file := range listing {
		starredText := ""
		shift := 0
		for _, t := range titles[i] {
			// A file may repeat its folder's title.
			if t.text == starredText || len(days[key{t.among, t.text}]) == 1 && unique[t.among] >= fewest {
				file = file[:t.start-shift] + "*" + file[t.end-shift:]
				starredText, shift = t.text, shift+len(t.text)-1
			}
		}
		starred = append(starred, file)
	}
	return starred
}
