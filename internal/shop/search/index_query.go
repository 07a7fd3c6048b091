package search

import (
	"slices"
	"strings"

	"larder/internal/platform/hanzi"
	"larder/internal/platform/rows"
)

// probes returns tsqueries for the terms of all that could match, the narrowest first.
func (q *query) probes() []string {
	var named, anywhere, scattered, parts []string
	for _, w := range q.words {
		written := []string{stem(string(w.text))}
		parts = append(parts, written[0])
		for _, s := range w.synonyms {
			others := rows.Map(s.finds, func(other alternative) string { return stem(string(other.text)) })
			parts = append(parts, others...)
			if s.from == 0 && s.to == len(w.text) {
				written = append(written, others...)
			}
		}
		splits := split(w.text)
		typed := slices.Concat(written, sounds(splits))
		if slices.ContainsFunc(w.text, isLatin) {
			written = typed
		}
		named = append(named, anyOf(written, nameMark))
		anywhere = append(anywhere, anyOf(typed, nameMark, otherMark))

		// The characters of a word may stand apart in a product: 猪五花 in 猪带皮五花肉.
		syllables, characters := splits[0], splits[0]
		if len(syllables) == len(w.text) {
			characters = strings.Split(string(w.text), "")
		}
		if !slices.ContainsFunc(w.text, hanzi.Is) && slices.ContainsFunc(syllables[:len(syllables)-1], isNoSyllable) {
			continue
		}
		for i, syllable := range syllables {
			if isNoSyllable(syllable) {
				continue
			}
			scattered = append(scattered, anyOf(characters[i:i+1], nameMark, otherMark))
			if i > 0 && !isNoSyllable(syllables[i-1]) {
				parts = append(parts, characters[i-1]+characters[i], syllables[i-1]+syllable)
			}
		}
	}
	return slices.DeleteFunc(slices.Compact([]string{
		"'" + exactMark + q.squeezed + "' | '" + exactMark + unpadded(q.squeezed) + "'",
		strings.Join(named, "&"),
		strings.Join(anywhere, "&"),
		strings.Join(scattered, "&"),
		anyOf(parts, nameMark, otherMark),
	}), func(probe string) bool { return probe == "" })
}

// sounds returns the starts of the terms, in pinyin or in initials, that the splits of a word may stand for.
func sounds(splits []spelling) (starts []string) {
	for _, s := range splits {
		starts = append(starts, s.letters())
		if len(s) == len(splits[0]) && slices.ContainsFunc(s[:len(s)-1], isNoSyllable) {
			starts = append(starts, s.initials())
		}
	}
	return starts
}

func isNoSyllable(letters string) bool {
	_, whole := hanzi.Syllable(letters)
	return !whole
}

// split returns the likeliest ways to take a word of a query for characters,
// those with the fewest first: xian is 鲜, or xi and an, or four initials.
func split(word []rune) []spelling {
	from := make([][]spelling, len(word)+1)
	from[len(word)] = []spelling{nil}
	for i, char := range slices.Backward(word) {
		take := func(syllable string, n int) {
			for _, rest := range from[i+n] {
				from[i] = append(from[i], append(spelling{syllable}, rest...))
			}
		}
		for _, reading := range hanzi.Readings(char) {
			take(reading, 1)
		}
		for n := min(len("zhuang"), len(word)-i); n > 1; n-- {
			letters := string(word[i : i+n])
			if starts, whole := hanzi.Syllable(letters); whole || starts && (endsRun(word, i+n) || n == 2 && letters[1] == 'h') {
				take(letters, n)
			}
		}
		if len(hanzi.Readings(word[i])) == 0 {
			take(string(word[i]), 1)
		}
		slices.SortStableFunc(from[i], func(a, b spelling) int { return len(a) - len(b) })
		from[i] = from[i][:min(len(from[i]), mostSpellings)]
	}
	return from[0]
}

// anyOf asks for a term that starts with one of the marks and one of the
// stretches. Those are folded, and so hold nothing that a tsquery would read.
func anyOf(stretches []string, marks ...string) string {
	var each []string
	for _, stretch := range slices.Compact(slices.Sorted(slices.Values(stretches))) {
		for _, mark := range marks {
			each = append(each, "'"+mark+stem(stretch)+"':*")
		}
	}
	return "(" + strings.Join(each, "|") + ")"
}
