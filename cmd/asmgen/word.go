package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// The helpers here are for what surrounds the vectors: arguments, addresses and loops.

func newWord() word { return build.GP64() }

func (op wordOperation) apply(w word, with Op) { target.update(op, w, with) }

var (
	copyTo, addTo, subtractFrom = wordCopy.apply, wordAdd.apply, wordSubtract.apply
	andWith, orWith, xorWith    = wordAnd.apply, wordOr.apply, wordXor.apply
	multiplyBy                  = wordMultiply.apply
	shiftLeft, shiftRight       = wordShiftLeft.apply, wordShiftRight.apply
)

// clone copies a register, a word in memory or a constant to a fresh register.
func clone(from Op) word {
	w := newWord()
	copyTo(w, from)
	return w
}

func negative(w word) word {
	result := clone(U32(0))
	subtractFrom(result, w)
	return result
}

func argument(name string) word { return target.argument(name) }

func pointer(name string) Mem { return Mem{Base: argument(name)} }

func comment(format string, args ...any) { target.comment(fmt.Sprintf(format, args...)) }

var labels int

func newLabel(name string) LabelRef {
	labels++
	return LabelRef(fmt.Sprintf("%s%d", name, labels))
}

func place(l LabelRef) { target.place(l) }

func jumpIf(a Op, c condition, b Op, to LabelRef) {
	target.compare(a, b)
	target.jump(c, to)
}

// repeat runs body count times, at least once. It uses up count.
func repeat(count word, body func()) {
	top := newLabel("loop")
	place(top)
	body()
	target.countDown(count, top)
}

// countUp runs body and raises i, while i is below limit.
func countUp(i, limit word, body func()) {
	top, end := newLabel("loop"), newLabel("end")
	place(top)
	jumpIf(i, greaterOrEqual, limit, end)
	body()
	addTo(i, U8(1))
	target.jump(always, top)
	place(end)
}
