// Package search finds products by what people type, and by what they mean.
//
// It owns search_documents, search_vectors, search_synonyms and search_tallies.
// The first two are copies, which the worker can make again from the catalog.
// They only propose candidates: each is read afresh and judged in this package,
// so a copy that is behind never shows a product that is off sale or has lost
// the words.
package search

import (
	"context"
	"maps"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/semaphore"

	"larder/db"
	"larder/internal/platform/budget"
	"larder/internal/platform/embedding"
	"larder/internal/platform/hanzi"
	"larder/internal/platform/rows"
	"larder/internal/shop"
	"larder/internal/shop/outbox"
)

// MaxResults is the most that one search returns, over all its pages.
const MaxResults = 200

// A Service searches one shop.
type Service struct {
	env       *shop.Env
	meaning   *meaning
	thesaurus atomic.Pointer[thesaurus]
	// seats keeps matching to half of the processors, however many search.
	seats chan struct{}
	// desks bounds the searches that have their candidates in memory.
	desks *semaphore.Weighted
}

// New returns the service. With the zero source, only keywords answer; with another, until [Service.Prepare] has the model.
func New(env *shop.Env, model embedding.Source) *Service {
	return &Service{
		env: env, meaning: newMeaning(env, model),
		seats: make(chan struct{}, max(1, runtime.GOMAXPROCS(0)/2)), desks: semaphore.NewWeighted(int64(2 * runtime.GOMAXPROCS(0))),
	}
}

// A Scope says for whom to search, and among which of the products on sale.
type Scope struct {
	By shop.Actor
	// StoreID is the store whose stock counts.
	StoreID uuid.UUID
	// GoodUntil is how long a unit must last to count as in stock.
	GoodUntil time.Time
	shop.ProductFilter
}

func (s Scope) params() db.SearchCandidatesParams {
	p := db.SearchCandidatesParams{CategoryID: s.CategoryID, Attributes: s.AttributesJSON()}
	p.MinPrice, p.MaxPrice = s.PriceRange()
	if s.InStock {
		p.StoreID, p.InStockAt = s.StoreID, &s.GoodUntil
	}
	return p
}

// Find returns the products that answer a query, the best first. Set tally for a new search, but not for its later pages.
func (s *Service) Find(ctx context.Context, scope Scope, text string, tally bool) ([]db.Product, error) {
	q, err := s.parse(ctx, text)
	if err != nil || len(q.words) == 0 {
		return nil, err
	}
	hits, err := s.byKeywords(ctx, scope, q)
	if err != nil {
		return nil, err
	}
	// Whoever names a product wants that one, and not all that is like it.
	if !slices.ContainsFunc(hits, func(h *hit) bool { return h.match.standing >= named }) {
		if hits, err = s.addByMeaning(ctx, scope, q, hits); err != nil {
			return nil, err
		}
	}
	hits = rank(hits)
	if tally && scope.IsZero() {
		s.tally(ctx, scope.By, q, hits)
	}
	return products(hits, MaxResults), nil
}

// Suggest returns cuts and names that complete a query.
func (s *Service) Suggest(ctx context.Context, scope Scope, text string, most int) ([]string, error) {
	q, err := s.parse(ctx, text)
	if err != nil || len(q.words) == 0 {
		return nil, err
	}
	hits, err := s.byKeywords(ctx, scope, q)
	var suggestions []string
	for _, h := range rank(hits) {
		offers := []string{h.Product.Name}
		if part := h.Product.Part; part != nil && hanzi.Fold(*part) != q.text && q.judge(document{newField(*part, inPart)}).complete {
			offers = []string{*part, h.Product.Name}
		}
		for _, offer := range offers {
			if len(suggestions) < most && !slices.Contains(suggestions, offer) {
				suggestions = append(suggestions, offer)
			}
		}
	}
	return suggestions, err
}

// byKeywords widens its net until it holds enough, and keeps what matches.
func (s *Service) byKeywords(ctx context.Context, scope Scope, q *query) ([]*hit, error) {
	if err := s.desks.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer s.desks.Release(1)
	ids, err := s.env.DB.SearchUnindexed(ctx, s.env.Now().Add(outbox.LeaseDuration))
	if err != nil {
		return nil, err
	}
	var hits []*hit
	seen, params := map[uuid.UUID]bool{}, scope.params()
	for _, terms := range q.probes() {
		params.Terms, params.MaxRows = terms, MaxResults
		found, err := s.env.DB.SearchCandidates(ctx, params)
		if err != nil {
			return nil, err
		}
		ids = slices.DeleteFunc(append(ids, found...), func(id uuid.UUID) bool { return seen[id] })
		maps.Copy(seen, setOf(ids))
		candidates, err := s.load(ctx, scope, ids)
		if err != nil {
			return nil, err
		}
		matched, err := s.match(ctx, q, candidates)
		if err != nil {
			return nil, err
		}
		hits = append(hits, matched...)
		if len(hits) >= MaxResults/2 && len(found) == MaxResults {
			break
		}
	}
	return q.keepBest(hits), nil
}

// match returns the candidates that match.
func (s *Service) match(ctx context.Context, q *query, candidates []*hit) ([]*hit, error) {
	select {
	case s.seats <- struct{}{}:
		defer func() { <-s.seats }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	defer budget.Of(ctx).SpendSince(time.Now())
	return slices.DeleteFunc(candidates, func(h *hit) bool {
		h.match = q.match(h.Product, h.Category)
		return h.match.score == 0
	}), nil
}

func (s *Service) load(ctx context.Context, scope Scope, ids []uuid.UUID) (hits []*hit, _ error) {
	if len(ids) == 0 {
		return nil, nil
	}
	f := scope.params()
	found, err := s.env.CustomPlanDB().SearchProducts(ctx, db.SearchProductsParams{
		IDs: ids, CustomerID: scope.By.ID, StoreID: scope.StoreID, GoodUntil: scope.GoodUntil,
		CategoryID: f.CategoryID, MinPrice: f.MinPrice, MaxPrice: f.MaxPrice, Attributes: f.Attributes,
	})
	for _, row := range found {
		if row.InStock || !scope.InStock {
			hits = append(hits, &hit{SearchProductsRow: row})
		}
	}
	return hits, err
}

func setOf(ids []uuid.UUID) map[uuid.UUID]bool {
	set := make(map[uuid.UUID]bool, len(ids))
	for _, id := range ids {
		set[id] = true
	}
	return set
}

func products(hits []*hit, most int) []db.Product {
	return rows.Map(hits[:min(len(hits), max(most, 0))], func(h *hit) db.Product { return h.Product })
}
