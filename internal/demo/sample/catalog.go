package sample

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/app"
	"larder/internal/platform/rows"
	"larder/internal/shop"
	"larder/internal/shop/catalog"
)

func addCatalog(ctx context.Context, a *app.App) error {
	for i, c := range categories {
		if _, err := a.Catalog.CreateCategory(ctx, shop.System, c.code, c.name, 10*(i+1)); err != nil {
			return fmt.Errorf("category %s: %w", c.code, err)
		}
	}
	byCode, err := categoriesByCode(ctx, a)
	if err != nil {
		return err
	}
	// Backwards, since lists put the newest first.
	for i, c := range slices.Backward(sampleProducts()) {
		c.product.SortOrder = 10 * (i + 1)
		c.product.CategoryID = new(byCode[c.category].ID)
		if _, err := a.Catalog.CreateProduct(ctx, shop.System, c.product); err != nil {
			return fmt.Errorf("product %s: %w", c.product.Code, err)
		}
	}
	return nil
}

func categoriesByCode(ctx context.Context, a *app.App) (map[string]db.Category, error) {
	all, err := a.DB.CategoryList(ctx)
	return rows.Index(all, func(c db.Category) string { return c.Code }), err
}

// productsOnSale returns their ids by code.
func productsOnSale(ctx context.Context, a *app.App) (map[string]uuid.UUID, error) {
	everything := catalog.Page{BeforeRank: math.MaxInt64, Before: uuid.Max, MaxRows: math.MaxInt32}
	listed, err := a.Catalog.List(ctx, catalog.Search{}, everything)
	if err != nil {
		return nil, err
	}
	wanted := rows.Map(listed, func(row db.ProductListRow) uuid.UUID { return row.ID })
	found, err := a.DB.ProductsAtStore(ctx, db.ProductsAtStoreParams{IDs: wanted})
	ids := map[string]uuid.UUID{}
	for _, row := range found {
		ids[row.Product.Code] = row.Product.ID
	}
	return ids, err
}
