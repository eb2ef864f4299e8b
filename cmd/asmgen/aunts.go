package main

import (
	"math/bits"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

var (
	phraseBits      = match.integer("phraseBits")
	phraseSize      = match.integer("phraseSize")
	phraseSizeLog2  = match.sizeLog2("phrase")
	phraseText      = match.offset("phrase.text")
	phraseLength    = match.offset("phrase.length")
	phraseIgnored   = match.offset("phrase.ignored")
	phraseFacts     = match.offset("phrase.facts")
	bookSlots       = match.offset("phrasebook.slots")
	bookMultiplier  = match.offset("phrasebook.multiplier")
	ruledOutOfBoth  = match.word("ruledOutOfPart1") | match.word("ruledOutOfPart2")
	maxNumberDigits = match.integer("maxDigits")
)

func skimKernel() {
	TEXT("skimLines", NOSPLIT, "func(text *byte, start, last int, book *byte) (next, lines int)")
	base := argument("text")
	line, last, book := Mem{Base: argument("start")}, argument("last"), argument("book")
	ADDQ(base, line.Base)
	ADDQ(base, last)
	lines := GP64()
	XORL(lines.As32(), lines.As32())
	newline, comma := load(bytesOf('\n')), load(bytesOf(','))
	zeroDigit, nine := load(bytesOf('0')), load(bytesOf(9))

	top, stop := newLabel("line"), newLabel("stop")
	place(top)
	CMPQ(line.Base, last)
	JHI(stop)

	Comment("Find the end of the line.")
	low, high := load(line), load(line.Offset(vecSize))
	newlines := byteMask64(equal8(low, newline), equal8(high, newline))
	length := GP64()
	TZCNTQ(newlines, length)
	JCS(stop)

	Comment("ends marks the end of each phrase: the commas before the newline, and the newline.")
	ends, inLine := byteMask64(equal8(low, comma), equal8(high, comma)), GP64()
	BLSMSKQ(newlines, inLine)
	ORQ(newlines, ends)
	ANDQ(inLine, ends)

	Comment("\"Sue \", a number without a leading zero, and a colon.")
	CMPL(line, U32(0x20657553))
	JNE(stop)
	first := GP64()
	MOVBLZX(line.Offset(4), first.As32())
	SUBL(U8('1'), first.As32())
	CMPL(first.As32(), U8(8))
	JHI(stop)
	values := sub8(low, zeroDigit)
	others, previous := byteMask(equal8(minUnsigned8(values, nine), values)), GP64()
	NOTL(others.As32())
	ANDL(I8(-16), others.As32())
	TZCNTL(others.As32(), previous.As32())
	CMPL(previous.As32(), U8(4+maxNumberDigits))
	JHI(stop)
	CMPB(line.Idx(previous, 1), U8(':'))
	JNE(stop)

	facts := GP64()
	XORL(facts.As32(), facts.As32())
	phrase := newLabel("phrase")
	place(phrase)

	Comment("Hash the last eight bytes of the phrase to find its slot.")
	end, slot := GP64(), GP64()
	TZCNTQ(ends, end)
	MOVQ(line.Idx(end, 1).Offset(-8), slot)
	IMULQ(Mem{Base: book, Disp: bookMultiplier}, slot)
	SHRQ(U8(64-phraseBits), slot)
	SHLL(U8(phraseSizeLog2), slot.As32())
	entry := Mem{Base: book, Index: slot, Scale: 1, Disp: bookSlots}

	Comment("The phrase must start after the previous one and be the book's, letter for letter.")
	ADDL(entry.Offset(phraseLength), previous.As32())
	CMPL(previous.As32(), end.As32())
	JNE(stop)
	written, same := XMM(), GP32()
	VMOVDQU(line.Idx(end, 1).Offset(-phraseSize), written)
	VPCMPEQB(entry.Offset(phraseText), written, written)
	VPMOVMSKB(written, same)
	ORL(entry.Offset(phraseIgnored), same)
	INCL(same)
	JNZ(stop)

	Comment("No attribute may come twice.")
	fact := GP64()
	MOVQ(entry.Offset(phraseFacts), fact)
	TESTL(fact.As32(), facts.As32())
	JNZ(stop)
	ORQ(fact, facts)
	BLSRQ(ends, ends)
	JNZ(phrase)

	Comment("Pass over the line only if it is ruled out of both parts.")
	// The verdicts are the highest bits, so a shift leaves only them.
	verdictShift := bits.TrailingZeros64(ruledOutOfBoth)
	SHRQ(U8(verdictShift), facts)
	CMPL(facts.As32(), U8(ruledOutOfBoth>>verdictShift))
	JNE(stop)
	LEAQ(line.Idx(length, 1).Offset(1), line.Base)
	INCQ(lines)
	JMP(top)

	place(stop)
	SUBQ(argument("text"), line.Base)
	Store(line.Base, Return("next"))
	Store(lines, Return("lines"))
	finish()
}
