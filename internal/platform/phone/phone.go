// Package phone reads and masks telephone numbers.
package phone

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// pause stands before an extension. A phone that is given it dials the number, waits, and dials the rest.
const pause = ","

var (
	// A mobile, a landline with its area code, or a company's 400 or 800 number.
	mainland = regexp.MustCompile(`^(?:\+?86)?(1[3-9]\d{9}|0(?:10|2\d)\d{8}|0[3-9]\d{9,10}|[48]00\d{7})$`)
	// After the country code, an area code is written without its zero.
	landline = regexp.MustCompile(`^\+86((?:10|2\d)\d{8}|[3-9]\d{9,10})$`)
	abroad   = regexp.MustCompile(`^\+[1-9]\d{7,14}$`)

	// An extension follows a word that says so or, after a mainland number that is already whole, a dash or a space.
	namedExtension = regexp.MustCompile(
		`(?i)^(.+?)[ (,;-]*(?:[转轉]?分[机機][号號]?|[转轉]|ext\.?|[x#,])[ :=]*(\d{1,6})\)?$`)
	lastGroup = regexp.MustCompile(`^(.*\d) *([ -]) *(\d{1,6})$`)

	separators = strings.NewReplacer(" ", "", "-", "", ".", "", "。", "", "·", "", "(", "", ")", "")
)

// Parse returns the one spelling of a number, however it was typed: a mainland number without
// its country code, any other with it, and then a comma and the extension if there is one.
func Parse(typed string) (number string, ok bool) {
	typed = plain(typed)
	if match := namedExtension.FindStringSubmatch(typed); match != nil {
		number, ok = parseMain(match[1])
		if !ok {
			return "", false
		}
		return number + pause + match[2], true
	}
	number, ok = parseMain(typed)
	// 0371-5550123-8 has the digits of a longer number too, but nobody writes that one so.
	if match := lastGroup.FindStringSubmatch(typed); match != nil && (!ok || match[2] == "-") {
		if main, isWhole := parseMain(match[1]); isWhole && !strings.HasPrefix(main, "+") {
			return main + pause + match[3], true
		}
	}
	return number, ok
}

// plain leaves one kind of space and of dash, no full-width forms, and nothing invisible.
func plain(typed string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.Is(unicode.Dash, r):
			return '-'
		case unicode.Is(unicode.Cf, r): // direction marks come along with a number copied from a phone's contacts
			return -1
		}
		return r
	}, width.Fold.String(typed)))
}

// parseMain reads a number that has no extension.
func parseMain(typed string) (number string, ok bool) {
	number = separators.Replace(typed)
	if rest, dialledOut := strings.CutPrefix(number, "00"); dialledOut {
		number = "+" + rest
	}
	if match := mainland.FindStringSubmatch(number); match != nil {
		return match[1], true
	}
	if match := landline.FindStringSubmatch(number); match != nil {
		return "0" + match[1], true
	}
	if !abroad.MatchString(number) || strings.HasPrefix(number, "+86") {
		return "", false
	}
	// The zero of +44 (0)20 is dialled only from within that country.
	if before, after, found := strings.Cut(typed, "(0)"); found {
		return parseMain(before + after)
	}
	return number, true
}

// WithoutExtension returns a number that Parse returned without its extension. That is what people search by.
func WithoutExtension(number string) string {
	main, _, _ := strings.Cut(number, pause)
	return main
}

// Tail returns the last four digits of a number that Parse returned, by which people name it.
// They are not its extension's.
func Tail(number string) string {
	main := WithoutExtension(number)
	return main[len(main)-4:]
}

var fourDigits = regexp.MustCompile(`^\d{4}$`)

// ParseTail reads four digits as [Tail] returns them, however they were spaced or typed.
func ParseTail(typed string) (tail string, ok bool) {
	tail = strings.Join(strings.Fields(width.Fold.String(typed)), "")
	return tail, fourDigits.MatchString(tail)
}
