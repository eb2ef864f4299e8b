//go:build (amd64 || arm64) && !purego

package match

import "golang.org/x/sys/cpu"

func init() {
	if cpu.X86.HasAVX2 && cpu.X86.HasBMI1 || cpu.ARM64.HasASIMD {
		skim = skimSIMD
	}
}

func skimSIMD(data []byte, start, last int, book *phrasebook) (next, lines int) {
	_ = data[start-phraseSize : last+skimWindow : len(data)] // all that the assembly may read
	return skimLines(&data[0], start, last, book)
}

//go:noescape
func skimLines(text *byte, start, last int, book *phrasebook) (next, lines int)
