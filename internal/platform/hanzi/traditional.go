package hanzi

import (
	_ "embed"
	"strings"
	"unicode/utf8"
)

// traditional has a line for each simplified character: that, and then its other forms.
// scripts/traditional.sh makes it.
//
//go:embed traditional.txt
var traditional string

// lineOf has, for each character in traditional, where its line starts.
var lineOf = indexLines(traditional)

func indexLines(text string) map[rune]int32 {
	starts := map[rune]int32{}
	var start int32
	for line := range strings.Lines(text) {
		for _, r := range strings.TrimSpace(line) {
			starts[r] = start
		}
		start += int32(len(line))
	}
	return starts
}

// forms returns the ways to write a character, the simplified one first.
func forms(r rune) string {
	start, ok := lineOf[r]
	if !ok {
		return string(r)
	}
	line, _, _ := strings.Cut(traditional[start:], "\n")
	return line
}

// simplify returns 鸡 for 雞. It goes by the character and not the word, so that any part of a text
// folds as the whole does.
func simplify(r rune) rune {
	if start, ok := lineOf[r]; ok {
		r, _ = utf8.DecodeRuneInString(traditional[start:])
	}
	return r
}
