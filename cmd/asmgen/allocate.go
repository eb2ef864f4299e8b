package main

import (
	"errors"
	"slices"

	. "github.com/mmcloughlin/avo/operand"
)

// A register is one of arm64's. There are as many as a kernel likes, until allocate numbers them.
type register struct {
	vector bool
	number int
}

// Go reserves R18 and those from R26 up, and its linker R16 and R17.
const generalRegisters, vectorRegisters = 16, 32

// An instruction may also be a label or a comment.
type instruction struct {
	text            string
	encoding        int // of an instruction that Go's assembler lacks, without its three registers
	outputs, inputs []*register
	isCopy          bool
	label, jumpsTo  LabelRef
	alwaysJumps     bool
}

func (i instruction) operands() []*register { return slices.Concat(i.outputs, i.inputs) }

func (i instruction) writes(r *register) bool { return slices.Contains(i.outputs, r) }

// code is the body of a function.
type code []instruction

// allocate numbers the registers, and returns the code without the instructions that it can spare. It never spills.
func (c code) allocate() (code, error) {
	c = c.withoutUnused()
	c = c.withoutCopies()
	flow := c.flow()
	var numbered []lifetime
	seen := map[*register]bool{}
	for _, i := range c {
		for _, r := range i.operands() {
			if seen[r] {
				continue
			}
			seen[r] = true
			life := flow.lifetime(r)
			if life.unset {
				return nil, errors.New("a register may be read before it is written")
			}
			r.number = life.lowestFree(numbered)
			if r.number >= vectorRegisters || !r.vector && r.number >= generalRegisters {
				return nil, errors.New("too few registers")
			}
			numbered = append(numbered, life)
		}
	}
	return slices.DeleteFunc(c, func(i instruction) bool { return i.isCopy && i.outputs[0].number == i.inputs[0].number }), nil
}

// withoutUnused drops instructions whose results nobody reads.
func (c code) withoutUnused() code {
	flow := c.flow()
	var used code
	for at, i := range c {
		if len(i.outputs) == 0 || slices.ContainsFunc(i.outputs, func(r *register) bool { return flow.lifetime(r).neededAfter[at] }) {
			used = append(used, i)
		}
	}
	if len(used) < len(c) {
		return used.withoutUnused()
	}
	return used
}

// withoutCopies makes one register of the two ends of a copy, wherever they never need to differ.
func (c code) withoutCopies() code {
	flow := c.flow()
	for at, i := range c {
		if !i.isCopy {
			continue
		}
		to, from := i.outputs[0], i.inputs[0]
		if to == from || !flow.lifetime(to).clashes(flow.lifetime(from)) {
			c[at] = instruction{}
			c.rename(to, from)
		}
	}
	return slices.DeleteFunc(c, func(i instruction) bool { return i.text == "" && i.label == "" })
}

func (c code) rename(old, replacement *register) {
	for _, i := range c {
		for _, list := range [][]*register{i.outputs, i.inputs} {
			for k := range list {
				if list[k] == old {
					list[k] = replacement
				}
			}
		}
	}
}

// A flow knows which instructions can run just before each.
type flow struct {
	code   code
	before [][]int
}

func (c code) flow() flow {
	before := make([][]int, len(c)+1)
	for at, i := range c {
		if !i.alwaysJumps {
			before[at+1] = append(before[at+1], at)
		}
		if i.jumpsTo != "" {
			to := slices.IndexFunc(c, func(other instruction) bool { return other.label == i.jumpsTo })
			before[to] = append(before[to], at)
		}
	}
	return flow{c, before}
}

// A lifetime says where a register holds a value that may still be read.
type lifetime struct {
	register    *register
	neededAfter []bool              // by instruction
	writers     map[int]instruction // by place
	unset       bool                // it is needed before the first instruction
}

// lifetime walks back from every read of r to the writes that can reach it.
func (f flow) lifetime(r *register) lifetime {
	life := lifetime{register: r, neededAfter: make([]bool, len(f.code)), writers: map[int]instruction{}}
	var neededBefore func(at int)
	neededBefore = func(at int) {
		life.unset = life.unset || at == 0
		for _, earlier := range f.before[at] {
			if life.neededAfter[earlier] {
				continue
			}
			life.neededAfter[earlier] = true
			if !f.code[earlier].writes(r) {
				neededBefore(earlier)
			}
		}
	}
	for at, i := range f.code {
		if slices.Contains(i.inputs, r) {
			neededBefore(at)
		}
		if i.writes(r) {
			life.writers[at] = i
		}
	}
	return life
}

func (l lifetime) clashes(other lifetime) bool { return l.overwrites(other) || other.overwrites(l) }

// overwrites reports whether a write to l's register would destroy the other's value, if the two were one.
func (l lifetime) overwrites(other lifetime) bool {
	for at, i := range l.writers {
		sameValue := i.isCopy && i.inputs[0] == other.register
		if other.neededAfter[at] && !sameValue {
			return true
		}
	}
	return false
}

func (l lifetime) lowestFree(numbered []lifetime) (number int) {
	taken := map[int]bool{}
	for _, other := range numbered {
		if other.register.vector == l.register.vector && l.clashes(other) {
			taken[other.register.number] = true
		}
	}
	for taken[number] {
		number++
	}
	return number
}
