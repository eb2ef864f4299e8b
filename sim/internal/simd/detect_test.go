//go:build !purego

package simd

import (
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/cpu"
)

// requiredFeatures collects the parts of AVX-512 that avo names above each kernel.
func requiredFeatures(t *testing.T) []string {
	t.Helper()
	var features []string
	feature := regexp.MustCompile(`\bAVX512\w+`)
	err := filepath.WalkDir("../..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, "_amd64.s") {
			return err
		}
		assembly, err := os.ReadFile(path)
		features = append(features, feature.FindAllString(string(assembly), -1)...)
		return err
	})
	if err != nil || len(features) == 0 {
		t.Fatalf("found the features %v, with error %v", features, err)
	}
	slices.Sort(features)
	return slices.Compact(features)
}

// A virtual machine may hide any one feature.
func TestAVX512NeedsEveryFeatureThatTheKernelsUse(t *testing.T) {
	actual := cpu.X86
	t.Cleanup(func() {
		cpu.X86 = actual
		detect()
	})
	features := requiredFeatures(t)
	for _, hidden := range append(features, "nothing") {
		cpu.X86.HasAVX2 = true
		for _, name := range features {
			reflect.ValueOf(&cpu.X86).Elem().FieldByName("Has" + name).SetBool(name != hidden)
		}
		detect()
		if AVX512 != (hidden == "nothing") {
			t.Errorf("with %s hidden, the path is %s", hidden, Path())
		}
	}
}
