package main

import (
	"slices"

	"github.com/mmcloughlin/avo/ir"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/reg"
)

// findLiveness fills in LiveOut. It leaves no links between instructions, since avo's own passes add theirs.
func findLiveness(f *ir.Function) error {
	for _, step := range []func(*ir.Function) error{pass.LabelTarget, pass.CFG, pass.Liveness} {
		if err := step(f); err != nil {
			return err
		}
	}
	for _, i := range f.Instructions() {
		i.Pred, i.Succ = nil, nil
	}
	return nil
}

// isLive reports whether r may be read after i.
func isLive(i *ir.Instruction, r reg.Register) bool { return i.LiveOut[r.ID()] != 0 }

func isCopy(i *ir.Instruction) bool {
	return i.Opcode == "VMOVDQU64" && len(i.Operands) == 2 && !slices.ContainsFunc(i.Operands, IsMem)
}

// coalesce makes one register of the two ends of an AVX-512 copy, wherever they
// never need to differ. Three-input logic needs many copies, and avo keeps them all.
func coalesce(f *ir.Function) error {
	if err := findLiveness(f); err != nil {
		return err
	}
	for _, move := range f.Instructions() {
		if !isCopy(move) {
			continue
		}
		from, to := move.Inputs[0].(reg.Register), move.Outputs[0].(reg.Register)
		clashes := func(i *ir.Instruction) bool {
			return i != move && (uses(i.Outputs, from) && isLive(i, to) || uses(i.Outputs, to) && isLive(i, from))
		}
		if from.ID() != to.ID() && slices.ContainsFunc(f.Instructions(), clashes) {
			continue
		}
		f.Nodes = slices.DeleteFunc(f.Nodes, func(node ir.Node) bool { return node == move })
		for _, i := range f.Instructions() {
			rename(i, to, from)
		}
	}
	return nil
}

func rename(i *ir.Instruction, old, replacement reg.Register) {
	i.LiveOut[replacement.ID()] |= i.LiveOut[old.ID()]
	for _, list := range [][]Op{i.Operands, i.Inputs, i.Outputs} {
		for k, op := range list {
			if r, ok := op.(reg.Register); ok && r.ID() == old.ID() {
				list[k] = partOf(replacement, int(r.Size()))
			}
		}
	}
}
