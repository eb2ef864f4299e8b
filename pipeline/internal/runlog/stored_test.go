package runlog

import (
	"bytes"
	"io"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/puzzlebatch/batch/pipeline/internal/fixture"
)

func TestASpoolGivesBackWhatItWasGiven(t *testing.T) {
	random := rand.NewChaCha8([32]byte{16})
	want := make([]byte, 2<<20+12345)
	_, _ = random.Read(want) // never fails
	s := &spool{hold: new(Store).Hold}
	for piece := range slices.Chunk(want, 99_991) {
		if _, err := s.Write(piece); err != nil {
			t.Fatal(err)
		}
	}
	got, err := io.ReadAll(iotest.HalfReader(io.NewSectionReader(s, 0, math.MaxInt64)))
	if err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %d bytes of %d, or others: %v", len(got), len(want), err)
	}
}

func TestFewOfManyLogsAreKeptOpen(t *testing.T) {
	dir := fixture.Tree(t, map[string]string{"log": strings.Repeat(`{"level":"info","v":1,"event":"start"}`+"\n", 10_000)})
	var s Store
	defer s.Close()
	for range mostOpen + 2 {
		if log, err := s.Open(t.Context(), filepath.Join(dir, "log"), nil); log == nil {
			t.Fatal(err)
		}
	}
	if len(s.files) != mostOpen || s.held != 0 {
		t.Errorf("%d are open, and %d bytes are held", len(s.files), s.held)
	}
}
