package life

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/sim"
)

// A format reads a pattern from the given line on.
type format func(p *Pattern, data []byte, first text.Line) error

func refuse(what string) format {
	return func(_ *Pattern, _ []byte, first text.Line) error {
		return first.Errorf(0, "%s is not supported; save the pattern as RLE", what)
	}
}

func refuseJoined(_ *Pattern, _ []byte, first text.Line) error {
	return first.Errorf(len("#Life 1.05"), "cells have been run into the header's line")
}

var joinedCells = text.Pattern(`^\s*(?:[.*]*\*[.*]*|-?\d+\s+-?\d+|#[PR].*)$`)

// headers are the lines that announce a format, RLE's aside.
var headers = []struct {
	prefix string
	read   format
}{
	{"#Life 1.05", readLife105},
	{"#Life 1.06", readLife106},
	{"#Life 1.", refuse("this version of the Life format")},
	{"!Name", readCells},
	{"[M2]", readMacrocell},
	{"#MCell", refuse("the MCell format")},
}

// extensions give the format of a file that has no header.
var extensions = map[string]format{".rle": readRLE, ".cells": readCells, ".lif": readByBody, ".life": readByBody}

// MayBe reports whether a file has a pattern's header line or extension.
func MayBe(path string, head []byte) bool {
	read, _, _ := detect(path, head)
	return read != nil
}

// detect finds a pattern's format and first line, past comments and a few lines of other text.
func detect(path string, data []byte) (read format, first text.Line, ignored int) {
	var margin text.Margin
	var headless text.Line
	for line := range text.Lines(data) {
		if line.Blank() {
			continue
		}
		if c := line.Text[0]; c == '#' || c == '!' || c == '[' {
			for _, h := range headers {
				if rest, ok := text.CutPrefixFold(text.Spaced(line.Text), h.prefix); ok {
					if h.prefix[0] == '#' && h.prefix != "#Life 1." && joinedCells().Match(rest) {
						return refuseJoined, line, margin.Lines
					}
					return h.read, line, margin.Lines
				}
			}
		}
		switch {
		case isRLEHeader(data, line):
			return readRLE, line, margin.Lines
		case isComment(line):
		case headless.Number == 0 && !isOtherText(line):
			headless, ignored = line, margin.Lines
			fallthrough
		default:
			margin.Add(line)
		}
		if margin.Err() != nil {
			break
		}
	}
	if headless.Number == 0 {
		headless = text.LineAt(data, 0, 1)
	}
	return extensions[filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz"))], headless, ignored
}

func isComment(line text.Line) bool {
	return !line.Blank() && (line.Text[0] == '#' || line.Text[0] == '!' && len(line.Text) > 1)
}

var (
	threeLetters = text.Pattern(`\pL{3}`)
	directive    = text.Pattern(`(?m)^\s*#`)
	countedRow   = text.Pattern(`^(([1-9]\d{0,8})?[.O])+$`)
	countedRows  = text.Pattern(`(?m)^[.O]*[1-9]\d*[.O][\d.O]*$`)
	underline    = text.Pattern(`^[-=_]{3,}$`)
	headerLike   = text.Pattern(`(?i)\brule\s*=|\bx\W+\d+\W+y\W+\d`)
)

// isOtherText reports whether a line is plainly no part of a pattern's body, in
// any format: a fence, a rule of dashes, or words that no damage to cells would make.
func isOtherText(line text.Line) bool {
	sample := line.Text[:min(len(line.Text), 256)]
	if text.IsFence(sample) || underline().Match(sample) {
		return true
	}
	foreign := bytes.Map(func(r rune) rune {
		if strings.ContainsRune("0123456789boxyOXA$!.*… \t", r) {
			return -1
		}
		return r
	}, sample)
	// One or two letters again and again are cells, typed wrongly.
	signs := bytes.Runes(foreign)
	count := len(signs)
	slices.Sort(signs)
	varied := count > 1 && len(slices.Compact(signs)) >= min(count, 3)
	return varied && threeLetters().Match(sample) && 3*count > utf8.RuneCount(sample)
}

// errNoBody is for a file in which nothing could be read as cells.
var errNoBody = errors.New("the pattern has no body; the file may have been cut off")

// readByBody reads a file that has only its extension or the caller's word to go by.
func readByBody(p *Pattern, data []byte, first text.Line) error {
	if _, err := readPoint(first, first.Text); err == nil {
		return readLife106(p, data, first)
	}
	switch start := text.TrimLeft(data); {
	case bytes.HasPrefix(start, []byte{'!'}) && countedRows().Match(data):
		return readCountedRows(p, data, first)
	case bytes.ContainsAny(first.Text, "$0123456789b") || startsLikeRLEHeader(first):
		return readRLE(p, data, first)
	case !directive().Match(data):
		return readCells(p, data, first) // plain rows, among which a blank line is one
	}
	return readLife105(p, data, first)
}

// Parse reads a pattern in the format that its header, or else its path's
// extension, names. A pattern of more than maxCells, counted in whole tiles, is
// refused; 0 means [sim.DefaultMaxCells]. A fault in the text is a [*text.Error].
func Parse(ctx context.Context, path string, data []byte, maxCells int64) (*Pattern, error) {
	return Parser{MaxCells: maxCells}.Parse(ctx, path, data)
}

// A Parser reads patterns within limits.
type Parser struct {
	MaxCells int64 // as for [Parse]
	// Reserve, if set, is asked before the pattern takes so many more bytes. An error from it ends the reading.
	Reserve func(bytes int64) error
}

// Parse is like the function [Parse].
func (limits Parser) Parse(ctx context.Context, path string, data []byte) (*Pattern, error) {
	read, first, ignored := detect(path, data)
	if read == nil {
		read = readByBody
	}
	p := &Pattern{
		Universe:     Universe{Rule: Conway(), Edge: Open},
		IgnoredLines: ignored,
		tiles:        map[image.Point]*block{},
		maxCells:     cmp.Or(limits.MaxCells, sim.DefaultMaxCells),
		stopped:      ctx.Err,
		reserve:      limits.Reserve,
	}
	if err := read(p, data, first); err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	p.measure()
	if p.Rule.Birth[0] > 0 {
		p.Warnings = append(p.Warnings, "The rule has B0 and was run as it says. Golly keeps such a board complemented, so its populations differ.")
	}
	return p, nil
}

// setRule reads the notation that ends a line.
func (p *Pattern) setRule(line text.Line, end []byte) (err error) {
	notation, rest := cutNotation(string(text.Spaced(end)))
	p.Universe, err = ParseUniverse(notation)
	if err != nil {
		return line.Errorf(len(line.Text)-len(text.TrimLeft(end)), "%w", err)
	}
	rule, _ := splitNotation(notation)
	p.marked = rule == historyRule
	if rest != "" {
		p.Warnings = append(p.Warnings, fmt.Sprintf("The rule was read as %s, without the %s after it.", text.Quote(notation), text.Quote(rest)))
	}
	return nil
}
