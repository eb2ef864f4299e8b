// Command asmgen writes the AVX2 kernels. It is a module of its own so that avo
// stays out of the product's dependencies. Run "go generate" in this directory.
//
// Each kernel is explained at its pure Go twin, which also defines the
// structures whose layout is repeated here. Tests hold the two to the same bits.
package main

import (
	"flag"
	"log"

	"github.com/mmcloughlin/avo/build"
)

//go:generate go run . -out ../../sim/seating/kernels_amd64.s seating
//go:generate go run . -out ../../match/skim_amd64.s aunts
//go:generate go run . -out ../../sim/life/kernels_amd64.s life
//go:generate go run . -out ../../sim/unicolor/kernel_amd64.s unicolor
//go:generate go run . -out ../../sim/mandala/kernel_amd64.s mandala

var generators = map[string]func(){
	"seating":  seatingKernels,
	"aunts":    skimKernel,
	"life":     lifeKernels,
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
