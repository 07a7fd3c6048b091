package sheet

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

const digitSymbols = "0#?"

// numberCell returns the cell that shows n in this format.
func (f *numberFormat) numberCell(n float64, from1904 bool) Cell {
	stored := general(n)
	s, signed := f.sectionFor(n)
	switch {
	case s.unknown || s.isDate && s.hasLiteralDigits():
		return Cell{shown: stored, kind: unknownFormat}
	case s.isDate:
		return Cell{shown: showDays(n, from1904, s.date), kind: storedDate}
	}
	shown := Tidy(s.showNumber(math.Abs(n)))
	if n < 0 && signed {
		shown = "-" + shown
	}
	if n == 0 && strings.Trim(shown, "¥￥ ") == "-" {
		shown = "0" // as accountants write it. A typed dash means no value.
	}
	if shown == stored {
		stored = ""
	}
	return Cell{shown: shown, stored: stored, kind: storedNumber, from1904: from1904}
}

// textCell returns the cell that shows text, which is tidy, in this format.
func (f *numberFormat) textCell(text string) Cell {
	if f.text == nil || text == "" || len(f.text.parts) == 1 && f.text.has("@G") {
		return Cell{shown: text}
	}
	var shown strings.Builder
	for _, part := range f.text.parts {
		if part.isOneOf("@G") && len(text) > maxFormatBytes {
			return Cell{shown: text} // prose, to which a few more words add nothing
		}
		if part.isOneOf("@G") {
			shown.WriteString(text)
		}
		shown.WriteString(part.literal)
		if shown.Len() > 2*maxFormatBytes {
			return Cell{shown: text, kind: unknownFormat}
		}
	}
	if tidy := Tidy(shown.String()); tidy != text {
		return Cell{shown: tidy, stored: text}
	}
	return Cell{shown: text}
}

// hasLiteralDigits finds a date format that spells out a day or a time, such as yyyy-mm-dd "23:59".
func (s *section) hasLiteralDigits() bool {
	return slices.ContainsFunc(s.parts, func(part formatPart) bool {
		return strings.ContainsAny(part.literal, "0123456789")
	})
}

// A digitLayout says where a section puts the digits of a number.
type digitLayout struct {
	// wholeDigits and decimals count the symbols before and after the decimal point.
	wholeDigits, decimals int
	grouped               bool
	scale                 float64
}

func (s *section) layout() digitLayout {
	layout := digitLayout{scale: 1}
	afterPoint := false
	for i, part := range s.parts {
		switch {
		case part.isOneOf(digitSymbols) && afterPoint:
			layout.decimals++
		case part.isOneOf(digitSymbols):
			layout.wholeDigits++
		case part.symbol == '.':
			afterPoint = true
		case part.symbol == '%':
			layout.scale *= 100
		case part.symbol == ',' && i+1 < len(s.parts) && s.parts[i+1].isOneOf(digitSymbols):
			layout.grouped = true
		case part.symbol == ',': // after the digits, it counts in thousands
			layout.scale /= 1000
		}
	}
	return layout
}

// showNumber writes a number that is not negative.
func (s *section) showNumber(n float64) string {
	layout := s.layout()
	if s.has("E") {
		return strconv.FormatFloat(n, 'E', layout.decimals, 64)
	}
	n *= layout.scale
	whole, fraction, _ := strings.Cut(strconv.FormatFloat(n, 'f', layout.decimals, 64), ".")
	whole = strings.TrimLeft(whole, "0")
	fraction = strings.TrimRight(fraction, "0")

	var shown strings.Builder
	// A place counts from 1 for the units. The first symbol also takes the digits that have none of their own.
	place := layout.wholeDigits
	nextDigit := len(whole)
	writeWhole := func(downTo int, symbol byte) {
		if downTo > nextDigit && symbol == '0' {
			shown.WriteByte('0')
		}
		for ; nextDigit >= downTo; nextDigit-- {
			shown.WriteByte(whole[len(whole)-nextDigit])
			if layout.grouped && nextDigit > 1 && nextDigit%3 == 1 {
				shown.WriteByte(',')
			}
		}
	}
	for _, part := range s.parts {
		switch {
		case part.isOneOf(digitSymbols) && place > 0:
			writeWhole(place, part.symbol)
			place--
		case part.isOneOf(digitSymbols) && fraction != "":
			shown.WriteByte(fraction[0])
			fraction = fraction[1:]
		case part.symbol == '.':
			writeWhole(1, '#')
			shown.WriteByte('.')
		case part.isOneOf("0%"):
			shown.WriteByte(part.symbol)
		case part.symbol == 'G':
			shown.WriteString(general(n))
		default:
			shown.WriteString(part.literal)
		}
	}
	return shown.String()
}
