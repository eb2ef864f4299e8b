package main

import (
	"strings"
	"testing"

	. "github.com/mmcloughlin/avo/operand"
)

// allocated writes a kernel for NEON, and returns its code as text.
func allocated(kernel func()) (string, error) {
	n := new(neon)
	target, vecSize = n, narrow
	n.begin("sample", "func(p *byte, count int)")
	kernel()
	n.effect("RET")
	instructions, err := n.code.allocate()
	var text strings.Builder
	for _, i := range instructions {
		text.WriteString(strings.TrimSpace(i.String()) + "; ")
	}
	return text.String(), err
}

func TestAllocateKeepsOnlyTheCopiesThatAreNeeded(t *testing.T) {
	got, err := allocated(func() {
		p, count := pointer("p"), argument("count")
		argument("count") // unused
		top := LabelRef("top")
		left := clone(count) // count is read again in the loop
		place(top)
		target.storeWord(p, 8, clone(count))
		target.storeWord(p, 8, clone(U8(7))) // must not take count's register
		target.countDown(left, top)
	})
	const want = "MOVD p+0(FP), R0; MOVD count+8(FP), R1; MOVD R1, R2; top:; MOVD R1, 0(R0); " +
		"MOVD $0x07, R3; MOVD R3, 0(R0); SUB $0x01, R2, R2; CBNZ R2, top; RET; "
	if got != want || err != nil {
		t.Errorf("got %s%v\nwant %s", got, err, want)
	}
}

func TestAllocateRefuses(t *testing.T) {
	hold := func(count int) func() {
		return func() {
			p := pointer("p")
			held := make([]vec, count)
			for i := range held {
				held[i] = load(p)
			}
			for _, v := range held {
				set(p, v)
			}
		}
	}
	if _, err := allocated(hold(16)); err != nil {
		t.Errorf("16 vectors: %v", err)
	}
	for want, kernel := range map[string]func(){
		"too few registers":         hold(17),
		"read before it is written": func() { set(pointer("p"), newVec()) },
	} {
		if _, err := allocated(kernel); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q in it", err, want)
		}
	}
}
