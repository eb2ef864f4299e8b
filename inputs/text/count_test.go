package text

import (
	"strconv"
	"testing"
)

func TestParse(t *testing.T) {
	for number, want := range map[string]int64{"010": 10, "1e6": 1e6, "2.5E+9": 25e8, "2^20": 1 << 20, "9.223372036854775807e18": 1<<63 - 1} {
		if got, err := ParseCount(number, 0); got != want || err != nil {
			t.Errorf("%s: got %d, %v", number, got, err)
		}
	}
	for _, number := range []string{"", "-1", "1.5", "1.25e1", "1,000", "0x10", "4/2", "2^63", "1e19", "9^999999999"} {
		if got, err := ParseCount(number, 0); err == nil {
			t.Errorf("%s: got %d", number, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("+017")
	f.Add("2^20")
	f.Fuzz(func(t *testing.T, number string) {
		got, err := ParseCount(number, 0)
		if want, plainErr := strconv.ParseInt(number, 10, 64); got < 0 || plainErr == nil && want >= 0 && (got != want || err != nil) {
			t.Errorf("got %d, %v", got, err)
		}
	})
}
