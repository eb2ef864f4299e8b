package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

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

func matchConstant(name string) reg.GPVirtual { return clone(U64(match.word(name))) }

func skimKernel() {
	TEXT("skimLines", NOSPLIT, "func(text *byte, start, last int, book *byte) (next, lines int)")
	base := argument("text")
	line, last, book := Mem{Base: argument("start")}, argument("last"), argument("book")
	ADDQ(base, line.Base)
	ADDQ(base, last)
	lines := GP64()
	XORL(lines.As32(), lines.As32())
	noFacts, verdictMask, ruledOut := matchConstant("noFacts"), matchConstant("verdictMask"), matchConstant("ruledOut")
	multiplier := clone(Mem{Base: book, Disp: bookMultiplier})
	// Looked up by its low four bits, only a line end or a comma finds itself.
	separators := load(constant(0xFFFFFFFFFFFFFFFF, 0xFFFFFF2CFF0AFFFF))
	isSeparator := func(text vec) vec { return equal8(compute(VPSHUFB, text, separators), text) }

	top, stop := newLabel("line"), newLabel("stop")
	CMPQ(line.Base, last)
	JHI(stop)
	place(top)
	Comment("ends marks the end of each phrase.")
	ends := byteMask64(isSeparator(load(line)), isSeparator(load(line.Offset(vecSize))))
	facts := clone(noFacts)

	phrase := newLabel("phrase")
	place(phrase)
	Comment("Hash the last eight bytes of the phrase to find its slot.")
	end, word := GP64(), GP64()
	TZCNTQ(ends, end)
	JCS(stop)
	BLSRQ(ends, ends)
	MOVQ(line.Idx(end, 1).Offset(-8), word)
	slot := clone(word)
	IMULQ(multiplier, slot)
	SHRQ(U8(64-phraseBits), slot)
	SHLL(U8(phraseSizeLog2), slot.As32())
	entry := Mem{Base: book, Index: slot, Scale: 1, Disp: bookSlots}

	Comment("It must be the book's, letter for letter.")
	CMPQ(word, entry.Offset(phraseLast))
	JNE(stop)
	MOVQ(line.Idx(end, 1).Offset(-phraseSize), word)
	ANDQ(entry.Offset(phraseFirstMask), word)
	CMPQ(word, entry.Offset(phraseFirst))
	JNE(stop)
	ADDQ(entry.Offset(phraseFacts), facts)
	CMPB(line.Idx(end, 1), U8(','))
	JEQ(phrase)

	Comment("What the phrases leave of the line must be a header. They cannot overlap it, so they then leave no gaps.")
	length, phrases := GP64(), GP64()
	MOVBLZX(facts.As8(), phrases.As32())
	LEAL(Mem{Base: end, Disp: 1 - minHeader}, length.As32())
	SUBL(phrases.As32(), length.As32())
	CMPL(length.As32(), U8(maxHeader-minHeader))
	JHI(stop)
	SHLL(U8(headerSizeLog2), length.As32())
	header, excess := Mem{Base: book, Index: length, Scale: 1, Disp: bookHeaders}, XMM()
	VMOVDQU(line, excess)
	VPSUBB(header.Offset(headerLow), excess, excess)
	VPSUBUSB(header.Offset(headerSpan), excess, excess)
	VPTEST(excess, excess)
	JNZ(stop)

	Comment("Pass over the line only if it is ruled out of both parts, and no attribute comes twice.")
	ANDQ(verdictMask, facts)
	CMPQ(facts, ruledOut)
	JNE(stop)
	LEAQ(line.Idx(end, 1).Offset(1), line.Base)
	INCQ(lines)
	CMPQ(line.Base, last)
	JLS(top)

	place(stop)
	SUBQ(argument("text"), line.Base)
	Store(line.Base, Return("next"))
	Store(lines, Return("lines"))
	finish()
}
