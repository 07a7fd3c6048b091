package search

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"larder/db"
	"larder/internal/platform/rows"
	"larder/internal/shop"
)

const (
	// patience is how long a search waits for its turn at the model, before keywords answer alone.
	patience = 500 * time.Millisecond
	// neighbours is how many products meaning ranks.
	neighbours = 50
	// leastSimilar is the cosine from which meaning finds a product that no keyword did,
	// if it is also within margin of the nearest. From leastAgreeing it confirms
	// a doubtful match. All three were tuned for the default model.
	leastSimilar, margin, leastAgreeing = 0.55, 0.08, 0.35
)

// Embed gives a vector to each product that lacks one by the present model.
func (s *Service) Embed(ctx context.Context) error {
	for {
		model := s.meaning.now.Load().model
		if model == nil {
			return nil
		}
		waiting, err := s.env.CustomPlanDB().SearchUnembedded(ctx, model.ID)
		if err != nil || len(waiting) == 0 {
			return err
		}
		for _, w := range waiting {
			vector := s.meaning.embed(ctx, model, w.Gist)
			if vector == nil {
				return ctx.Err()
			}
			if err := s.env.DB.SearchVectorSave(ctx, db.SearchVectorSaveParams{ProductID: w.ProductID, Gist: w.Gist, Model: model.ID, Embedding: vector}); err != nil {
				return err
			}
		}
	}
}

// addByMeaning notes how near in meaning the hits are, and adds other products that are very near.
func (s *Service) addByMeaning(ctx context.Context, scope Scope, q *query, hits []*hit) ([]*hit, error) {
	model := s.meaning.now.Load().model
	if model == nil {
		return hits, nil
	}
	key := [2]string{model.ID, q.text}
	vector, ok := s.meaning.recent.GetIfPresent(key)
	if !ok {
		waiting, stop := context.WithTimeout(ctx, patience)
		defer stop()
		if vector = s.meaning.embed(waiting, model, q.text); vector == nil {
			return hits, nil
		}
		s.meaning.recent.Set(key, vector)
	}
	near, err := s.nearest(ctx, scope, model.ID, vector)
	if err != nil || len(near) == 0 {
		return hits, err
	}
	least := max(leastSimilar, slices.Max(slices.Collect(maps.Values(near)))-margin)
	return s.merge(ctx, scope, hits, near, least)
}

// Similar returns other products on sale that are like one: of its cut or category, or near it in meaning.
func (s *Service) Similar(ctx context.Context, scope Scope, id uuid.UUID, most int) ([]db.Product, error) {
	onSale, err := s.load(ctx, scope, []uuid.UUID{id})
	if len(onSale) == 0 {
		return nil, err
	}
	to := onSale[0].Product
	kin, err := s.env.CustomPlanDB().SearchRelated(ctx, db.SearchRelatedParams{ID: to.ID, CategoryID: to.CategoryID, Part: to.Part, MaxRows: max(most, neighbours)})
	if err != nil {
		return nil, err
	}
	hits, err := s.load(ctx, scope, kin)
	if err != nil {
		return nil, err
	}
	for _, h := range hits {
		if h.match.score = 1; to.Part != nil && h.Product.Part != nil && *to.Part == *h.Product.Part {
			h.match.standing = named
		}
	}

	if model := s.meaning.now.Load().model; model != nil {
		vector, err := s.env.DB.SearchVectorGet(ctx, db.SearchVectorGetParams{ProductID: to.ID, Model: model.ID})
		if err != nil && !errors.Is(err, pgx.ErrNoRows) {
			return nil, err
		}
		near, err := s.nearest(ctx, scope, model.ID, vector)
		if err != nil {
			return nil, err
		}
		delete(near, to.ID)
		if hits, err = s.merge(ctx, scope, hits, near, leastSimilar); err != nil {
			return nil, err
		}
	}
	return products(rank(hits), most), nil
}

// nearest returns the similarity of each of the products that are nearest to a vector, if there is one.
func (s *Service) nearest(ctx context.Context, scope Scope, model string, vector []float32) (map[uuid.UUID]float64, error) {
	near, f := map[uuid.UUID]float64{}, scope.params()
	if vector == nil {
		return near, nil
	}
	return near, s.env.Snapshot(ctx, func(tx *shop.Tx) error {
		if err := tx.SearchTuneVectorIndex(ctx); err != nil {
			return err
		}
		found, err := tx.SearchNearest(ctx, db.SearchNearestParams{
			Embedding: vector, Model: model, MaxRows: neighbours,
			CategoryID: f.CategoryID, MinPrice: f.MinPrice, MaxPrice: f.MaxPrice, Attributes: f.Attributes,
			StoreID: f.StoreID, InStockAt: f.InStockAt,
		})
		for _, row := range found {
			near[row.ProductID] = row.Similarity
		}
		return err
	})
}

// merge gives hits their similarity, and adds the products that have at least some.
func (s *Service) merge(ctx context.Context, scope Scope, hits []*hit, near map[uuid.UUID]float64, least float64) ([]*hit, error) {
	have := setOf(rows.Map(hits, func(h *hit) uuid.UUID { return h.Product.ID }))
	others, err := s.load(ctx, scope, slices.DeleteFunc(slices.Collect(maps.Keys(near)), func(id uuid.UUID) bool { return have[id] || near[id] < least }))
	hits = append(hits, others...)
	for _, h := range hits {
		h.similarity = near[h.Product.ID]
	}
	return hits, err
}
