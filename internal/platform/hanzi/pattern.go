package hanzi

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// Pattern returns a regular expression, for PostgreSQL or Go, that finds text in any letter case and width, and
// in simplified or traditional characters.
// What is searched has at most limit characters, so a longer text finds nothing.
func Pattern(text string, limit int) string {
	if utf8.RuneCountInString(text) > limit {
		return "$."
	}
	var pattern strings.Builder
	for _, r := range text {
		ways := Spellings(r)
		for i, way := range ways {
			ways[i] = regexp.QuoteMeta(way)
		}
		pattern.WriteString("(?:" + strings.Join(ways, "|") + ")")
	}
	return pattern.String()
}

// Spellings returns each character that [Pattern] takes for r, itself included.
func Spellings(r rune) []string {
	if Is(r) {
		return strings.Split(forms(r), "")
	}
	all := []string{string(r)}
	for _, cased := range []rune{unicode.ToLower(r), unicode.ToUpper(r)} {
		plain := width.Fold.String(string(cased))
		all = append(all, plain, width.Widen.String(plain))
	}
	slices.Sort(all)
	return slices.Compact(all)
}
