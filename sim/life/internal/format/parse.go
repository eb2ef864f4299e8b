// Package format knows how Life patterns are written in files.
//
// A new format is a reader in a file of its own, with a row in headers or in extensions below.
package format

import (
	"bytes"
	"cmp"
	"context"
	"path/filepath"
	"strings"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/sim/life/internal/grid"
)

// A reader reads a pattern from the given line on.
type reader func(p *Pattern, data []byte, first text.Line) error

func refuse(what string) reader {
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
	read   reader
}{
	{"#Life 1.05", readLife105},
	{"#Life 1.06", readLife106},
	{"#Life 1.", refuse("this version of the Life format")},
	{"!Name", readCells},
	{"[M2]", readMacrocell},
	{"#MCell", refuse("the MCell format")},
}

// extensions give the format of a file that has no header.
var extensions = map[string]reader{".rle": readRLE, ".cells": readCells, ".lif": readByBody, ".life": readByBody}

// MayBe reports whether a file has a pattern's header line or extension.
func MayBe(path string, head []byte) bool {
	read, _, _ := detect(path, head)
	return read != nil
}

// detect finds a pattern's format and first line, past comments and a few lines of other text.
func detect(path string, data []byte) (read reader, first text.Line, ignored int) {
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

// Parse reads a pattern in the format that its header, or else its path's extension, names.
// reserve, if not nil, is asked before the pattern takes so many more bytes.
func Parse(ctx context.Context, path string, data []byte, maxCells int64, reserve func(bytes int64) error) (*Pattern, error) {
	read, first, ignored := detect(path, data)
	if read == nil {
		read = readByBody
	}
	p := &Pattern{
		Universe:     DefaultUniverse,
		IgnoredLines: ignored,
		Tiles:        grid.Map{},
		MaxCells:     maxCells,
		stopped:      ctx.Err,
		reserve:      reserve,
	}
	if err := read(p, data, first); err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	p.finish()
	if p.Universe.Rule.Birth[0] > 0 {
		p.Warnings = append(p.Warnings, "The rule has B0 and was run as it says. Golly keeps such a board complemented, so its populations differ.")
	}
	return p, nil
}
