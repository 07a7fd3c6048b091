package search

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/pg"
	"larder/internal/platform/rows"
)

const (
	// minRelated is how many best sellers of a cut and category are ranked, unless more are asked for.
	minRelated   = 50
	relatedBytes = 1 << 20
)

// A relatedKey names a list of one store's best sellers. The zero value of a field stands for no cut, or no category.
type relatedKey struct {
	storeID, categoryID uuid.UUID
	part                string
	length              int
}

func idBytes(ids []uuid.UUID) int { return cap(ids) * len(uuid.Nil) }

// Similar returns the ids of other products on sale that are like one: of its cut or category, or near it in meaning.
// The one may be outside the store's range, where a shopper most needs another.
func (s *Service) Similar(ctx context.Context, scope Scope, product db.Product, limit int) ([]uuid.UUID, error) {
	if product.Status != db.ProductStatusActive {
		return nil, nil
	}
	if product.Part != nil && *product.Part == "" {
		product.Part = nil
	}
	ids, err := s.relatedTo(ctx, scope, product, max(limit, minRelated))
	if err != nil {
		return nil, err
	}
	hits, err := s.loadBest(ctx, scope, ids, limit)
	if err != nil {
		return nil, err
	}
	hits, err = s.addSimilarInMeaning(ctx, scope, product.ID, hits, ids)
	if err != nil {
		return nil, err
	}
	for _, h := range hits {
		if !slices.Contains(ids, h.ID) {
			continue
		}
		h.match.score = 1
		if product.Part != nil && h.Part != nil && *product.Part == *h.Part {
			h.match.tier = named
		}
	}
	return idsOf(rank(hits), limit), nil
}

// loadBest loads the first of some products, which come best first. It loads the others only if one of those cannot
// be bought, since nothing else but meaning could put another in its place.
func (s *Service) loadBest(ctx context.Context, scope Scope, ids []uuid.UUID, limit int) ([]*hit, error) {
	best := ids[:min(len(ids), max(limit, 0))]
	hits, err := s.load(ctx, scope, best)
	if err != nil {
		return nil, err
	}
	if len(hits) == len(best) && !slices.ContainsFunc(hits, func(h *hit) bool { return !h.InStock }) {
		return hits, nil
	}
	others, err := s.load(ctx, scope, ids[len(best):])
	return append(hits, others...), err
}

// relatedTo returns the other best sellers of a product's cut, and then of its category.
// All the products of one cut and category share one list.
func (s *Service) relatedTo(ctx context.Context, scope Scope, product db.Product, limit int) ([]uuid.UUID, error) {
	now := s.env.Now()
	key := relatedKey{
		storeID:    scope.StoreID,
		categoryID: rows.Or(product.CategoryID, uuid.Nil),
		part:       rows.Or(product.Part, ""),
		length:     limit + 1, // the product itself may be one of them
	}
	shared, ok := s.related.get(key, scope.CatalogVersion, now)
	if !ok {
		pg.RequireLatest(ctx) // or a replica might answer from before the catalog's version
		var err error
		shared, err = s.env.CustomPlanDB().SearchRelated(ctx, db.SearchRelatedParams{
			StoreID:    scope.StoreID,
			CategoryID: product.CategoryID,
			Part:       product.Part,
			MaxRows:    key.length,
		})
		if err != nil {
			return nil, err
		}
		s.related.set(key, scope.CatalogVersion, now, shared)
	}
	others := slices.DeleteFunc(slices.Clone(shared), func(id uuid.UUID) bool { return id == product.ID })
	return others[:min(len(others), limit)], nil
}
