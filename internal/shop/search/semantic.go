package search

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"larder/db"
	"larder/internal/shop"
)

const (
	// neighbours is how many products semantic search ranks.
	neighbours = 50

	// productsPerCut is how many products a search takes for each cut that its query calls for.
	// Once it has enoughOfCuts, it looks up no more cuts.
	productsPerCut = 15
	enoughOfCuts   = 30

	// The similarities below were tuned for the default model.

	// minSimilarity is that to a query from which semantic search adds a product that no keyword found,
	// if it is also within margin of the nearest.
	minSimilarity = 0.4
	margin        = 0.08
	// minAgreement is that to a query from which semantic search confirms a doubtful match.
	minAgreement = 0.25
	// minLikeness is that to another product from which a product is like it.
	minLikeness = 0.55
)

// Embed gives a vector to each product that lacks one by the present model.
func (s *Service) Embed(ctx context.Context) error {
	for {
		model := s.embedder.current.Load().model
		if model == nil {
			return nil
		}
		waiting, err := s.env.CustomPlanDB().SearchUnembedded(ctx, model.ID)
		if err != nil {
			return err
		}
		if len(waiting) == 0 {
			return nil
		}
		for _, row := range waiting {
			vector := s.embedder.embed(ctx, model, row.Gist)
			if vector == nil {
				return ctx.Err()
			}
			err := s.env.DB.SearchVectorSave(ctx, db.SearchVectorSaveParams{
				ProductID: row.ProductID, Gist: row.Gist, Model: model.ID, Embedding: vector,
			})
			if err != nil {
				return err
			}
		}
	}
}

// addByMeaning works out what a query asks for. If that is not meat, it drops the hits that matched by chance.
// Otherwise it adds the cuts that the query calls for, and the products that are very near it in meaning.
func (s *Service) addByMeaning(ctx context.Context, scope Scope, q *query, hits []*hit) ([]*hit, error) {
	ready := s.embedder.current.Load()
	if ready.model == nil {
		return hits, nil
	}
	vector := s.embedder.embedQuery(ctx, ready, q.text)
	if vector == nil {
		return hits, nil
	}
	near, err := s.nearest(ctx, scope, ready.model.ID, vector)
	if err != nil {
		return nil, err
	}
	best := 0.0
	for _, similarity := range near {
		best = max(best, similarity)
	}

	wanted := ready.topics.intentOf(q.text, vector, best)
	veryNear := atLeast(near, max(minSimilarity, best-margin))
	if wanted.otherGoods != "" {
		if !wanted.saidOther {
			veryNear = nil // the model has found them further from the query than other goods are
		}
		hits, err = s.merge(ctx, scope, hits, veryNear, near)
		return slices.DeleteFunc(hits, wanted.rulesOut), err
	}

	fits, err := s.fitsOf(ctx, scope, q.synonyms, wanted.cuts)
	if err != nil {
		return nil, err
	}
	added := slices.AppendSeq(veryNear, maps.Keys(fits))
	hits, err = s.merge(ctx, scope, hits, added, near)
	for _, h := range hits {
		h.fit = fits[h.ID]
		if len(fits) > 0 && h.match.complete {
			h.fit = max(h.fit, leastFit) // the shop's own words count for as much as a listed cut
		}
	}
	return hits, err
}

// leastFit is below the fit of any cut that a query calls for.
const leastFit = 1.0 / (maxCuts + 1)

// fitsOf finds the products of some cuts, by keywords and so under the shop's own names for them.
// Those of the first cut fit by 1, those of the second by 1/2, and so on.
func (s *Service) fitsOf(
	ctx context.Context, scope Scope, synonyms *thesaurus, cuts []string,
) (map[uuid.UUID]float64, error) {
	fits := map[uuid.UUID]float64{}
	for i, cut := range cuts {
		found, err := s.matches(ctx, scope, newQuery(cut, synonyms), fewMatches)
		if err != nil {
			return nil, err
		}
		for _, id := range bestOfCut(cut, found) {
			fits[id] = max(fits[id], 1/float64(i+1))
		}
		if len(fits) >= enoughOfCuts {
			break
		}
	}
	return fits, nil
}

// bestOfCut returns the products that a cut names best. Its characters may not all stand apart: 猪带皮五花 is no 猪皮.
func bestOfCut(cut string, found matches) (ids []uuid.UUID) {
	maxFragments := max(1, utf8.RuneCountInString(cut)-1)
	for id, m := range found {
		if m.tier >= named && m.kind == written && m.fragments <= maxFragments {
			ids = append(ids, id)
		}
	}
	slices.SortFunc(ids, func(a, b uuid.UUID) int {
		return cmp.Or(cmp.Compare(found[b].score, found[a].score), bytes.Compare(a[:], b[:]))
	})
	return ids[:min(len(ids), productsPerCut)]
}

// addSimilarInMeaning records how near in meaning the hits are to a product. It adds others that are very near it,
// and those of the related products that are among the nearest at all.
func (s *Service) addSimilarInMeaning(
	ctx context.Context, scope Scope, id uuid.UUID, hits []*hit, related []uuid.UUID,
) ([]*hit, error) {
	model := s.embedder.current.Load().model
	if model == nil {
		return hits, nil
	}
	vector, err := s.env.DB.SearchVectorGet(ctx, db.SearchVectorGetParams{ProductID: id, Model: model.ID})
	if err != nil && !errors.Is(err, pgx.ErrNoRows) {
		return nil, err
	}
	near, err := s.nearest(ctx, scope, model.ID, vector)
	if err != nil {
		return nil, err
	}
	delete(near, id)
	added := atLeast(near, minLikeness)
	for _, other := range related {
		if near[other] > 0 {
			added = append(added, other)
		}
	}
	return s.merge(ctx, scope, hits, added, near)
}

// nearest returns the similarity of each of the products that are nearest to a vector, if there is one.
func (s *Service) nearest(
	ctx context.Context, scope Scope, model string, vector []float32,
) (map[uuid.UUID]float64, error) {
	near := map[uuid.UUID]float64{}
	if vector == nil {
		return near, nil
	}
	filter := scope.params()
	err := s.env.Snapshot(ctx, func(tx *shop.Tx) error {
		if err := tx.Later.SearchTuneVectorIndex(ctx); err != nil {
			return err
		}
		found, err := tx.SearchNearest(ctx, db.SearchNearestParams{
			Embedding: vector, Model: model, MaxRows: neighbours,
			CategoryID: filter.CategoryID, MinPrice: filter.MinPrice, MaxPrice: filter.MaxPrice,
			Attributes: filter.Attributes, StoreID: filter.StoreID, InStockAt: filter.InStockAt,
			MarkedDown: filter.MarkedDown, MarkedDownUntil: filter.MarkedDownUntil,
		})
		for _, row := range found {
			near[row.ProductID] = row.Similarity
		}
		return err
	})
	return near, err
}

// atLeast returns the near products whose similarity is least or more.
func atLeast(near map[uuid.UUID]float64, least float64) (ids []uuid.UUID) {
	for id, similarity := range near {
		if similarity >= least {
			ids = append(ids, id)
		}
	}
	return ids
}

// merge adds products to the hits, unless they are there already, and gives every hit its similarity.
func (s *Service) merge(
	ctx context.Context, scope Scope, hits []*hit, added []uuid.UUID, near map[uuid.UUID]float64,
) ([]*hit, error) {
	missing := setOf(added)
	for _, h := range hits {
		delete(missing, h.ID)
	}
	others, err := s.load(ctx, scope, slices.Collect(maps.Keys(missing)))
	hits = append(hits, others...)
	for _, h := range hits {
		h.similarity = near[h.ID]
	}
	return hits, err
}
