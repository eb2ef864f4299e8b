package answers

import (
	"fmt"
	"strings"

	"github.com/puzzlebatch/batch/inputs/text"
)

// complaint matches a line that is not indented, as a stack's are, and speaks of a failure; and the next, if it ends in a colon.
var complaint = text.Pattern(`(?im)^(?:\S.*?)?(?:panic|error|exception|fatal|assert|fault|not found|no such file|\.\w+:\d+:\d+: ).*?(?::\n.*)?$`)

// Complaint picks from what a failing program has printed the line that says why.
func Complaint(output string) string {
	const sample, longest = 256 << 10, 300
	for _, found := range complaint().FindAllString(stripColor(output[:min(len(output), sample)]), 50) {
		if !strings.Contains(strings.ToLower(found), "warning") {
			return fmt.Sprintf("%.*s", longest, strings.Join(strings.Fields(found), " "))
		}
	}
	return ""
}
