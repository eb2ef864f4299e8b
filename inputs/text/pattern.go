package text

import (
	"regexp"
	"sync"
)

// Pattern compiles an expression when it is first used. All of ours at once would take longer than a short run.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
