package text

import (
	"errors"
	"fmt"
	"math/big"
)

// notation keeps exponents short, so that no number takes long to work out.
var notation = Pattern(`^(?:(\d+)\^(\d{1,3})|[+-]?\d+(?:(?:\.\d+)?[eE]\+?\d{1,3})?)$`)

// ParseCount reads a number such as 1000, 1e6, 2.5e9 or 2^20, exactly.
func ParseCount(number string, least int64) (int64, error) {
	errForm := fmt.Errorf("expected a whole number, %d or more, such as 1000, 1e6 or 2^20", least)
	n := new(big.Rat)
	switch parts := notation().FindStringSubmatch(number); {
	case parts == nil:
		return 0, errForm
	case parts[1] != "":
		base, _ := new(big.Int).SetString(parts[1], 10)
		exponent, _ := new(big.Int).SetString(parts[2], 10)
		n.SetInt(base.Exp(base, exponent, nil))
	default:
		n.SetString(number)
	}
	switch {
	case !n.IsInt() || n.Num().Cmp(big.NewInt(least)) < 0:
		return 0, errForm
	case !n.Num().IsInt64():
		return 0, errors.New("the number is past the limit of 2^63 - 1")
	}
	return n.Num().Int64(), nil
}
