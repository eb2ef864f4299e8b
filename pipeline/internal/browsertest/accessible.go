package browsertest

import "os"

// Accessible fails the test if axe-core finds a serious or critical fault in the page as it is now.
// BATCH_AXE is the path of axe.min.js. Without it nothing is checked, and the test goes on.
func (p *Page) Accessible() {
	p.tb.Helper()
	path := os.Getenv("BATCH_AXE")
	if path == "" {
		p.tb.Log("accessibility is not checked: BATCH_AXE is not set")
		return
	}
	if !Eval[bool](p, `"axe" in window`) {
		script, err := os.ReadFile(path)
		p.must(err)
		_, err = p.driver.evaluate(string(script) + "\n;''")
		p.must(err)
	}
	const findings = `(await axe.run({ resultTypes: ["violations"], preload: false })).violations
		.filter(({ impact }) => impact === "serious" || impact === "critical")
		.map(({ id, nodes }) => id + " at " + nodes.map((node) => node.target).join(", ") + "\n" + nodes[0].failureSummary)`
	for _, finding := range Eval[[]string](p, findings) {
		p.tb.Errorf("axe: %s", finding)
	}
}
