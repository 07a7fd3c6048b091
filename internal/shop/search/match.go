package search

import (
	"slices"
	"strings"

	"larder/db"
	"larder/internal/platform/hanzi"
)

// A standing puts a product ahead of all of a lower one, whatever else speaks for those.
type standing int

const (
	// doubtful: the description has a part of the query, which counts only if meaning agrees.
	doubtful standing = iota - 1
	related
	// named: the product's name, cut and category hold all of the query, or synonyms of it.
	named
	// spelledOut: the query is the whole name, in any spelling, but for its size.
	spelledOut
	// exact: the query is the name or the code, but for case and punctuation.
	exact
	// verbatim tells apart codes and names that differ in no more than that.
	verbatim
)

const (
	// eachPiece is what is left of a match's worth each time that it goes on somewhere else.
	eachPiece = 0.9
	// loneCharacter is what one character of a longer word is worth: T骨牛排 is a poor 排骨.
	loneCharacter = 0.8
	// leastShare is how much of a query must match, if not all of it does.
	leastShare = 0.5
)

// A match is how well a product answers a query's words. The zero value is not at all.
type match struct {
	score    float64
	standing standing
	// complete says that nothing of the query was left over.
	complete bool
	// likeness is that of the least like piece.
	likeness likeness
	pieces   int
}

// A piece is a stretch of a word that a product has.
type piece struct {
	alignment
	place place
	worth float64
}

// A cover is a choice of pieces, which do not overlap, for the start of a query.
type cover struct {
	worth, size float64
	pieces      int
	// place and likeness are the least of any piece.
	place    place
	likeness likeness
	// wordPlace is the best place of a piece that is more than a character.
	wordPlace place
}

func (c cover) score() float64 {
	score := c.worth
	for range c.pieces - 1 {
		score *= eachPiece
	}
	return score
}

func (q *query) match(p db.Product, category string) match {
	switch {
	case q.typed == p.Name || q.typed == p.Code:
		return match{1, verbatim, true, written, 1}
	case unpadded(q.squeezed) == unpadded(squeeze(p.Code)) || q.squeezed == squeeze(p.Name):
		return match{1, exact, true, written, 1}
	}
	d := newDocument(p, category)
	m := q.judge(d)
	if m.standing < named {
		return m
	}
	// Of two products of one cut, that which also says so in its name comes first.
	m.score += q.judge(d[:1]).score / 10
	if name, _, _ := strings.Cut(string(d[0].text), " "); name != "" && len(q.words) == 1 {
		typed, name := q.words[0].text, []rune(name)
		align(typed, 0, name, 0, true, func(a alignment) {
			if a.to == len(typed) && a.end == len(name) && a.likeness >= m.likeness {
				m.standing = spelledOut
			}
		})
	}
	return m
}

// judge finds the best cover of the query by pieces of a document.
func (q *query) judge(d document) match {
	best, whole := cover{place: inName, likeness: written}, 0.0
	for _, w := range q.words {
		whole += size(w.text)
		upTo := make([]cover, len(w.text)+1)
		upTo[0] = best
		offer := func(to int, c cover) {
			if old := upTo[to]; old.place == 0 || c.size > old.size || c.size == old.size && c.score() > old.score() {
				upTo[to] = c
			}
		}
		for from := range w.text {
			offer(from+1, upTo[from])
			w.pieces(from, d, func(p piece) {
				c, n := upTo[from], size(w.text[from:p.to])
				c.worth, c.size, c.pieces = c.worth+n*p.worth, c.size+n, c.pieces+1
				c.place, c.likeness = min(c.place, p.place), min(c.likeness, p.likeness)
				if p.end-p.start > 1 {
					c.wordPlace = max(c.wordPlace, p.place)
				}
				offer(p.to, c)
			})
		}
		best = upTo[len(w.text)]
	}

	m := match{score: best.score() / whole, complete: best.size == whole, likeness: best.likeness, pieces: best.pieces}
	switch {
	case m.complete && best.place >= inCategory:
		m.standing = named
	case !m.complete && (best.wordPlace == 0 || best.size < leastShare*whole || best.likeness < spelled):
		return match{}
	case !m.complete && best.wordPlace == inDescription:
		m.standing = doubtful
	}
	return m
}

// pieces calls found with each piece of a document that starts at a place in the word.
func (w word) pieces(from int, d document, found func(piece)) {
	for _, f := range d {
		for start := range f.text {
			align(w.text, from, f.text, start, f.place > inDescription, func(a alignment) {
				worth := float64(f.place) * float64(a.likeness)
				single, all := a.end-a.start == 1, a.to-a.from == len(w.text)
				switch {
				case single && (a.likeness == homophone || !all && f.place == inDescription):
					// That is chance: 鸡蛋 is not 鸡 with 蛋白质.
				case single && !all:
					found(piece{a, f.place, worth * loneCharacter})
				default:
					found(piece{a, f.place, worth})
				}
			})
		}
		for _, s := range w.synonyms {
			if s.from != from {
				continue
			}
			for _, other := range s.finds {
				if contains(f.text, other.text) && (len(other.text) > 1 || f.place > inDescription) {
					found(piece{s.alignment, min(f.place, other.place), float64(f.place) * float64(s.likeness) * other.worth})
				}
			}
		}
	}
}

func contains(text, stretch []rune) bool {
	for i := range len(text) - len(stretch) + 1 {
		if slices.Equal(text[i:i+len(stretch)], stretch) {
			return true
		}
	}
	return false
}

// size counts a character as the three letters that its pinyin has, more or less.
func size(text []rune) (letters float64) {
	for _, r := range text {
		if letters++; hanzi.Is(r) {
			letters += 2
		}
	}
	return letters
}

// keepBest drops guesses where there is no need to guess: a part of the query when
// all of it names a product, and what only sounds like it when it was found as typed.
func (q *query) keepBest(hits []*hit) []*hit {
	var isNamed, asTyped bool
	for _, h := range hits {
		isNamed = isNamed || h.match.standing >= named
		asTyped = asTyped || h.match.complete && h.match.likeness >= spelled && (h.match.standing >= named || h.match.pieces <= len(q.words))
	}
	return slices.DeleteFunc(hits, func(h *hit) bool {
		return isNamed && !h.match.complete || asTyped && (h.match.likeness == homophone || h.match.likeness == abridged)
	})
}
