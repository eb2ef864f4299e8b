// Command asmgen writes the assembly kernels. It is a module of its own so that avo
// stays out of the product's dependencies. Run "go generate" in this directory.
//
// Each kernel is explained at its pure Go twin, and takes its offsets, sizes and
// constants from the twin's package. Tests hold the two to the same bits.
//
// A kernel is written once, as algebra on rows. A [backEnd] turns it into AVX2, AVX-512 or NEON.
package main

import (
	"flag"
	"log"

	. "github.com/mmcloughlin/avo/operand"
)

//go:generate go run . -out ../../sim/seating/kernels_amd64.s amd64 seating
//go:generate go run . -out ../../sim/seating/kernels_arm64.s arm64 seating
//go:generate go run . -out ../../match/skim_amd64.s amd64 aunts
//go:generate go run . -out ../../match/skim_arm64.s arm64 aunts
//go:generate go run . -out ../../sim/life/internal/tile/kernels_amd64.s amd64 tile
//go:generate go run . -out ../../sim/life/internal/tile/kernels_arm64.s arm64 tile
//go:generate go run . -out ../../sim/life/internal/hashlife/kernels_amd64.s amd64 hashlife
//go:generate go run . -out ../../sim/life/internal/soup/kernel_amd64.s amd64 soup
//go:generate go run . -out ../../sim/life/internal/soup/kernel_arm64.s arm64 soup
//go:generate go run . -out ../../sim/unicolor/kernel_amd64.s amd64 unicolor
//go:generate go run . -out ../../sim/unicolor/kernel_arm64.s arm64 unicolor
//go:generate go run . -out ../../sim/mandala/kernel_amd64.s amd64 mandala
//go:generate go run . -out ../../sim/mandala/kernel_arm64.s arm64 mandala

// These load before avo empties the output file, so a name that is gone from
// a package stops the generator with the old assembly intact.
var (
	product  = loadSources("../..", "./match", "./sim/internal/simd", "./sim/life/internal/...", "./sim/mandala", "./sim/seating", "./sim/unicolor")
	match    = product.named("match")
	lifeGrid = product.named("grid")
	lifeRule = product.named("rule")
	lifeSoup = product.named("soup")
	lifeTile = product.named("tile")
	hashlife = product.named("hashlife")
	mandala  = product.named("mandala")
	seating  = product.named("seating")
	simd     = product.named("simd")
	unicolor = product.named("unicolor")
)

var generators = map[string]func(){
	"seating":  seatingKernels,
	"aunts":    func() { output.addKernel(skimKernel, avx2Only) },
	"tile":     lifeKernels,
	"hashlife": func() { output.addKernel(leavesKernel, narrow) },
	"soup":     soupKernels,
	"unicolor": unicolorKernels,
	"mandala":  mandalaKernels,
}

var architectures = map[string]architecture{"amd64": amd64{constants: map[repeatedLanes]Mem{}}, "arm64": new(neon)}

const buildConstraint = "!purego"

func main() {
	flag.Parse()
	output = architectures[flag.Arg(0)]
	generate := generators[flag.Arg(1)]
	if output == nil || generate == nil {
		log.Fatalf("want an architecture and a set of kernels, not %q", flag.Args())
	}
	generate()
	output.write()
}
