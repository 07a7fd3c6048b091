package search

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
)

const productsPerStatement = 500

// Index makes the terms of products anew, and leaves those whose meaning may have changed to [Service.Embed].
func (s *Service) Index(ctx context.Context, ids ...uuid.UUID) error {
	for some := range slices.Chunk(ids, productsPerStatement) {
		sources, err := s.env.DB.SearchSources(ctx, some)
		if err != nil {
			return err
		}
		d := db.SearchDocumentsSaveParams{Edition: edition}
		for _, source := range sources {
			p := source.Product
			d.IDs, d.Versions, d.Sales = append(d.IDs, p.ID), append(d.Versions, p.Version), append(d.Sales, p.Sales)
			d.Categories, d.Terms, d.Gists = append(d.Categories, source.Category), append(d.Terms, terms(p, source.Category)), append(d.Gists, gist(p))
		}
		if err := s.env.DB.SearchDocumentsSave(ctx, d); err != nil {
			return err
		}
	}
	return nil
}

// CatchUp indexes what no event announces: the products of a renamed category, and all of them after an upgrade.
func (s *Service) CatchUp(ctx context.Context) error {
	ids, err := s.env.DB.SearchOutdated(ctx, edition)
	if err != nil {
		return err
	}
	return s.Index(ctx, ids...)
}

// SyncSales tells the index what sells.
func SyncSales(ctx context.Context, tx *shop.Tx) error { return tx.SearchSalesSync(ctx) }
