package main

import . "github.com/mmcloughlin/avo/operand"

var (
	phraseBits      = match.integer("phraseBits")
	phraseSize      = match.integer("phraseSize")
	phraseSizeLog2  = match.sizeLog2("phrase")
	phraseFirst     = match.offset("phrase.first")
	phraseLast      = match.offset("phrase.last")
	phraseFirstMask = match.offset("phrase.firstMask")
	phraseFacts     = match.offset("phrase.facts")
	headerSizeLog2  = match.sizeLog2("header")
	headerLow       = match.offset("header.low")
	headerSpan      = match.offset("header.span")
	minHeader       = match.integer("minHeader")
	maxHeader       = match.integer("maxHeader")
	bookSlots       = match.offset("phrasebook.slots")
	bookHeaders     = match.offset("phrasebook.headers")
	bookMultiplier  = match.offset("phrasebook.multiplier")
)

func matchConstant(name string) word { return clone(U64(match.word(name))) }

func skimKernel() {
	target.begin("skimLines", "func(text *byte, start, last int, book *byte) (next, lines int)")
	base := argument("text")
	line, last, book := Mem{Base: argument("start")}, argument("last"), argument("book")
	addTo(line.Base, base)
	addTo(last, base)
	lines := clone(U32(0))
	noFacts, verdictMask, ruledOut := matchConstant("noFacts"), matchConstant("verdictMask"), matchConstant("ruledOut")
	multiplier := clone(Mem{Base: book, Disp: bookMultiplier})
	isSeparator := target.eitherByte(',', '\n')

	top, stop := newLabel("line"), newLabel("stop")
	jumpIf(line.Base, higher, last, stop)
	place(top)
	comment("ends marks the end of each phrase.")
	ends := target.byteMask(isSeparator(load(line)), isSeparator(load(line.Offset(vecSize))))
	facts := clone(noFacts)

	phrase := newLabel("phrase")
	place(phrase)
	comment("Hash the last eight bytes of the phrase to find its slot.")
	end := target.takeLowestBit(ends, stop)
	tail := clone(line.Idx(end, 1).Offset(-8))
	slot := clone(tail)
	multiplyBy(slot, multiplier)
	shiftRight(slot, U8(64-phraseBits))
	shiftLeft(slot, U8(phraseSizeLog2))
	entry := Mem{Base: book, Index: slot, Scale: 1, Disp: bookSlots}

	comment("It must be the book's, letter for letter.")
	jumpIf(tail, notEqual, entry.Offset(phraseLast), stop)
	head := clone(line.Idx(end, 1).Offset(-phraseSize))
	andWith(head, entry.Offset(phraseFirstMask))
	jumpIf(head, notEqual, entry.Offset(phraseFirst), stop)
	addTo(facts, entry.Offset(phraseFacts))
	target.compareByte(line.Idx(end, 1), ',')
	target.jump(equal, phrase)

	comment("What the phrases leave of the line must be a header. They cannot overlap it, so they then leave no gaps.")
	length := target.address(Mem{Base: end, Disp: 1 - minHeader})
	subtractFrom(length, facts)
	andWith(length, U32(match.integer("lengthMask")))
	jumpIf(length, higher, U8(maxHeader-minHeader), stop)
	shiftLeft(length, U8(headerSizeLog2))
	header := Mem{Base: book, Index: length, Scale: 1, Disp: bookHeaders}
	target.testRange(line, header.Offset(headerLow), header.Offset(headerSpan))
	target.jump(notEqual, stop)

	comment("Pass over the line only if it is ruled out of both parts, and no attribute comes twice.")
	andWith(facts, verdictMask)
	jumpIf(facts, notEqual, ruledOut, stop)
	copyTo(line.Base, target.address(line.Idx(end, 1).Offset(1)))
	addTo(lines, U8(1))
	jumpIf(line.Base, lowerOrSame, last, top)

	place(stop)
	subtractFrom(line.Base, argument("text"))
	target.returnWord("next", line.Base)
	target.returnWord("lines", lines)
	target.finish()
}
