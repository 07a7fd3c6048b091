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
	for _, p := range f.text.parts {
		if p.isOneOf("@G") && len(text) > maxFormatBytes {
			return Cell{shown: text} // prose, to which a few more words add nothing
		}
		if p.isOneOf("@G") {
			shown.WriteString(text)
		}
		shown.WriteString(p.literal)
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
	return slices.ContainsFunc(s.parts, func(p formatPart) bool { return strings.ContainsAny(p.literal, "0123456789") })
}

// A digitLayout says where a section puts the digits of a number.
type digitLayout struct {
	// places and decimals count the symbols before and after the decimal point.
	places, decimals int
	grouped          bool
	scale            float64
}

func (s *section) layout() digitLayout {
	l := digitLayout{scale: 1}
	afterPoint := false
	for i, p := range s.parts {
		switch {
		case p.isOneOf(digitSymbols) && afterPoint:
			l.decimals++
		case p.isOneOf(digitSymbols):
			l.places++
		case p.symbol == '.':
			afterPoint = true
		case p.symbol == '%':
			l.scale *= 100
		case p.symbol == ',' && i+1 < len(s.parts) && s.parts[i+1].isOneOf(digitSymbols):
			l.grouped = true
		case p.symbol == ',': // after the digits, it counts in thousands
			l.scale /= 1000
		}
	}
	return l
}

// showNumber writes a number that is not negative.
func (s *section) showNumber(n float64) string {
	l := s.layout()
	if s.has("E") {
		return strconv.FormatFloat(n, 'E', l.decimals, 64)
	}
	n *= l.scale
	whole, fraction, _ := strings.Cut(strconv.FormatFloat(n, 'f', l.decimals, 64), ".")
	whole, fraction = strings.TrimLeft(whole, "0"), strings.TrimRight(fraction, "0")

	var shown strings.Builder
	// A place counts from 1 for the units. The first symbol also takes the digits that have none of their own.
	place, nextDigit := l.places, len(whole)
	writeWhole := func(downTo int, symbol byte) {
		if downTo > nextDigit && symbol == '0' {
			shown.WriteByte('0')
		}
		for ; nextDigit >= downTo; nextDigit-- {
			shown.WriteByte(whole[len(whole)-nextDigit])
			if l.grouped && nextDigit > 1 && nextDigit%3 == 1 {
				shown.WriteByte(',')
			}
		}
	}
	for _, p := range s.parts {
		switch {
		case p.isOneOf(digitSymbols) && place > 0:
			writeWhole(place, p.symbol)
			place--
		case p.isOneOf(digitSymbols) && fraction != "":
			shown.WriteByte(fraction[0])
			fraction = fraction[1:]
		case p.symbol == '.':
			writeWhole(1, '#')
			shown.WriteByte('.')
		case p.isOneOf("0%"):
			shown.WriteByte(p.symbol)
		case p.symbol == 'G':
			shown.WriteString(general(n))
		default:
			shown.WriteString(p.literal)
		}
	}
	return shown.String()
}
