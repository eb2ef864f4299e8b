// Command asmgen writes the assembly kernels. It is a module of its own so that avo
// stays out of the product's dependencies. Run "go generate" in this directory.
//
// Each kernel is explained at its pure Go twin, and takes its offsets, sizes and
// constants from the twin's package. Tests hold the two to the same bits.
//
// A kernel is written once, as algebra on rows. A [backEnd] turns it into AVX2 or NEON.
package main

import (
	"flag"
	"log"
)

//go:generate go run . -out ../../sim/seating/kernels_amd64.s avx2 seating
//go:generate go run . -out ../../sim/seating/kernels_arm64.s neon seating
//go:generate go run . -out ../../match/skim_amd64.s avx2 aunts
//go:generate go run . -out ../../match/skim_arm64.s neon aunts
//go:generate go run . -out ../../sim/life/internal/tile/kernels_amd64.s avx2 tile
//go:generate go run . -out ../../sim/life/internal/tile/kernels_arm64.s neon tile
//go:generate go run . -out ../../sim/life/internal/hashlife/kernels_amd64.s avx2 hashlife
//go:generate go run . -out ../../sim/life/internal/soup/kernel_amd64.s avx2 soup
//go:generate go run . -out ../../sim/life/internal/soup/kernel_arm64.s neon soup
//go:generate go run . -out ../../sim/unicolor/kernel_amd64.s avx2 unicolor
//go:generate go run . -out ../../sim/mandala/kernel_amd64.s avx2 mandala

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

var backEnds = map[string]func() backEnd{"avx2": newAVX2, "neon": newNEON}

const buildConstraint = "!purego"

func main() {
	flag.Parse()
	newBackEnd, generate := backEnds[flag.Arg(0)], generators[flag.Arg(1)]
	if newBackEnd == nil || generate == nil {
		log.Fatalf("want a back end and a set of kernels, not %q", flag.Args())
	}
	target = newBackEnd()
	generate()
	target.write()
}
