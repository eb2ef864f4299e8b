package play

import (
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/puzzlebatch/batch/pipeline"
)

// inView waits for elements to be in the window, with nothing over them.
func (v *visitor) inView(selectors ...string) {
	v.tb.Helper()
	for _, selector := range selectors {
		v.Until(fmt.Sprintf(`((element) => {
			const box = element.getBoundingClientRect();
			return [box.top + 2, box.bottom - 2].every((y) => element.contains(document.elementFromPoint(box.x + box.width / 2, y)));
		})(document.querySelector(%q))`, selector))
	}
}

func TestEveryViewIsAccessibleAndInView(t *testing.T) {
	t.Parallel()
	v := visit(t, pipeline.Config{})
	for _, model := range []string{"mandala", "unicolor", "seating", "life"} {
		v.chooseModel(model)
		v.pause()
		v.Accessible()
	}
	v.inView("#save-scenario", "#open", "#clear", "#saving .help")

	v.Resize(390, 844)
	v.Until(`document.documentElement.scrollWidth === 390`)
	v.Click("#survival-8")
	v.inView("#board", "#survival-8")
	v.Until(`[undo, zoom].every((part) => part.getBoundingClientRect().top >= board.getBoundingClientRect().bottom)`)
	for _, model := range []string{"mandala", "unicolor", "seating", "life"} {
		v.chooseModel(model)
		v.pause()
		v.Accessible()
	}
}

// touch says where the fingers are now. Those that were down and are not named have lifted.
func (v *visitor) touch(event input.DispatchTouchEventType, fingers ...[2]float64) {
	v.tb.Helper()
	points := []*input.TouchPoint{}
	for id, at := range fingers {
		points = append(points, &input.TouchPoint{X: at[0], Y: at[1], ID: new(float64(id + 1))})
	}
	if _, err := chromedp.Call(v.Context(), input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: event, TouchPoints: points}); err != nil {
		v.tb.Fatal(err)
	}
}

func TestFingers(t *testing.T) {
	t.Parallel()
	const start, move, end = input.DispatchTouchEventTypeTouchStart, input.DispatchTouchEventTypeTouchMove, input.DispatchTouchEventTypeTouchEnd
	v := visit(t, playing(t, "blank.toml", blankLife))
	v.Resize(390, 844)
	v.goTo(20)
	before := v.goTo(5)
	swipe := func() {
		v.touch(start, [2]float64{200, 250})
		v.touch(move, [2]float64{100, 250})
		v.Until(`legend.firstChild.textContent !== "population 0"`)
	}

	swipe()
	v.touch(end)
	v.Click("#undo")
	v.shows(before, "undoing a swipe")

	swipe()
	v.touch(start, [2]float64{100, 250}, [2]float64{200, 200})
	v.touch(move, [2]float64{50, 250}, [2]float64{250, 200})
	v.touch(end)
	v.shows(before, "a pinch whose first finger came early")

	v.touch(start, [2]float64{200, 300})
	for y := 290.0; y > 100; y -= 10 {
		v.touch(move, [2]float64{200, y})
	}
	v.touch(end)
	v.Until(`scrollY > 0`)
	v.shows(before, "scrolling")
}
