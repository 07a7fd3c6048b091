package search

import (
	"context"
	"regexp"
	"slices"
	"time"

	"larder/db"
	"larder/internal/platform/cache"
	"larder/internal/platform/rows"
	"larder/internal/shop"
)

const (
	countedDays = 30
	maxPopular  = 100
	// A day keeps this many queries of each outcome, so that nonsense can neither
	// fill the disk nor push out the searches that name a product.
	queriesPerDay = 300
)

// phoneLike matches what may be someone's phone, pasted in by mistake.
var phoneLike = regexp.MustCompile(`\d{7}`)

var cachedPopular = cache.Kind[string, []string]{
	TTL: time.Minute,
	Key: func(name string) string { return "search:" + name },
}

// countSearch counts a customer's search, but not who made it. If that fails, the search still succeeds.
func (s *Service) countSearch(ctx context.Context, by shop.Actor, q *query, ranked []*hit) {
	if by.Role == shop.Staff || phoneLike.MatchString(q.squeezed) {
		return
	}
	outcome := db.SearchOutcomeNothing
	if len(ranked) > 0 {
		outcome = db.SearchOutcomeSomething
	}
	if q.namesAProduct(ranked) {
		outcome = db.SearchOutcomeNamed
	}
	now := s.env.Now()
	count := db.SearchCountIncrementParams{
		Day:     now,
		Query:   firstRunes(q.text, maxQueryRunes),
		Outcome: outcome,
		Now:     now,
		Others:  queriesPerDay - 1,
	}
	err := s.env.DB.SearchCountIncrement(ctx, count)
	if err != nil && ctx.Err() == nil {
		s.env.Log.WarnContext(ctx, "a search went uncounted", "error", err)
	}
}

// namesAProduct reports whether the query is one word that a product has, exactly as written. Only such searches
// can become popular: those are shown to everyone, so nobody may put words of their own among them.
func (q *query) namesAProduct(hits []*hit) bool {
	if len(q.words) != 1 || string(q.words[0].text) != q.text || len(q.words[0].text) <= 1 {
		return false
	}
	return slices.ContainsFunc(hits, func(h *hit) bool {
		return h.match.complete && h.match.kind == written && h.match.fragments == 1
	})
}

// Popular returns what customers have searched for most. It may be a minute old.
func (s *Service) Popular(ctx context.Context, limit int) ([]string, error) {
	const name = "popular"
	lists, err := cachedPopular.Get(ctx, s.env.Cache, []string{name}, func([]string) (map[string][]string, error) {
		found, err := s.searchCounts(ctx, db.SearchOutcomeNamed, maxPopular)
		queries := rows.Map(found, func(row db.SearchCountsRow) string { return row.Query })
		return map[string][]string{name: queries}, err
	})
	return lists[name][:min(limit, len(lists[name]))], err
}

// Misses returns the searches that found nothing when they were last tried.
func (s *Service) Misses(ctx context.Context, limit int) ([]db.SearchCountsRow, error) {
	return s.searchCounts(ctx, db.SearchOutcomeNothing, limit)
}

func (s *Service) searchCounts(ctx context.Context, outcome db.SearchOutcome, limit int) ([]db.SearchCountsRow, error) {
	return s.env.DB.SearchCounts(ctx, db.SearchCountsParams{
		Since:   firstCountedDay(s.env.Now()),
		Outcome: outcome,
		MaxRows: limit,
	})
}

// Prune deletes the search counts that are too old to be shown.
func Prune(ctx context.Context, tx *shop.Tx) error {
	return tx.SearchCountsPrune(ctx, firstCountedDay(tx.Now))
}

func firstCountedDay(now time.Time) time.Time { return now.AddDate(0, 0, 1-countedDays) }
