package main

import (
	"fmt"
	"image"
	"reflect"
	"strings"
	"testing"
)

func TestSourceAnswers(t *testing.T) {
	t.Setenv("GOARCH", "386") // the answers must still be those of amd64
	s := loadSources("testdata/sample", ".").named("sample")
	for _, test := range []struct {
		name      string
		got, want any
	}{
		{"size of a type", s.size("row"), 48},
		{"size of a field", s.size("row.words"), 24},
		{"shift", s.sizeLog2("cell"), 4},
		{"offset after padding", s.offset("row.first"), 8},
		{"nested offset", s.offset("row.first.count"), 16},
		{"length", s.length("row.words"), 3},
		{"integer", s.integer("side"), 16},
		{"word", s.word("topBit"), uint64(1 << 63)},
		{"points", s.points("steps"), []image.Point{{-1, 0}, {1, 16}}},
	} {
		if !reflect.DeepEqual(test.got, test.want) {
			t.Errorf("%s: got %v, want %v", test.name, test.got, test.want)
		}
	}
}

func TestSourceRefuses(t *testing.T) {
	all := loadSources("testdata/sample", ".")
	s := all.named("sample")
	for want, ask := range map[string]func(){
		"cannot load":           func() { loadSources("testdata", "./missing") },
		"other is not loaded":   func() { all.named("other") },
		"no type column":        func() { s.size("column") },
		"no type side":          func() { s.size("side") },
		"no field row.last":     func() { s.offset("row.last") },
		"no field row.id.low":   func() { s.offset("row.id.low") },
		"not a power of two":    func() { s.sizeLog2("row") },
		"not an array":          func() { s.length("row.id") },
		"no constant steps":     func() { s.integer("steps") },
		"topBit: 9223372036854": func() { s.integer("topBit") },
		"title is not a uint64": func() { s.word("title") },
		"variable jumps":        func() { s.points("jumps") },
		"plain constants":       func() { s.points("swapped") },
	} {
		t.Run(want, func(t *testing.T) {
			defer func() {
				got := fmt.Sprint(recover())
				if !strings.Contains(got, want) {
					t.Errorf("recovered %q, want %q in it", got, want)
				}
			}()
			ask()
		})
	}
}
