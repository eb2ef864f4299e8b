package text

import (
	"errors"
	"math"
	"strings"

	"github.com/dustin/go-humanize"
)

// thousands matches a size whose commas mean what humanize takes them for.
var thousands = Pattern(`^[1-9]\d{0,2}(,\d{3})+(\.\d+)?[^\d,]*$`)

// ParseSize reads a positive number of bytes, such as 512MiB.
func ParseSize(size string) (int64, error) {
	if strings.Contains(size, ",") && !thousands().MatchString(size) {
		return 0, errors.New("a comma only separates thousands; write a fraction with a point, as in 1.5kB")
	}
	n, err := humanize.ParseBytes(size)
	if err != nil || n == 0 || n > math.MaxInt64/16 {
		return 0, errors.New("a size is like 512MiB or 2GB")
	}
	return int64(n), nil
}
