package main

import (
	"fmt"
	"strings"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/reg"
)

// amd64 is the part of a back end that is not about vectors. It leaves the work to avo.
type amd64 struct {
	constants            map[repeatedLanes]Mem
	avx2Body, avx512Body LabelRef // if the function has both
}

type repeatedLanes struct {
	lanes [4]uint64
	size  int
}

// useAVX512 is the variable AVX512 of sim/internal/simd.
var useAVX512 = NewDataAddr(Symbol{Name: strings.NewReplacer(".", "·", "/", "∕").Replace(simd.pkg.PkgPath + ".AVX512")}, 0)

// addKernel writes one function with a body for AVX2, and unless avx512Size is avx2Only another for AVX-512.
func (x amd64) addKernel(kernel func(), avx512Size int) {
	if avx512Size != avx2Only {
		x.avx2Body, x.avx512Body = newLabel("avx2_"), newLabel("avx512_")
	}
	writeBody(kernel, avx2{amd64: x}, narrow)
	if avx512Size != avx2Only {
		writeBody(kernel, avx512{avx2{amd64: x}}, avx512Size)
	}
}

func (x amd64) begin(name, signature string) {
	TEXT(name, 0, signature)
	if x.avx512Body != "" {
		x.compareByte(useAVX512, 0)
		x.jump(notEqual, x.avx512Body)
		x.place(x.avx2Body)
	}
}

// data repeats the lanes to fill size bytes.
func (x amd64) data(lanes [4]uint64, size int) Mem {
	key := repeatedLanes{lanes, size}
	if _, ok := x.constants[key]; !ok {
		x.constants[key] = GLOBL(fmt.Sprintf("constant%d", len(x.constants)), RODATA|NOPTR)
		for i := range size / 8 {
			DATA(8*i, U64(lanes[i%len(lanes)]))
		}
	}
	return x.constants[key]
}

func (amd64) comment(text string) { Comment(text) }

func (amd64) argument(name string) word { return Load(Param(name), GP64()) }

func (amd64) sliceArgument(name string) (base, length word) {
	return Load(Param(name).Base(), GP64()), Load(Param(name).Len(), GP64())
}

func (amd64) local(size int) Mem { return AllocLocal(size) }

// lowBytes is the part of a register that has the given size.
func lowBytes(w word, size int) reg.Register {
	r := w.(reg.GP)
	return map[int]reg.Register{1: r.As8(), 2: r.As16(), 4: r.As32(), 8: w}[size]
}

func (amd64) returnWord(name string, w word) {
	_, size := locate(Return(name))
	Store(lowBytes(w, size), Return(name))
}

func (amd64) returnIf(name string, c condition) {
	flag := GP8()
	map[condition]func(Op){equal: SETEQ, notEqual: SETNE}[c](flag)
	Store(flag, Return(name))
}

func (amd64) finish() {
	VZEROUPPER()
	RET()
}

func (amd64) write() {
	ConstraintExpr(buildConstraint)
	pass.Compile = pass.Concat(pass.FunctionPass(fuseLogic), pass.FunctionPass(coalesce), pass.Compile)
	Generate()
}

func (amd64) compare(a, b Op) {
	if b == U8(0) && IsRegister(a) {
		TESTQ(a, a)
	} else {
		CMPQ(a, b)
	}
}

func (amd64) compareByte(a Mem, b byte) { CMPB(a, U8(b)) }

func (amd64) place(l LabelRef) { Label(string(l)) }

func (amd64) jump(c condition, to LabelRef) {
	map[condition]func(Op){
		always: JMP, equal: JEQ, notEqual: JNE, less: JLT, lessOrEqual: JLE, greaterOrEqual: JGE, higher: JHI, lowerOrSame: JLS,
	}[c](to)
}

func (amd64) countDown(count word, to LabelRef) {
	DECQ(count)
	JNZ(to)
}

func (amd64) moveIf(c condition, from, to word) {
	map[condition]func(from, to Op){equal: CMOVQEQ, notEqual: CMOVQNE, less: CMOVQLT}[c](from, to)
}

func (amd64) update(op wordOperation, w word, with Op) {
	_, isConstant := with.(Constant)
	switch {
	case op == wordMultiply && isConstant:
		IMUL3Q(with, w, w)
	case op == wordMultiply:
		IMULQ(with, w)
	default:
		map[wordOperation]func(with, w Op){
			wordCopy: MOVQ, wordAdd: ADDQ, wordSubtract: SUBQ, wordAnd: ANDQ, wordOr: ORQ, wordXor: XORQ,
			wordShiftLeft:  func(with, w Op) { SHLQ(with, w) },
			wordShiftRight: func(with, w Op) { SHRQ(with, w) },
		}[op](with, w)
	}
}

func (amd64) address(m Mem) word {
	w := GP64()
	LEAQ(m, w)
	return w
}

func (amd64) loadWord(from Mem, size int) word {
	w := GP64()
	map[int]func(from, to Op){1: MOVBQZX, 2: MOVWQZX, 4: MOVLQZX}[size](from, w)
	return w
}

func (amd64) storeWord(to Mem, size int, w word) {
	map[int]func(from, to Op){2: MOVW, 4: MOVL, 8: MOVQ}[size](lowBytes(w, size), to)
}

func (amd64) takeLowestBit(mask word, ifNone LabelRef) word {
	place := GP64()
	TZCNTQ(mask, place)
	JCS(ifNone)
	BLSRQ(mask, mask)
	return place
}
