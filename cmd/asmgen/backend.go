package main

import (
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Every back end takes avo's operands: virtual registers, addresses, constants and labels.
type (
	// A vec is vecSize bytes, in as many registers as that takes.
	vec = reg.VecVirtual
	// A word is a general register of 64 bits.
	word = reg.Register
)

// The sizes of a vec. Only AVX-512 has wide ones, and only for the kernels that gain by them.
const (
	narrow = 32
	wide   = 64
	// avx2Only stands for a size where a kernel has no body for AVX-512.
	avx2Only = 0
)

// An architecture collects kernels in a file.
type architecture interface {
	addKernel(kernel func(), avx512Size int)
	// write saves all functions in the file that the flag -out names.
	write()
}

// A backEnd turns kernels into one processor's instructions. Kernels reach it
// mostly through the helpers in vector.go and word.go.
type backEnd interface {
	functions
	branches
	words
	vectors
	logic
	searches
}

// What is being written: the file, and the back end and the size of vec for the present body.
var (
	output  architecture
	target  backEnd
	vecSize int
)

func writeBody(kernel func(), with backEnd, size int) {
	target, vecSize = with, size
	kernel()
}

type functions interface {
	begin(name, signature string)
	comment(text string)
	// argument loads an argument of one word.
	argument(name string) word
	sliceArgument(name string) (base, length word)
	// local reserves bytes on the stack.
	local(size int) Mem
	returnWord(name string, w word)
	returnIf(name string, c condition)
	finish()
}

// A condition is about the last comparison or test.
type condition int

const (
	always condition = iota
	equal
	notEqual
	less
	lessOrEqual
	greaterOrEqual
	higher // unsigned
	lowerOrSame
)

type branches interface {
	compare(a, b Op)
	compareByte(a Mem, b byte)
	// test compares all of v with zero.
	test(v vec)
	place(l LabelRef)
	jump(c condition, to LabelRef)
	// countDown lowers count, and jumps unless that leaves zero.
	countDown(count word, to LabelRef)
	moveIf(c condition, from, to word)
}

type wordOperation int

const (
	wordCopy wordOperation = iota
	wordAdd
	wordSubtract
	wordMultiply
	wordAnd
	wordOr
	wordXor
	wordShiftLeft
	wordShiftRight
)

type words interface {
	// update combines w with a register, a constant or a word in memory.
	update(op wordOperation, w word, with Op)
	address(m Mem) word
	// loadWord widens a number of size bytes with zeros.
	loadWord(from Mem, size int) word
	storeWord(to Mem, size int, w word)
}

// A vectorOperation works on lanes of as many bits as its name says.
type vectorOperation int

const (
	opAnd vectorOperation = iota
	opOr
	opXor
	opNotAnd // ^a & b
	opAdd8
	opAdd32
	opAdd64
	opMul32
	opEqual8
	opEqual16
	opEqual32
	opEqual64
	// These take lanes for signed.
	opSub8
	opSub16
	opSub32
	opAdd16
	opAddClamped16
	opSubClamped16
	opMin8
	opMin16
	opMin32
	opMax8
	opMax16
	opMax32
	opGreater8
	// These take them for unsigned.
	opAverage8 // rounded up
	// A shift is by a constant or a shiftCount.
	opShl16
	opShl32
	opShl64
	opShr16
	opShr32
	opShr64
	// These shift the sign in, by a constant.
	opSar16
	opSar32
)

type vectors interface {
	// capacity is how many vecs the registers hold.
	capacity() int
	constant(lanes [4]uint64) Op
	// move loads, stores or copies a vector.
	move(from, to Op)
	// combine sets result, which may be one of the operands.
	combine(result vec, op vectorOperation, a vec, b Op)
	// broadcast fills every lane from a word or from memory.
	broadcast(laneBits int, from Op) vec
	shiftCount(laneBits int, from Op) Op
	swapHalves(v Op) vec
	// swapLanes exchanges the two 64-bit lanes of each half.
	swapLanes(v vec) vec
	// withLane is v with one 64-bit lane taken from other.
	withLane(v vec, lane int, other vec) vec
	withWord(v vec, lane int, from Mem) vec
	lowestLane(v vec) word
	// slideLanes gives each 32-bit lane the value of the one that is step, 1 or -1, further on, in a ring.
	slideLanes(v vec, step int) vec
	// storeMiddleLanes leaves out the first and the last of eight.
	storeMiddleLanes(to Mem, v vec)
}

// logic is the algebra for which some processors have three-input instructions or double shifts.
type logic interface {
	// fullAdd adds three bit planes.
	fullAdd(a vec, b, c Op) (ones, twos vec)
	exactlyOne(a, b, c vec, d Op) vec
	// conway is the next generation of the cells under B3/S23.
	conway(above, here, below rowSums, cells Op) vec
	// merge is inside&mask | outside. No bit of outside may lie in the mask.
	merge(mask, inside, outside vec) vec
	// whereEqual is v in the lanes in which a and b are equal, and 0 elsewhere.
	whereEqual(laneBits int, a, b, v vec) vec
	// cover sets v to v&^mask | inside. All bits of inside must lie in the mask.
	cover(v, mask, inside vec)
	// neighbours moves 64-bit rows by one column each way, and fills up from the rows to the west and east.
	neighbours(west, cells, east vec) (left, right vec)
	// shiftInto16 shifts 16-bit lanes by less than 16, and fills up from beside. rest and by add up to 16.
	shiftInto16(op vectorOperation, v vec, beside, by, rest Op) vec
	// newColumns is shown a kernel's first row. It may start the kernel again in another body, so nothing may be stored before it.
	newColumns(first cursor) columns
	// splitColumns takes a folded row whose words have their even bits in the low half
	// and their odd bits in the high half, and returns it in the order of the back end's columns.
	splitColumns(v vec) vec
}

// columns moves seating's folded rows sideways. Such a row is a word of even columns
// and a word of odd ones, from the top of the grid and from the bottom. The order
// of the four is the back end's choice, since Go only counts and compares them.
type columns interface {
	// arrange puts a row that Go wrote in that order.
	arrange(v vec) vec
	// swapSides exchanges the top of the grid with the bottom.
	swapSides(v Op) vec
	// both moves v by one column to the right, and by one to the left.
	both(v vec) (right, left vec)
	// diverge sets the results to a and b moved by one column, in opposite directions. Which of the
	// two gets a cell may differ from column to column, but a cell that is moved again keeps its direction.
	diverge(results [2]vec, a, b vec)
	// sides is diverge for one vector.
	sides(v vec) (a, b vec)
}

// searches find and count. A method that returns a function loads constants, so call it before a loop.
type searches interface {
	// byteMask gathers a bit from each byte of one comparison's result, or of two, low first.
	byteMask(results ...vec) word
	// findBytes marks which of 64 bytes equal the first vector's, and which equal any of the three.
	findBytes(text Mem, first, second, third vec) (firsts, all word)
	// laneMask is byteMask for 64-bit lanes.
	laneMask(result vec) word
	// takeLowestBit clears a mask's lowest bit and returns its place, or jumps if there is none.
	takeLowestBit(mask word, ifNone LabelRef) word
	// eitherByte makes a comparison of every byte with two ASCII characters.
	eitherByte(a, b byte) func(text vec) vec
	// testRange compares as equal if none of 16 bytes exceeds its low by more than its span.
	testRange(text, low, span Mem)
	// bitCounter makes a count of the bits in every byte.
	bitCounter() func(v vec) vec
	sumBytes(v vec) word
	// distance sums the differences between bytes, in each 64-bit lane.
	distance(a, b vec) vec
}
