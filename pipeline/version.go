package pipeline

import (
	"runtime/debug"
	"slices"
	"strings"
)

const modulePath = "github.com/puzzlebatch/batch"

// Version is this module's version according to the build info, or "devel".
func Version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "devel"
	}
	for _, module := range slices.Concat(info.Deps, []*debug.Module{&info.Main}) {
		if version, ok := strings.CutPrefix(module.Version, "v"); ok && module.Path == modulePath {
			return version
		}
	}
	return "devel"
}
