package search

import (
	"context"
	"strings"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
	"larder/internal/shop/audit"
	"larder/internal/shop/idempotency"
)

const (
	maxSynonyms   = 1000
	maxWords      = 20
	maxWordLength = 20
)

var (
	errNoSynonym = shop.Refuse(shop.NotFound, "同义词不存在", "There is no such synonym.").At("id")
	errTooMany   = shop.Refuse(shop.Invalid, "最多 %d 组同义词", "A shop may have at most %d synonyms.").With(maxSynonyms)
	errWordCount = shop.Refuse(shop.Invalid, "最多 %d 个词", "This may have at most %d words.").With(maxWords)
	errAlone     = shop.Refuse(shop.Invalid, "至少需要一个词，以及另一个它能搜到的词", "This needs a word, and another for it to find.")
	errNoWord    = shop.Refuse(shop.Invalid, "应含有文字或数字", "This must hold a character, a letter or a digit.")
	errRepeated  = shop.Refuse(shop.Invalid, "这个词重复了", "This word is repeated.")
)

// A Synonym widens searches: a search for any of its Words finds the other Words, and AlsoFinds too.
// A search for one of AlsoFinds is not widened.
type Synonym struct{ Words, AlsoFinds []string }

// CreateSynonym adds a synonym.
func (s *Service) CreateSynonym(ctx context.Context, by shop.Actor, synonym Synonym) (db.SearchSynonym, error) {
	create := func(tx *shop.Tx, id uuid.UUID) (db.SearchSynonym, error) {
		count, err := tx.SynonymCount(ctx, "")
		if err != nil {
			return db.SearchSynonym{}, err
		}
		if count >= maxSynonyms {
			return db.SearchSynonym{}, errTooMany
		}
		return saveSynonym(ctx, tx, id, synonym, audit.Entry{Action: "synonymCreate"})
	}
	return idempotency.Create(ctx, s.env, by, (*db.Queries).SynonymLock, create)
}

// UpdateSynonym replaces a synonym's words, unless a version is given and is no longer the latest.
func (s *Service) UpdateSynonym(
	ctx context.Context, by shop.Actor, id uuid.UUID, version *int, synonym Synonym,
) (db.SearchSynonym, error) {
	return shop.Transact(ctx, s.env, by, func(tx *shop.Tx) (db.SearchSynonym, error) {
		before, err := tx.SynonymLock(ctx, id)
		if err != nil {
			return before, shop.IfMissing(err, errNoSynonym)
		}
		if err := shop.CheckVersion(version, before.Version); err != nil {
			return before, err
		}
		return saveSynonym(ctx, tx, id, synonym, audit.Entry{Action: "synonymUpdate", Before: before})
	})
}

// DeleteSynonym removes a synonym, and returns what it was.
func (s *Service) DeleteSynonym(ctx context.Context, by shop.Actor, id uuid.UUID) (db.SearchSynonym, error) {
	return shop.Transact(ctx, s.env, by, func(tx *shop.Tx) (db.SearchSynonym, error) {
		before, err := tx.SynonymDelete(ctx, id)
		if err != nil {
			return before, shop.IfMissing(err, errNoSynonym)
		}
		return before, audit.Record(ctx, tx, audit.Entry{
			Action: "synonymDelete",
			Target: audit.Target("synonym", id),
			Before: before,
		})
	})
}

// checkWords checks one list of a synonym's words, and returns them trimmed.
// It refuses the words that are in seen, and adds each word to it.
func checkWords(c *shop.Check, words []string, field string, seen map[string]bool) []string {
	if !c.That(len(words) <= maxWords, errWordCount, field) {
		return nil
	}
	trimmed := make([]string, len(words))
	for i, text := range words {
		trimmed[i] = strings.TrimSpace(text)
		squeezed := squeeze(text)
		repeated := seen[squeezed]
		seen[squeezed] = true
		if !c.Text(text, maxWordLength, field, i) {
			continue
		}
		if !c.That(squeezed != "", errNoWord, field, i) {
			continue
		}
		c.That(!repeated, errRepeated, field, i)
	}
	return trimmed
}

func saveSynonym(
	ctx context.Context, tx *shop.Tx, id uuid.UUID, synonym Synonym, entry audit.Entry,
) (db.SearchSynonym, error) {
	var c shop.Check
	seen := map[string]bool{}
	params := db.SynonymSaveParams{ID: id}
	params.Words = checkWords(&c, synonym.Words, "words", seen)
	params.AlsoFinds = checkWords(&c, synonym.AlsoFinds, "alsoFinds", seen)
	c.That(len(synonym.Words) > 0 && len(synonym.Words)+len(synonym.AlsoFinds) > 1, errAlone, "words")
	if err := c.Err(); err != nil {
		return db.SearchSynonym{}, err
	}
	saved, err := tx.SynonymSave(ctx, params)
	if err != nil {
		return saved, err
	}
	entry.Target, entry.After = audit.Target("synonym", id), saved
	return saved, audit.Record(ctx, tx, entry)
}
