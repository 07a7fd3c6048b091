package search

import (
	"context"
	"regexp"
	"time"

	"larder/db"
	"larder/internal/platform/cache"
	"larder/internal/platform/rows"
	"larder/internal/shop"
)

const (
	tallyDays   = 30
	mostPopular = 100
	// A day keeps this many queries of each outcome, so that nonsense can neither
	// fill the disk nor push out the searches that name a product.
	talliesPerDay = 300
)

// number is what may be someone's phone, pasted in by mistake.
var number = regexp.MustCompile(`\d{7}`)

var popularCopy = cache.Kind[string, []string]{TTL: time.Minute, Key: func(name string) string { return "search:" + name }}

// tally counts a customer's search, but not who made it. A count that is lost spoils no answer.
func (s *Service) tally(ctx context.Context, by shop.Actor, q *query, ranked []*hit) {
	if by.Role == shop.Staff || number.MatchString(q.squeezed) {
		return
	}
	outcome := db.SearchOutcomeNothing
	if len(ranked) > 0 {
		outcome = db.SearchOutcomeSomething
	}
	// Popular searches are shown to everyone, so nobody may write their own.
	if len(q.words) == 1 && string(q.words[0].text) == q.text && len(q.words[0].text) > 1 {
		for _, h := range ranked {
			if m := h.match; m.complete && m.likeness == written && m.pieces == 1 {
				outcome = db.SearchOutcomeNamed
			}
		}
	}
	now := s.env.Now()
	count := db.SearchCountIncrementParams{Day: now, Query: cut(q.text, readRunes), Outcome: outcome, Now: now, Others: talliesPerDay - 1}
	if err := s.env.DB.SearchCountIncrement(ctx, count); err != nil && ctx.Err() == nil {
		s.env.Log.WarnContext(ctx, "a search went uncounted", "error", err)
	}
}

// Popular returns what customers have searched for most. It may be a minute old.
func (s *Service) Popular(ctx context.Context, most int) ([]string, error) {
	const name = "popular"
	lists, err := popularCopy.Get(ctx, s.env.Cache, []string{name}, func([]string) (map[string][]string, error) {
		found, err := s.tallies(ctx, db.SearchOutcomeNamed, mostPopular)
		return map[string][]string{name: rows.Map(found, func(t db.SearchCountsRow) string { return t.Query })}, err
	})
	return lists[name][:min(most, len(lists[name]))], err
}

// Misses returns the searches that found nothing when they were last tried.
func (s *Service) Misses(ctx context.Context, most int) ([]db.SearchCountsRow, error) {
	return s.tallies(ctx, db.SearchOutcomeNothing, most)
}

func (s *Service) tallies(ctx context.Context, outcome db.SearchOutcome, most int) ([]db.SearchCountsRow, error) {
	return s.env.DB.SearchCounts(ctx, db.SearchCountsParams{Since: firstTallyDay(s.env.Now()), Outcome: outcome, MaxRows: most})
}

// Prune forgets the searches that are too old to be shown.
func Prune(ctx context.Context, tx *shop.Tx) error {
	return tx.SearchCountsPrune(ctx, firstTallyDay(tx.Now))
}

func firstTallyDay(now time.Time) time.Time { return now.AddDate(0, 0, 1-tallyDays) }
