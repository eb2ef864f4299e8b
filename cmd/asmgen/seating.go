package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

func seatingKernels() {
	scanKernel()
	splitKernel()
	measureGapsKernel()
	peelAdjacentKernel()
	peelSightKernel()
	surveyTileKernel()
	stepTileKernel()
}

// scanKernel reads 64 bytes for every word, so the caller keeps the last rows from it.
func scanKernel() {
	TEXT("scanRows", NOSPLIT, "func(out *uint64, text *byte, width, rows, mark, other int, lastMask uint64) (ok bool)")
	out, line, width, lastMask := pointer("out"), argument("text"), argument("width"), argument("lastMask")
	mark, other, floor := spread(VPBROADCASTB, "mark"), spread(VPBROADCASTB, "other"), load(bytesOf('.'))
	strays := GP64()
	XORL(strays.As32(), strays.As32())

	repeat(argument("rows"), func() {
		at, left := Mem{Base: clone(line)}, clone(width)
		word := func(last bool) {
			var marked, known [2]vec
			for i := range 2 {
				chars := load(at.Offset(i * vecSize))
				marked[i] = equal8(chars, mark)
				known[i] = or(marked[i], or(equal8(chars, other), equal8(chars, floor)))
			}
			bits, unknown := byteMask64(marked[0], marked[1]), byteMask64(known[0], known[1])
			NOTQ(unknown)
			if last {
				ANDQ(lastMask, bits)
				ANDQ(lastMask, unknown)
			}
			ORQ(unknown, strays)
			MOVQ(bits, out)
			ADDQ(U8(8), out.Base)
		}
		next, last := newLabel("word"), newLabel("last")
		place(next)

		Comment("Turn 64 characters into a word of marks, and note any strays.")
		CMPQ(left, U8(64))
		JLE(last)
		word(false)
		ADDQ(U8(64), at.Base)
		SUBQ(U8(64), left)
		JMP(next)
		place(last)

		Comment("The row's last word: ignore what lies beyond the width.")
		word(true)

		Comment("The row must end in a newline.")
		end := GP64()
		MOVBQZX(Mem{Base: line, Index: width, Scale: 1}, end)
		XORQ(U8('\n'), end)
		ORQ(end, strays)
		LEAQ(Mem{Base: line, Index: width, Scale: 1, Disp: 1}, line)
	})
	ok := GP8()
	TESTQ(strays, strays)
	SETEQ(ok)
	Store(ok, Return("ok"))
	finish()
}
