package search

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
)

const productsPerStatement = 500

// Index rebuilds the terms of products. Those whose embedding text has changed are left for [Service.Embed].
func (s *Service) Index(ctx context.Context, ids ...uuid.UUID) error {
	for chunk := range slices.Chunk(ids, productsPerStatement) {
		sources, err := s.env.DB.SearchSources(ctx, chunk)
		if err != nil {
			return err
		}
		documents := db.SearchDocumentsSaveParams{Edition: indexFormatVersion}
		for _, source := range sources {
			product := source.Product
			documents.IDs = append(documents.IDs, product.ID)
			documents.Versions = append(documents.Versions, product.Version)
			documents.Sales = append(documents.Sales, product.Sales)
			documents.Categories = append(documents.Categories, source.Category)
			documents.Terms = append(documents.Terms, terms(product, source.Category))
			documents.Gists = append(documents.Gists, embeddingText(product))
		}
		if err := s.env.DB.SearchDocumentsSave(ctx, documents); err != nil {
			return err
		}
	}
	return nil
}

// CatchUp indexes the changes that have no outbox event: the products of a renamed category, and all
// of them after an upgrade.
func (s *Service) CatchUp(ctx context.Context) error {
	ids, err := s.env.DB.SearchOutdated(ctx, indexFormatVersion)
	if err != nil {
		return err
	}
	return s.Index(ctx, ids...)
}

// SyncSales copies the products' sales into the search index.
func SyncSales(ctx context.Context, tx *shop.Tx) error { return tx.SearchSalesSync(ctx) }
