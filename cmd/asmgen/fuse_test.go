package main

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const cells = 6 // of memory

// randomCircuit loads, combines, overwrites and stores vectors, partly in a loop.
// It takes its registers from where the passes take theirs, or two could have the same number.
func randomCircuit(t *testing.T, random *rand.Rand) *ir.Function {
	t.Helper()
	c := build.NewContext()
	c.Function("random")
	cell := func() Op { return Mem{Base: reg.RAX, Disp: random.IntN(cells)} }
	var known []Op
	for range 3 {
		known = append(known, vectorOfSize(narrow))
		c.VMOVDQU64(cell(), known[len(known)-1])
	}
	recent := func() Op { return known[len(known)-1-random.IntN(3)] }
	top := random.IntN(10)
	bottom := top + 1 + random.IntN(9)
	for at := range 20 {
		switch at {
		case top:
			c.Label("top")
		case bottom:
			c.JNE(LabelRef("top"))
		}
		a, b, result := []Op{recent(), recent(), cell()}[random.IntN(3)], recent(), recent()
		if a == b {
			continue // avo takes x^x for no read
		}
		if random.IntN(5) > 0 {
			result = vectorOfSize(narrow)
			known = append(known, result)
		}
		move := func(ops ...Op) { c.VMOVDQU64(ops[0], ops[2]) }
		[]func(...Op){c.VPANDQ, c.VPORQ, c.VPXORQ, c.VPANDNQ, move}[random.IntN(5)](a, b, result)
		if random.IntN(6) == 0 {
			c.VMOVDQU64(recent(), cell())
		}
	}
	c.VMOVDQU64(known[len(known)-1], cell())
	c.RET()
	file, err := c.Result()
	if err != nil {
		t.Fatal(err)
	}
	return file.Functions()[0]
}

// unrolled lists the instructions as they run if the loop goes round twice.
func unrolled(f *ir.Function) (run []*ir.Instruction) {
	var top int
	for _, node := range f.Nodes {
		switch i, ok := node.(*ir.Instruction); {
		case !ok:
			top = len(run)
		case i.IsBranch:
			run = append(run, run[top:]...)
		default:
			run = append(run, i)
		}
	}
	return run
}

// interpret starts from memory that holds every combination of bits, and returns it.
func interpret(f *ir.Function) (memory []uint64) {
	memory = []uint64{0xAAAAAAAAAAAAAAAA, 0xCCCCCCCCCCCCCCCC, 0xF0F0F0F0F0F0F0F0, 0xFF00FF00FF00FF00, 0xFFFF0000FFFF0000, 0xFFFFFFFF00000000}
	registers := map[reg.ID]*uint64{}
	at := func(op Op) *uint64 {
		if m, ok := op.(Mem); ok {
			return &memory[m.Disp]
		}
		id := op.(reg.Register).ID()
		if registers[id] == nil {
			registers[id] = new(uint64)
		}
		return registers[id]
	}
	for _, i := range unrolled(f) {
		switch ops := i.Operands; i.Opcode {
		case "VMOVDQU64":
			*at(ops[1]) = *at(ops[0])
		case "VPANDQ":
			*at(ops[2]) = *at(ops[0]) & *at(ops[1])
		case "VPORQ":
			*at(ops[2]) = *at(ops[0]) | *at(ops[1])
		case "VPXORQ":
			*at(ops[2]) = *at(ops[0]) ^ *at(ops[1])
		case "VPANDNQ":
			*at(ops[2]) = *at(ops[0]) &^ *at(ops[1])
		case "VPTERNLOGQ":
			var result uint64
			for bit := range 64 {
				row := *at(ops[3])>>bit&1<<2 | *at(ops[2])>>bit&1<<1 | *at(ops[1])>>bit&1
				result |= uint64(ops[0].(U8)) >> row & 1 << bit
			}
			*at(ops[3]) = result
		}
	}
	return memory
}

// Most machines cannot run the result, so this test stands in for them.
func TestFusingKeepsTheResultAndShortensTheCode(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var before, after int
	for i := range 1000 {
		f := randomCircuit(t, random)
		want := interpret(f)
		before += len(f.Nodes)
		for _, pass := range []func(*ir.Function) error{fuseLogic, coalesce} {
			if err := pass(f); err != nil {
				t.Fatal(err)
			}
			if got := interpret(f); !slices.Equal(got, want) {
				t.Fatalf("case %d: got %x, want %x", i, got, want)
			}
		}
		after += len(f.Nodes)
	}
	if after > before*9/10 {
		t.Errorf("%d instructions became %d", before, after)
	}
}
