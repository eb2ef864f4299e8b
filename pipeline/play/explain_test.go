package play

import (
	"testing"

	"github.com/chromedp/chromedp"
)

func TestThePageExplainsItself(t *testing.T) {
	t.Parallel()
	v := visit(t, playing(t, "odd.toml", `model = 'life'
generations = 30
cells = """#CXRLE Pos=-70,5
x = 2, y = 2
2o$2o!"""
edge = 'open'
clicks = [{ x = -66, y = 5, generation = 0 }]
[[changes]]
generation = 40
rule = 'B36/S23'`))
	v.until(`!warnings.hidden && warnings.textContent.includes("no effect") && changes.textContent.includes("40")`)

	// A pattern and a click beside it stay together on another board.
	v.enter("edge", "W")
	v.until(`generation.value === "0" && legend.textContent.startsWith("population 5a")`)
	v.savesTheBoard("Pos=62,63", "x = 66, y = 63")
	v.enter("width", "20")
	v.savesTheBoard("Pos=8,63", "x = 12, y = 63")

	v.press("#random")
	v.until(`changes.textContent === ""`)
	v.enter("jump", "17")
	v.until(`generation.value === "17"`)
	v.press("#back")
	v.until(`generation.value === "16"`)

	v.chooseModel("unicolor")
	v.runFor(2)
	v.enter("variation", "N")
	v.until(`!flicker.hidden && !presets.querySelector("[aria-pressed=true]")`)

	v.enter("jump", "2000000")
	v.until(`goal.textContent === " of 2000000" && run.textContent === "Pause"`)
	v.press("#run")
	v.until(`goal.textContent === "" && run.textContent === "Run"`)

	v.press("[value=mandala]")
	v.until(`legend.textContent.includes("red")`)
	v.do(chromedp.Evaluate[chromedp.Void](`colour.value = "#ff8000"`), chromedp.MouseClickXY(400, 300))
	v.until(`message.textContent.includes("as bright as the grey")`)
	v.enter("threshold", "300")
	v.until(`message.textContent === "Threshold must be a whole number from 0 to 255."`)
	v.enter("method", "C")
	v.until(`!document.querySelector("[data-method=C]").hidden`)
	v.press("[data-method=C] button")
	v.until(`threshold.value === "10" && scale.value === "1" && method.value === "C"`)
}
