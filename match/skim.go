package match

import (
	"bytes"
	"encoding/binary"
	"strings"
)

// Skimming. A line is a header and a few phrases such as " cars: 9", and a real
// list has only about a hundred different phrases. A phrasebook holds each with
// its verdict, under a perfect hash of its last eight bytes. Two comparisons
// then validate a phrase's name, spacing and number, and one addition judges it.

const (
	skimWindow = 64 // bytes read from the start of a line; longer lines are not skimmed
	phraseSize = 16
	phraseBits = 10

	maxPhraseValue = 10
	maxPhraseNames = 16

	// A header is from "Sue 1:" to as much as one comparison takes.
	minHeader, maxHeader = 6, 16
)

// A line's facts are the sum of its phrases', of which it has at most seven. From the lowest bit, they count
// its bytes, how often each attribute comes, and how often it is ruled out of each part.
const (
	lengthMask                       = 0xFF
	firstAttribute, attributeBits    = 1 << 8, 3
	ruledOutOfPart1, ruledOutOfPart2 = 1 << 56, 1 << 60

	// Counting from 7, the fourth bit is set by any count but 0.
	noFacts     = 7*ruledOutOfPart1 + 7*ruledOutOfPart2
	ruledOut    = 8*ruledOutOfPart1 + 8*ruledOutOfPart2
	repeated    = 0o6666_6666_6666_6666 * firstAttribute
	verdictMask = ruledOut | repeated
)

// cmd/asmgen reads the layout of phrase, header and phrasebook.
type phrase struct {
	first, last uint64 // its text, aligned to the right
	firstMask   uint64 // what of first is not padding
	facts       uint64 // its length includes the punctuation before it; 0 in an empty slot
}

// A header is valid if no byte exceeds low by more than span.
type header struct{ low, span [maxHeader]byte }

type phrasebook struct {
	slots      [1 << phraseBits]phrase
	headers    [maxHeader - minHeader + 1]header // by length
	multiplier uint64
}

func (b *phrasebook) slot(last uint64) *phrase { return &b.slots[last*b.multiplier>>(64-phraseBits)] }

func newHeader(length int) (h header) {
	digits := length - len("Sue :")
	copy(h.low[:], "Sue 1"+strings.Repeat("0", digits-1)+":")
	copy(h.span[len("Sue "):], "\x08"+strings.Repeat("\x09", digits-1)+"\x00"+strings.Repeat("\xFF", maxHeader-length))
	return h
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
			*b.slot(p.last) = phrase{}
		}
	}
	b.multiplier = best
	b.fill(phrases)
	for i := range b.headers {
		b.headers[i] = newHeader(minHeader + i)
	}
	return b
}

func (b *phrasebook) fill(phrases []phrase) (collisions int) {
	for _, p := range phrases {
		if slot := b.slot(p.last); slot.facts == 0 {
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
			padded := append(make([]byte, padding), text...)
			p := phrase{
				first: binary.LittleEndian.Uint64(padded), last: binary.LittleEndian.Uint64(padded[8:]), firstMask: ^uint64(0) << (8 * padding),
				facts: uint64(len(text)+1) + firstAttribute<<(attributeBits*i),
			}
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

// A window is a line, with the bytes before it that the longest phrase could reach back to.
type window [phraseSize + skimWindow]byte

func skimPortable(data []byte, start, last int, book *phrasebook) (next, lines int) {
	for next = start; next <= last; lines++ {
		w := (*window)(data[next-phraseSize:])
		length := bytes.IndexByte(w[phraseSize:], '\n')
		if length < 0 || !book.rulesOut(w, length) {
			break
		}
		next += length + 1
	}
	return next, lines
}

// rulesOutCopy is for a line too near an end of the data to have a window.
func (b *phrasebook) rulesOutCopy(line []byte) bool {
	var w window
	copy(w[phraseSize:], line)
	return len(line) < skimWindow && b.rulesOut(&w, len(line))
}

// rulesOut goes backwards through a line: a phrase's length says where the one before it ends.
func (b *phrasebook) rulesOut(w *window, length int) bool {
	line := w[phraseSize:]
	facts, end := uint64(noFacts), uint(length)
	for more := true; more; more = line[end] == ',' {
		text := (*[phraseSize]byte)(w[end%skimWindow:])
		last := binary.LittleEndian.Uint64(text[8:])
		p := b.slot(last)
		end -= uint(p.facts & lengthMask)
		if last != p.last || binary.LittleEndian.Uint64(text[:])&p.firstMask != p.first || p.facts == 0 || end >= skimWindow {
			return false
		}
		facts += p.facts
	}
	if facts&verdictMask != ruledOut || end+1-minHeader > maxHeader-minHeader || line[end] != ':' || string(line[:4]) != "Sue " {
		return false
	}
	for _, c := range line[4:end] {
		if !isDigit(c) {
			return false
		}
	}
	return line[4] != '0'
}
