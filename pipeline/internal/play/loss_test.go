package play

import (
	"strings"
	"testing"

	"github.com/puzzlebatch/batch/pipeline"
)

func TestNoDrawingGoesWithoutAWord(t *testing.T) {
	t.Parallel()
	v := visit(t, playing(t, "blank.toml", blankLife))
	v.goTo(5)
	v.clickAt(400, 300)
	v.hasPopulation(1)
	v.Click("#back")
	v.enter("birth-2", "1")
	v.says("after generation 4 is gone")

	v.clickAt(400, 300)
	v.hasPopulation(1)
	v.Click("#restart")
	v.says("without what you painted")

	v.clickAt(400, 300)
	v.hasPopulation(1)
	v.Click("#presets button:last-child")
	v.pause()
	v.stop()
	v.says("has ended")
	v.asksBeforeLeaving(true)
	if saved := string(v.save("#save-replaced", ".toml")); !strings.Contains(saved, "cell = 'alive'") {
		t.Errorf("it has saved\n%s", saved)
	}
}

func TestAReloadOnTheWayBackKeepsTheGoal(t *testing.T) {
	t.Parallel()
	v := visit(t, pipeline.Config{})
	v.open("far.toml", "model = 'life'\nbirth.2 = 1\ngenerations = 900000000")
	for range 2 {
		v.Until(`window.goal?.textContent === " of 900000000"`)
		v.Open(v.address)
	}
}

func TestAReloadThatIsRefusedStartsAfresh(t *testing.T) {
	t.Parallel()
	v := visit(t, playing(t, "blank.toml", blankLife))
	v.clickAt(400, 300)
	v.hasPopulation(1)
	v.Run(`const { stringify } = JSON; JSON.stringify = (state) => stringify(state).replaceAll('"width":40,', '"width":999999999,')`)
	v.reload()
	v.says("--max-cells")
	v.chooseModel("unicolor")
}

func TestAnOrnamentThatHasGrownGetsNoAdvice(t *testing.T) {
	t.Parallel()
	v := visit(t, pipeline.Config{})
	v.clickAt(400, 300)
	v.goTo(50)
	v.enter("threshold", "15")
	if v.settled(); v.Text("#message") != "" {
		t.Errorf("it says %q", v.Text("#message"))
	}
}
