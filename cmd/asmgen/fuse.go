package main

import (
	"slices"

	"github.com/mmcloughlin/avo/ir"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
	"github.com/mmcloughlin/avo/x86"
)

// A formula gives a gate's result from the values of its inputs.
type formula func(value func(Op) uint8) uint8

// twoInputGates are the instructions that fuse. Only the AVX-512 back end writes them.
var twoInputGates = map[string]func(a, b uint8) uint8{
	"VPANDQ":  func(a, b uint8) uint8 { return a & b },
	"VPORQ":   func(a, b uint8) uint8 { return a | b },
	"VPXORQ":  func(a, b uint8) uint8 { return a ^ b },
	"VPANDNQ": func(a, b uint8) uint8 { return a &^ b },
}

// A circuit is a function while its gates are being fused.
type circuit struct {
	nodes []ir.Node
	fused map[*ir.Instruction]formula
}

// fuseLogic turns chains of two-input gates into VPTERNLOGQ, so that kernels need not know of it.
func fuseLogic(f *ir.Function) error {
	c := &circuit{f.Nodes, map[*ir.Instruction]formula{}}
	for before := -1; before != len(c.nodes); {
		before = len(c.nodes)
		for at := 0; at < len(c.nodes); at++ {
			if c.absorb(at) {
				c.nodes = slices.Delete(c.nodes, at, at+1)
				at--
			}
		}
	}
	f.Nodes = c.nodes
	if err := findLiveness(f); err != nil {
		return err
	}
	f.Nodes = nil
	for at, node := range c.nodes {
		if gate := c.instruction(at); c.fused[gate] != nil {
			f.Nodes = append(f.Nodes, lower(gate, c.fused[gate], c.copiedTo(at))...)
		} else {
			f.Nodes = append(f.Nodes, node)
		}
	}
	return nil
}

// instruction is an empty one for a label or a comment.
func (c *circuit) instruction(at int) *ir.Instruction {
	if i, ok := c.nodes[at].(*ir.Instruction); ok {
		return i
	}
	return new(ir.Instruction)
}

// formulaOf is nil for an instruction that is no gate.
func (c *circuit) formulaOf(i *ir.Instruction) formula {
	gate := twoInputGates[i.Opcode]
	if gate == nil || c.fused[i] != nil {
		return c.fused[i]
	}
	a, b := i.Inputs[0], i.Inputs[1]
	return func(value func(Op) uint8) uint8 { return gate(value(a), value(b)) }
}

func uses(operands []Op, r reg.Register) bool {
	return slices.ContainsFunc(operands, func(op Op) bool {
		return slices.ContainsFunc(Registers(op), func(other reg.Register) bool { return other.ID() == r.ID() })
	})
}

// span finds the first and the last use of a register. It is a temporary if
// it is set at the first, and no label or jump lies between the two.
func (c *circuit) span(r reg.Register) (first, last int, temporary bool) {
	first = -1
	for at := range c.nodes {
		if i := c.instruction(at); uses(i.Inputs, r) || uses(i.Outputs, r) {
			last = at
			if first < 0 {
				first = at
			}
		}
	}
	for at := first; at < last; at++ {
		if _, isLabel := c.nodes[at].(ir.Label); isLabel || c.instruction(at).IsBranch {
			return first, last, false
		}
	}
	return first, last, !uses(c.instruction(first).Inputs, r)
}

// disturbs reports whether an instruction may change what any of the operands reads.
func disturbs(i *ir.Instruction, operands []Op) bool {
	return slices.ContainsFunc(i.Outputs, func(output Op) bool {
		if r, ok := output.(reg.Register); ok {
			return uses(operands, r)
		}
		return slices.ContainsFunc(operands, IsMem)
	})
}

// absorb makes a gate needless if all that read its result are gates with room for its inputs instead.
func (c *circuit) absorb(at int) bool {
	gate := c.instruction(at)
	inner := c.formulaOf(gate)
	if inner == nil {
		return false
	}
	result := gate.Outputs[0].(reg.Register)
	first, last, temporary := c.span(result)
	if !temporary || first != at {
		return false
	}
	readers := map[*ir.Instruction][]Op{}
	for k := at + 1; k <= last; k++ {
		i := c.instruction(k)
		if uses(i.Outputs, result) || k < last && disturbs(i, gate.Inputs) {
			return false
		}
		if !uses(i.Inputs, result) {
			continue
		}
		for _, input := range slices.Concat(i.Inputs, gate.Inputs) {
			if input != result && !slices.Contains(readers[i], input) {
				readers[i] = append(readers[i], input)
			}
		}
		if c.formulaOf(i) == nil || len(readers[i]) > 3 || !slices.Contains(i.Inputs, Op(result)) {
			return false
		}
	}
	for reader, inputs := range readers {
		outer := c.formulaOf(reader)
		reader.Inputs = inputs
		c.fused[reader] = func(value func(Op) uint8) uint8 {
			return outer(func(op Op) uint8 {
				if op == result {
					return inner(value)
				}
				return value(op)
			})
		}
	}
	return true
}

// copiedTo is where the next instruction copies a gate's result, or else that result.
func (c *circuit) copiedTo(at int) Op {
	result := c.instruction(at).Outputs[0]
	if next := c.instruction(at + 1); isCopy(next) && next.Inputs[0] == result {
		return next.Outputs[0]
	}
	return result
}

// lower writes a fused gate as VPTERNLOGQ, which overwrites its first input and may have only its last in memory.
func lower(gate *ir.Instruction, f formula, destination Op) (lowered []ir.Node) {
	result := gate.Outputs[0]
	costOfOverwriting := func(op Op) int {
		switch {
		case op == result:
			return 0
		case op == destination:
			return 1
		case IsMem(op):
			return 3
		case isLive(gate, op.(reg.Register)):
			return 4
		}
		return 2
	}
	inputs := slices.SortedStableFunc(slices.Values(gate.Inputs), func(a, b Op) int { return costOfOverwriting(a) - costOfOverwriting(b) })
	if len(inputs) == 3 && IsMem(inputs[1]) {
		inputs[1], inputs[2] = inputs[2], inputs[1]
	}
	table := f(func(op Op) uint8 { return []uint8{0xF0, 0xCC, 0xAA}[slices.Index(inputs, op)] })

	add := func(i *ir.Instruction, err error) {
		if err != nil {
			panic(err)
		}
		lowered = append(lowered, i)
	}
	second, third := inputs[1], inputs[len(inputs)-1]
	if IsMem(second) {
		second = vectorOfSize(int(result.(reg.Register).Size()))
		add(x86.VMOVDQU64(inputs[1], second))
	}
	if inputs[0] != result {
		add(x86.VMOVDQU64(inputs[0], result))
	}
	add(x86.VPTERNLOGQ(U8(table), third, second, result))
	return lowered
}
