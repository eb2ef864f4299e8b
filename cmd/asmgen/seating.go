package main

import . "github.com/mmcloughlin/avo/operand"

func seatingKernels() {
	output.addKernel(scanKernel, wide)
	output.addKernel(measureGapsKernel, avx2Only)
	for _, kernel := range []func(){splitKernel, peelAdjacentKernel, peelSightKernel, surveyTileKernel, stepTileKernel} {
		output.addKernel(kernel, narrow)
	}
}

// scanKernel reads 64 bytes for every word, so the caller keeps the last rows from it.
func scanKernel() {
	target.begin("scanRows", "func(out *uint64, text *byte, width, rows, mark, other int, lastMask uint64) (ok bool)")
	out, line, width, lastMask := pointer("out"), argument("text"), argument("width"), argument("lastMask")
	mark, other, floor := spread(8, "mark"), spread(8, "other"), load(bytesOf('.'))
	strays := clone(U32(0))

	repeat(argument("rows"), func() {
		at, left := Mem{Base: clone(line)}, clone(width)
		scanWord := func(last bool) {
			bits, unknown := target.findBytes(at, mark, other, floor)
			xorWith(unknown, I8(-1))
			if last {
				andWith(bits, lastMask)
				andWith(unknown, lastMask)
			}
			orWith(strays, unknown)
			target.storeWord(out, 8, bits)
			addTo(out.Base, U8(8))
		}
		next, last := newLabel("word"), newLabel("last")
		place(next)

		comment("Turn 64 characters into a word of marks, and note any strays.")
		jumpIf(left, lessOrEqual, U8(64), last)
		scanWord(false)
		addTo(at.Base, U8(64))
		subtractFrom(left, U8(64))
		target.jump(always, next)
		place(last)

		comment("The row's last word: ignore what lies beyond the width.")
		scanWord(true)

		comment("The row must end in a newline.")
		addTo(line, width)
		end := target.loadWord(Mem{Base: line}, 1)
		xorWith(end, U8('\n'))
		orWith(strays, end)
		addTo(line, U8(1))
	})
	target.compare(strays, U8(0))
	target.returnIf("ok", equal)
	target.finish()
}
