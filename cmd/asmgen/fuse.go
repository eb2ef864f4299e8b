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
	for changed := true; changed; {
		changed = c.remove(c.absorb)
	}
	for _, i := range f.Instructions() {
		if c.fused[i] != nil && slices.Contains(c.nodes, ir.Node(i)) {
			c.lower(i)
		}
	}
	c.remove(c.bypass)
	f.Nodes = c.nodes
	return nil
}

// remove drops each instruction that spare has made needless, and reports whether there was any.
func (c *circuit) remove(spare func(at int) bool) (changed bool) {
	c.nodes = slices.Clone(c.nodes)
	for at := 0; at < len(c.nodes); {
		if spare(at) {
			c.nodes, changed = slices.Delete(c.nodes, at, at+1), true
		} else {
			at++
		}
	}
	return changed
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

// lower writes a fused gate as VPTERNLOGQ, which overwrites its first input and may have only its last in memory.
func (c *circuit) lower(gate *ir.Instruction) {
	at, result := slices.Index(c.nodes, ir.Node(gate)), gate.Outputs[0]
	costOfOverwriting := func(op Op) int {
		if op == result {
			return 0
		}
		if IsMem(op) {
			return 2
		}
		if _, last, temporary := c.span(op.(reg.Register)); temporary && last == at {
			return 1
		}
		return 3
	}
	inputs := slices.SortedStableFunc(slices.Values(gate.Inputs), func(a, b Op) int { return costOfOverwriting(a) - costOfOverwriting(b) })
	if len(inputs) == 3 && IsMem(inputs[1]) {
		inputs[1], inputs[2] = inputs[2], inputs[1]
	}
	table := c.fused[gate](func(op Op) uint8 { return []uint8{0xF0, 0xCC, 0xAA}[slices.Index(inputs, op)] })

	var lowered []ir.Node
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
	c.nodes = slices.Replace(c.nodes, at, at+1, lowered...)
}

// bypass makes the copy of a temporary needless, by computing that in its destination. avo's allocator does not.
func (c *circuit) bypass(at int) bool {
	i := c.instruction(at)
	if i.Opcode != "VMOVDQU64" || len(i.Operands) != 2 || slices.ContainsFunc(i.Operands, IsMem) {
		return false
	}
	from, to := i.Inputs[0].(reg.Register), i.Outputs[0].(reg.Register)
	first, last, temporary := c.span(from)
	if !temporary || last != at {
		return false
	}
	for k := first + 1; k < at; k++ {
		if i := c.instruction(k); uses(i.Inputs, to) || uses(i.Outputs, to) {
			return false
		}
	}
	for k := first; k < at; k++ {
		i := c.instruction(k)
		for _, list := range [][]Op{i.Operands, i.Inputs, i.Outputs} {
			for n, op := range list {
				if r, ok := op.(reg.Register); ok && r.ID() == from.ID() {
					list[n] = partOf(to, int(r.Size()))
				}
			}
		}
	}
	return true
}
