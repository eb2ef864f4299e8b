package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// The layout of match.phrasebook and match.phrase.
const (
	phraseBits       = 10
	phraseSizeLog2   = 5
	phraseLength     = 16
	phraseIgnored    = 20
	phraseFacts      = 24
	bookMultiplier   = 1 << (phraseBits + phraseSizeLog2)
	ruledOutBothBits = 62
	maxNumberDigits  = 18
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
	end, slot := GP64(), GP64()
	TZCNTQ(ends, end)
	MOVQ(line.Idx(end, 1).Offset(-8), slot)
	IMULQ(Mem{Base: book, Disp: bookMultiplier}, slot)
	SHRQ(U8(64-phraseBits), slot)
	SHLL(U8(phraseSizeLog2), slot.As32())
	entry := Mem{Base: book, Index: slot, Scale: 1}

	Comment("The phrase must start after the previous one and be the book's, letter for letter.")
	ADDL(entry.Offset(phraseLength), previous.As32())
	CMPL(previous.As32(), end.As32())
	JNE(stop)
	written, same := XMM(), GP32()
	VMOVDQU(line.Idx(end, 1).Offset(-16), written)
	VPCMPEQB(entry, written, written)
	VPMOVMSKB(written, same)
	ORL(entry.Offset(phraseIgnored), same)
	INCL(same)
	JNZ(stop)
	fact := GP64()
	MOVQ(entry.Offset(phraseFacts), fact)
	TESTL(fact.As32(), facts.As32())
	JNZ(stop)
	ORQ(fact, facts)
	BLSRQ(ends, ends)
	JNZ(phrase)

	SHRQ(U8(ruledOutBothBits), facts)
	CMPL(facts.As32(), U8(3))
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
