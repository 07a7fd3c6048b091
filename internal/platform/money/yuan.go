// Package money does exact arithmetic on amounts of Chinese yuan, held as
// integer fen. Nothing in it passes through a float.
package money

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var decimal = regexp.MustCompile(`^(-?[0-9]+)(?:\.([0-9]+))?$`)

// ParseYuan reads a plain decimal such as "19.9" or "-0.290" as fen. It never
// rounds: a fraction of a fen is an error, as are spaces, symbols and exponents.
func ParseYuan(s string) (int64, error) {
	m := decimal.FindStringSubmatch(s)
	if m == nil {
		return 0, fmt.Errorf("%q is not an amount in yuan, such as 19.90", s)
	}
	yuan, fraction := m[1], strings.TrimRight(m[2], "0")
	if len(fraction) > 2 {
		return 0, fmt.Errorf("%q has more than two decimal places", s)
	}
	fen, err := strconv.ParseInt(yuan+(fraction + "00")[:2], 10, 64)
	if err != nil {
		return 0, fmt.Errorf("%q is too large an amount", s)
	}
	return fen, nil
}

// Yuan writes fen as yuan with two decimal places: 1990 is "19.90".
func Yuan(fen int64) string {
	sign := ""
	yuan, rest := fen/100, fen%100
	if fen < 0 {
		sign = "-"
		yuan, rest = -yuan, -rest
	}
	return fmt.Sprintf("%s%d.%02d", sign, yuan, rest)
}
