package compare

import "testing"

func TestMeanAndStandardError(t *testing.T) {
	for want, frequencies := range map[string]map[float64]int{
		"5.00 ± 0.76":        {2: 1, 4: 3, 5: 2, 7: 1, 9: 1}, // the variance is 32/7
		"0.02870 ± 0.00020":  {0.0285: 1, 0.0289: 1},
		"1000000001.5 ± 1.5": {1e9: 1, 1e9 + 3: 1},
		"0.1":                {0.1: 3},
		"2000 ± 1000":        {1000: 1, 3000: 1},
	} {
		if got := spreadOf("", frequencies).meanWithError(); got != want {
			t.Errorf("%v: got %s, want %s", frequencies, got, want)
		}
	}
	if s := spreadOf("", map[float64]int{0.028712: 1}); s.SEM != nil || s.Mean != 0.028712 || s.Median != s.Mean {
		t.Errorf("a single value gives %+v", s)
	}
}
