// Command asmgen writes the AVX2 kernels. It is a module of its own so that avo
// stays out of the product's dependencies. Run "go generate" in this directory.
//
// Each kernel is explained at its pure Go twin, and takes its offsets, sizes and
// constants from the twin's package. Tests hold the two to the same bits.
package main

import (
	"flag"
	"log"

	"github.com/mmcloughlin/avo/build"
)

//go:generate go run . -out ../../sim/seating/kernels_amd64.s seating
//go:generate go run . -out ../../match/skim_amd64.s aunts
//go:generate go run . -out ../../sim/life/internal/tile/kernels_amd64.s tile
//go:generate go run . -out ../../sim/life/internal/hashlife/kernels_amd64.s hashlife
//go:generate go run . -out ../../sim/life/internal/soup/kernel_amd64.s soup
//go:generate go run . -out ../../sim/unicolor/kernel_amd64.s unicolor
//go:generate go run . -out ../../sim/mandala/kernel_amd64.s mandala

// These load before avo empties the output file, so a name that is gone from
// a package stops the generator with the old assembly intact.
var (
	product  = loadSources("../..", "./match", "./sim/life/internal/...", "./sim/mandala", "./sim/seating", "./sim/unicolor")
	match    = product.named("match")
	lifeGrid = product.named("grid")
	lifeRule = product.named("rule")
	lifeSoup = product.named("soup")
	lifeTile = product.named("tile")
	hashlife = product.named("hashlife")
	mandala  = product.named("mandala")
	seating  = product.named("seating")
	unicolor = product.named("unicolor")
)

var generators = map[string]func(){
	"seating":  seatingKernels,
	"aunts":    skimKernel,
	"tile":     lifeKernels,
	"hashlife": leavesKernel,
	"soup":     soupKernels,
	"unicolor": unicolorKernels,
	"mandala":  mandalaKernels,
}

func main() {
	flag.Parse()
	generate, ok := generators[flag.Arg(0)]
	if !ok {
		log.Fatalf("no kernels are called %q", flag.Arg(0))
	}
	build.ConstraintExpr("!purego")
	generate()
	build.Generate()
}
