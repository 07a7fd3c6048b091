package sheet

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	// maxFormatBytes is more than the 255 characters that Excel allows.
	maxFormatBytes  = 1 << 10
	maxFormatTokens = 128
)

var (
	formatToken = regexp.MustCompile(
		`(?is)"[^"]*"?|[\\_*].|\[[^\]]*\]|General|G/通用格式|AM/PM|A/P|上午/下午|E[-+]0+|y+|m+|d+|h+|s+|.`)
	condition = regexp.MustCompile(`^\[(<=|>=|<>|<|>|=) *(-?[\d.]+)\]$`)
	elapsed   = regexp.MustCompile(`^\[(h+|m+|s+)\]$`)
)

// builtInFormats are those that a workbook names by number alone. Currencies and dates
// depend on the computer that opens it, so these keep only what is the same on any Chinese or English one.
var builtInFormats = func() map[int]string {
	formats := map[int]string{}
	for code, ids := range map[string][]int{
		"0": {1}, "0.00": {2}, "#,##0": {3, 5, 6, 37, 38, 41, 42}, "#,##0.00": {4, 7, 8, 39, 40, 43, 44},
		"0%": {9}, "0.00%": {10}, "0.00E+00": {11}, "0.0E+0": {48}, "# ?/?": {12, 13},
		"y-m-d": {14, 15, 16, 28, 29, 30, 31, 51, 53, 54, 58}, "y-m-d h": {22}, "y-m": {17, 27, 36, 50, 52, 57},
		"h": {18, 19, 20, 21, 32, 33, 34, 35, 45, 46, 47, 55, 56},
	} {
		for _, id := range ids {
			formats[id] = code
		}
	}
	return formats
}()

// A numberFormat is a workbook's code for showing a value, such as #,##0.00"元". The zero value is General.
//
// Excelize can apply one too, but it leaves out conditions, the section for
// zero and the words around General. Those are where a cell says what its value does not.
type numberFormat struct {
	// numbers has the sections for positive numbers, negative ones and zero, unless they have conditions.
	numbers []section
	// text is nil if text is shown as it is.
	text *section
}

// A section is the part of a format between two semicolons.
type section struct {
	parts []formatPart
	// operator and bound are its condition, if it has one.
	operator string
	bound    float64

	isDate bool
	date   dateFormat
	// unknown says that it is not certain what a spreadsheet shows.
	unknown bool
}

// A formatPart is a literal text, or else one of the symbols 0 # ? . , % @, E for an exponent and G for General.
type formatPart struct {
	symbol  byte
	literal string
}

func parseFormat(code string) *numberFormat {
	tokens := formatToken.FindAllString(code, maxFormatTokens+1)
	if len(code) > maxFormatBytes || len(tokens) > maxFormatTokens {
		return &numberFormat{numbers: []section{{unknown: true}}}
	}
	if code == "" {
		return &numberFormat{}
	}
	sections := []section{{}}
	for _, token := range tokens {
		if token == ";" {
			sections = append(sections, section{})
		} else {
			sections[len(sections)-1].add(token)
		}
	}
	format := &numberFormat{numbers: sections}
	if last := len(sections) - 1; last >= 3 || sections[last].has("@") {
		format.numbers = sections[:last]
		format.text = &sections[last]
	}
	return format
}

func (s *section) add(token string) {
	lower := strings.ToLower(token)
	switch first := lower[0]; {
	case first == '"':
		s.addLiteral(strings.Trim(token, `"`))
	case first == '\\':
		s.addLiteral(token[1:])
	case first == '_' || first == '*': // padding
	case first == '[' && len(token) > 1:
		s.addBracket(token)
	case lower == "general" || lower == "g/通用格式":
		s.parts = append(s.parts, formatPart{symbol: 'G'})
	case first == 'e' && len(token) > 1:
		s.parts = append(s.parts, formatPart{symbol: 'E'})
	case len(token) == 1 && strings.ContainsAny(token, "0#?.,%@"):
		s.parts = append(s.parts, formatPart{symbol: first})
	case strings.ContainsAny(lower[:1], "ymdhs") || len(token) > 1 && strings.Contains(token, "/"):
		s.isDate = true
		s.date.day = s.date.day || lower == "d" || lower == "dd"
		s.date.clock = s.date.clock || first == 'h'
	case token == "/" && s.has("0#?"): // a fraction
		s.unknown = true
	default:
		s.addLiteral(token)
	}
}

func (s *section) addLiteral(text string) { s.parts = append(s.parts, formatPart{literal: text}) }

// addBracket passes over colours, languages and styles of numerals, which leave the meaning as it is.
func (s *section) addBracket(token string) {
	if match := condition.FindStringSubmatch(token); match != nil {
		bound, err := strconv.ParseFloat(match[2], 64)
		s.operator = match[1]
		s.bound = bound
		s.unknown = s.unknown || err != nil
	}
	if elapsed.MatchString(strings.ToLower(token)) {
		s.isDate = true
		s.date.clock = true
	}
	if currency, isCurrency := strings.CutPrefix(strings.TrimSuffix(token, "]"), "[$"); isCurrency {
		sign, _, _ := strings.Cut(currency, "-")
		s.addLiteral(sign)
	}
}

// has reports whether the section has any of the symbols.
func (s *section) has(symbols string) bool {
	return slices.ContainsFunc(s.parts, func(p formatPart) bool { return p.isOneOf(symbols) })
}

func (p formatPart) isOneOf(symbols string) bool { return strings.IndexByte(symbols, p.symbol) >= 0 }

// sectionFor returns the section that shows n, and whether that leaves the minus sign to be added.
func (f *numberFormat) sectionFor(n float64) (s *section, signed bool) {
	if slices.ContainsFunc(f.numbers, func(s section) bool { return s.operator != "" }) {
		if i := slices.IndexFunc(f.numbers, func(s section) bool { return s.admits(n) }); i >= 0 {
			return &f.numbers[i], true
		}
		return &generalSection, true
	}
	switch {
	case len(f.numbers) == 0:
		return &generalSection, true
	case n < 0 && len(f.numbers) > 1:
		return &f.numbers[1], false
	case n == 0 && len(f.numbers) > 2:
		return &f.numbers[2], false
	}
	return &f.numbers[0], true
}

var generalSection = section{parts: []formatPart{{symbol: 'G'}}}

func (s *section) admits(n float64) bool {
	return s.operator == "" ||
		n < s.bound && strings.Contains(s.operator, "<") ||
		n > s.bound && strings.Contains(s.operator, ">") ||
		n == s.bound && strings.Contains(s.operator, "=")
}
