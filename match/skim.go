package match

import (
	"bytes"
	"encoding/binary"
)

// Skimming. A line is a header and a few phrases such as " cars: 9", and a real
// list has only about a hundred different phrases. A phrasebook holds each with
// its verdict, under a perfect hash of its last eight bytes. One comparison
// then validates a phrase's name, spacing and number, and judges it too; and
// since the commas say where phrases end, none waits for the one before.

const (
	skimWindow = 64 // bytes read from the start of a line; longer lines are not skimmed
	phraseSize = 16
	phraseBits = 10

	maxPhraseValue = 10
	maxPhraseNames = 32

	ruledOutOfPart1, ruledOutOfPart2 = 1 << 62, 1 << 63
)

// cmd/asmgen reads the layout of phrase and phrasebook.
type phrase struct {
	text    [phraseSize]byte // aligned to the right
	length  uint32           // with the punctuation before it; 0 in an empty slot
	ignored uint32           // a bit for each byte of text that is padding, and all bits above
	facts   uint64           // a bit for the attribute, and the parts that it rules an aunt out of
}

type phrasebook struct {
	slots      [1 << phraseBits]phrase
	multiplier uint64
}

func (b *phrasebook) slot(ending []byte) *phrase {
	return &b.slots[binary.LittleEndian.Uint64(ending[len(ending)-8:])*b.multiplier>>(64-phraseBits)]
}

// newPhrasebook tries multipliers until one gives every phrase a slot. If none
// does, a line with a phrase that was left out merely goes the slow way.
func newPhrasebook(t *Tape) *phrasebook {
	phrases := tapePhrases(t)
	b := new(phrasebook)
	var best uint64
	for try, fewest := uint64(1), len(phrases)+1; try <= 256 && fewest > 0; try++ {
		b.multiplier = 0xD6E8FEB86659FD93 * (2*try*try*try + 1)
		if collisions := b.fill(phrases); collisions < fewest {
			best, fewest = b.multiplier, collisions
		}
		for _, p := range phrases {
			*b.slot(p.text[:]) = phrase{}
		}
	}
	b.multiplier = best
	b.fill(phrases)
	return b
}

func (b *phrasebook) fill(phrases []phrase) (collisions int) {
	for _, p := range phrases {
		if slot := b.slot(p.text[:]); slot.length == 0 {
			*slot = p
		} else {
			collisions++
		}
	}
	return collisions
}

func tapePhrases(t *Tape) (phrases []phrase) {
	names := t.names()
	for i, name := range names[:min(len(names), maxPhraseNames)] {
		for value := range int64(maxPhraseValue + 1) {
			text := attribute{[]byte(name), value}.appendTo(nil)
			if len(text) < 8 || len(text) > phraseSize {
				continue
			}
			padding := phraseSize - len(text)
			p := phrase{length: uint32(len(text) + 1), ignored: 0xFFFF0000 | (1<<padding - 1), facts: 1 << i}
			copy(p.text[padding:], text)
			part1, part2 := t.clues[name].allows(value)
			if !part1 {
				p.facts |= ruledOutOfPart1
			}
			if !part2 {
				p.facts |= ruledOutOfPart2
			}
			phrases = append(phrases, p)
		}
	}
	return phrases
}

// skim passes over lines that are valid, in the standard spelling and ruled out
// of both parts. It stops at the first other line, or the first that starts after last.
// It needs phraseSize bytes before start and skimWindow bytes from last on.
var skim = skimPortable

func skimPortable(data []byte, start, last int, book *phrasebook) (next, lines int) {
	for next = start; next <= last; lines++ {
		length := bytes.IndexByte(data[next:next+skimWindow], '\n')
		if length < 0 || !ruledOut(data[:next+length], next, book) {
			break
		}
		next += length + 1
	}
	return next, lines
}

// ruledOut judges the line that runs from start to the end of data.
func ruledOut(data []byte, start int, book *phrasebook) bool {
	number, ok := bytes.CutPrefix(data[start:], []byte("Sue "))
	digits := 0
	for digits < len(number) && isDigit(number[digits]) {
		digits++
	}
	if !ok || digits == 0 || digits > maxDigits || digits == len(number) || number[0] == '0' || number[digits] != ':' {
		return false
	}
	// Backwards, a phrase's length says where the one before it ends.
	colon := start + len("Sue ") + digits
	var facts uint64
	for end := len(data); end > colon; {
		p := book.slot(data[:end])
		before := end - int(p.length)
		if p.length == 0 || before < colon || before > colon && data[before] != ',' ||
			string(data[before+1:end]) != string(p.text[phraseSize+1-p.length:]) || uint32(facts&p.facts) != 0 {
			return false
		}
		facts, end = facts|p.facts, before
	}
	return facts&ruledOutOfPart1 != 0 && facts&ruledOutOfPart2 != 0
}
