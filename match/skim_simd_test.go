//go:build (amd64 || arm64) && !purego

package match

import (
	"reflect"
	"testing"

	"github.com/puzzlebatch/batch/sim"
)

// The other tests would pass as well if the twin stood in for the kernel.
func TestKernelIsInUse(t *testing.T) {
	if inUse := reflect.ValueOf(skim).Pointer() == reflect.ValueOf(skimSIMD).Pointer(); inUse != (sim.Path() != "purego") {
		t.Errorf("on the path %s, the kernel is in use: %v", sim.Path(), inUse)
	}
}
