package sheet

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"larder/internal/platform/money"
)

var (
	errNumber    = &Fault{"%q 不是数字", "%q is not a number."}
	errAmbiguous = &Fault{
		"看不出 %q 里的符号是小数点还是千位分隔符。请写成 1234.50 的形式",
		"In %q it is not clear which mark is the decimal one. Write numbers like 1234.50.",
	}
	errFen = &Fault{
		"%s 元不是整分：最多两位小数",
		"%s yuan is not a whole number of fen: an amount has at most two decimal places.",
	}
	errWhole = &Fault{"%s 不是整数", "%s is not a whole number."}
	errHuge  = &Fault{"%q 太大了", "%q is too large."}

	plain    = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,2})?$`)
	currency = regexp.MustCompile(`(?i)^(?:(?:CN)?¥|RMB|CNY|人民币) *| *(?:元|¥|RMB|CNY|yuan)$`)

	// The ways to group thousands, and to write the decimal mark.
	groupedForPoint = regexp.MustCompile(`^-?[1-9]\d{0,2}([, ']\d{3})+(\.\d+)?$`)
	groupedForComma = regexp.MustCompile(`^-?([1-9]\d{0,2}([. ]\d{3})+|\d+),\d+$`)
	groupedOrNot    = regexp.MustCompile(`^-?[1-9]\d{0,2}[.,]\d{3}$`)

	lookalikes = strings.NewReplacer("。", ".", "\u00A0", " ", "\u202F", " ", "−", "-")
	ungroup    = strings.NewReplacer(",", "", " ", "", "'", "")
	commaToDot = strings.NewReplacer(".", "", " ", "", ",", ".")
)

// inexactFrom is the least number with more digits than the 15 that a spreadsheet keeps.
const inexactFrom = 1e15

// Fen reads an amount in yuan, such as 25.8, ¥1,299.00 or 25.80元. It never rounds to a fen.
func (c Cell) Fen() (int64, error) {
	yuan, err := c.value()
	if err != nil {
		return 0, err
	}
	fen, err := money.ParseYuan(yuan)
	if err != nil {
		return 0, errFen.with(yuan)
	}
	return fen, c.requireShown(yuan)
}

// Int reads a whole number.
func (c Cell) Int() (int, error) {
	number, err := c.value()
	if err != nil {
		return 0, err
	}
	n, err := strconv.Atoi(number)
	if err != nil {
		return 0, errWhole.with(number)
	}
	return n, c.requireShown(number)
}

// value returns the number that the cell holds, whatever it shows.
func (c Cell) value() (string, error) {
	if err := c.Err(); err != nil {
		return "", err
	}
	if c.kind == storedDate {
		return "", errNumber.with(excerpt(c.shown))
	}
	return c.parseNumber(cmp.Or(c.stored, c.shown))
}

// requireShown refuses a cell whose format says something that its value does not: a
// percentage, thousands, another unit, or a rounded figure. Nothing tells which of the two was meant.
func (c Cell) requireShown(value string) error {
	if c.stored == "" {
		return nil
	}
	if shown, err := c.parseNumber(c.shown); err != nil || shown != value {
		return c.errShownOtherwise()
	}
	return nil
}

// withoutUnit removes the sign of the yuan, or a unit of the cell's column.
func (c Cell) withoutUnit(text string) string {
	for _, unit := range c.units {
		if at := len(text) - len(unit); at > 0 && strings.EqualFold(text[at:], unit) {
			text = strings.TrimSpace(text[:at])
			break
		}
	}
	return currency.ReplaceAllString(text, "")
}

// parseNumber returns a plain decimal of at most 15 digits. That is all
// that a spreadsheet means by a number: it stores 19.9 as 19.899999999999999.
func (c Cell) parseNumber(typed string) (string, error) {
	text := typed
	if !plain.MatchString(text) {
		text = c.withoutUnit(lookalikes.Replace(width.Fold.String(text)))
	}
	switch {
	case c.decimalComma && groupedOrNot.MatchString(text):
		return "", errAmbiguous.with(typed)
	case plain.MatchString(text):
	case groupedForPoint.MatchString(text):
		text = ungroup.Replace(text)
	case groupedForComma.MatchString(text) && c.decimalComma:
		text = commaToDot.Replace(text)
	case groupedForComma.MatchString(text):
		return "", errAmbiguous.with(excerpt(typed))
	default:
		return "", errNumber.with(excerpt(typed))
	}

	// Any decimal of 15 digits comes back from a float64 as it went in.
	n, err := strconv.ParseFloat(text, 64)
	if err != nil || max(n, -n) >= 1e13 {
		return "", errHuge.with(excerpt(typed))
	}
	return general(n), nil
}

// general returns a number as a spreadsheet shows it without a format, in a column that is wide enough.
func general(n float64) string {
	if math.Abs(n) >= inexactFrom {
		return strconv.FormatFloat(n, 'E', -1, 64)
	}
	n, _ = strconv.ParseFloat(strconv.FormatFloat(n, 'e', 14, 64), 64) // FormatFloat wrote it
	return strconv.FormatFloat(n, 'f', -1, 64)
}
