package census

import (
	"cmp"
	"fmt"
	"image"
	"regexp"
	"strconv"
	"strings"

	"github.com/puzzlebatch/batch/sim/life/internal/grid"
)

const (
	digits      = "0123456789abcdefghijklmnopqrstuvwxyz"
	stripHeight = 5
	shortestY   = 4 // empty columns that y0 stands for
	longestY    = shortestY + len(digits) - 1
)

// Encode returns the canonical cell text of one phase: the best of its eight orientations.
func Encode(cells []image.Point) string {
	if len(cells) == 0 {
		return "0"
	}
	turned := make([]image.Point, len(cells))
	copy(turned, cells)
	var best string
	for orientation := range 8 {
		text := encodeAsItLies(turned)
		if best == "" || compareTexts(text, best) < 0 {
			best = text
		}
		// Two mirrors at 45 degrees, used in turn, go through all orientations.
		for i, cell := range turned {
			if orientation%2 == 0 {
				turned[i] = image.Pt(cell.Y, cell.X)
			} else {
				turned[i] = image.Pt(-cell.X, cell.Y)
			}
		}
	}
	return best
}

// compareTexts puts the shorter text first, and then goes by ASCII.
func compareTexts(a, b string) int {
	return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
}

func encodeAsItLies(cells []image.Point) string {
	bounds := grid.BoundsOf(cells)
	width := bounds.Dx()
	strips := (bounds.Dy() + stripHeight - 1) / stripHeight
	columns := make([]byte, strips*width)
	for _, cell := range cells {
		at := cell.Sub(bounds.Min)
		columns[at.Y/stripHeight*width+at.X] |= 1 << (at.Y % stripHeight)
	}
	text := make([]byte, 0, 64)
	for strip := range strips {
		if strip > 0 {
			text = append(text, 'z')
		}
		gap := 0
		for _, column := range columns[strip*width:][:width] {
			if column == 0 {
				gap++
				continue
			}
			text = append(appendGap(text, gap), digits[column])
			gap = 0
		}
	}
	return string(text)
}

// appendGap writes a number of empty columns.
func appendGap(text []byte, columns int) []byte {
	for columns >= shortestY {
		run := min(columns, longestY)
		text = append(text, 'y', digits[run-shortestY])
		columns -= run
	}
	return append(text, [shortestY]string{"", "0", "w", "x"}[columns]...)
}

var prefix = regexp.MustCompile(`^x([spq])([0-9]+)_`)

// Decode returns the cells of an apgcode, in the phase and orientation that it gives.
func Decode(apgcode string) ([]image.Point, error) {
	head := prefix.FindStringSubmatch(apgcode)
	if head == nil || head[0] == apgcode {
		return nil, fmt.Errorf("apgcode %q: want xs, xp or xq, a number, _ and the cells, as in xs4_33", apgcode)
	}
	var cells []image.Point
	var at image.Point // the top of the next column
	for i := len(head[0]); i < len(apgcode); i++ {
		digit := strings.IndexByte(digits, apgcode[i])
		if digit < 0 {
			return nil, fmt.Errorf("apgcode %q: character %d is not 0-9 or a-z", apgcode, i+1)
		}
		switch apgcode[i] {
		case 'w':
			at.X += 2
		case 'x':
			at.X += 3
		case 'y':
			i++
			if i == len(apgcode) || strings.IndexByte(digits, apgcode[i]) < 0 {
				return nil, fmt.Errorf("apgcode %q: the y at character %d needs one of 0-9 or a-z after it", apgcode, i)
			}
			at.X += shortestY + strings.IndexByte(digits, apgcode[i])
		case 'z':
			at = image.Pt(0, at.Y+stripHeight)
		default:
			for row := range stripHeight {
				if digit>>row&1 != 0 {
					cells = append(cells, at.Add(image.Pt(0, row)))
				}
			}
			at.X++
		}
	}
	if head[1] == "s" && head[2] != strconv.Itoa(len(cells)) {
		return nil, fmt.Errorf("apgcode %q: it has %d cells, not %s", apgcode, len(cells), head[2])
	}
	return cells, nil
}
