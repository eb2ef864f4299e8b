package compare

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/internal/escape"
	"github.com/puzzlebatch/batch/pipeline/internal/output"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim/life"
)

// A gallery is a census as the view's soups.js takes it.
type gallery struct {
	Title     string        `json:"title"`
	Soups     int64         `json:"soups"`
	Objects   int64         `json:"objects"`
	Kinds     int           `json:"kinds"`
	Unsettled int           `json:"unsettled"`
	Cards     []galleryCard `json:"cards"` // the rarest first
	Lives     []galleryLife `json:"lives"`
}

type galleryCard struct {
	Apgcode string   `json:"apgcode"`
	Name    string   `json:"name"`
	Count   int64    `json:"count"`
	Command string   `json:"command"`
	Cells   [][2]int `json:"cells"`
}

type galleryLife struct {
	Lifespan *int64 `json:"lifespan"` // nil if the soup has not settled
	Command  string `json:"command"`
}

func (p *page) addGalleries(censuses []Census) {
	const mostCards = 2000
	for _, c := range censuses {
		g := gallery{Title: escape.Terminal(c.title()), Soups: c.Soups, Kinds: len(c.Objects), Unsettled: c.Unsettled, Cards: []galleryCard{}, Lives: []galleryLife{}}
		rarestFirst := slices.Clone(c.Objects)
		slices.Reverse(rarestFirst)
		for i, find := range rarestFirst {
			g.Objects += find.Count
			if i < mostCards {
				g.Cards = append(g.Cards, cardOf(find))
			}
		}
		if g.Kinds > mostCards {
			p.layout.LeaveOut("The gallery of %s shows only the rarest %s of %s objects.", c.title(), output.Comma(mostCards), output.Comma(g.Kinds))
		}
		for _, soup := range slices.Concat(c.Longest, c.UnsettledSamples) {
			g.Lives = append(g.Lives, galleryLife{soup.Lifespan, soup.command()})
		}
		p.Galleries = append(p.Galleries, g)
	}
}

func cardOf(find Find) galleryCard {
	card := galleryCard{Apgcode: escape.Terminal(find.Apgcode), Name: find.Name, Count: find.Count, Cells: [][2]int{}}
	if len(find.Samples) > 0 {
		card.Command = find.Samples[0].command()
	}
	for _, cell := range cellsOfCode(find.Apgcode) {
		card.Cells = append(card.Cells, [2]int{cell.X, cell.Y})
	}
	return card
}

// cellsOfCode is empty for a code that spells no cells, or more than a card can show.
func cellsOfCode(apgcode string) []image.Point {
	const longest = 2000
	if len(apgcode) > longest {
		return nil
	}
	pattern, err := life.PatternOfCode(apgcode)
	if err != nil {
		return nil
	}
	return slices.Collect(pattern.Cells())
}

// command saves the soup, if it is given to a POSIX shell where the search was run.
func (s Soup) command() string {
	path := s.path
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	quoted := "'" + strings.ReplaceAll(escape.Terminal(path), "'", `'\''`) + "'"
	if s.digest != (record.Hash{}) {
		quoted += " --digest " + s.digest.String()[:8]
	}
	return fmt.Sprintf("batch render %s --soup %d -o soup.rle", quoted, s.Number)
}
