package view

import (
	"context"
	"math"
	"slices"

	"github.com/google/uuid"

	"larder/db"
	"larder/graph/model"
	"larder/internal/platform/rows"
	"larder/internal/shop"
	"larder/internal/shop/catalog"
)

// A productKey is a product's position in one sort order.
type productKey struct {
	Sort model.ProductSort `json:"s"`
	Rank int64             `json:"r"`
	ID   uuid.UUID         `json:"i"`
}

// ListProducts returns a page of the products that a search finds.
func (v *View) ListProducts(
	ctx context.Context, search catalog.Search, sort model.ProductSort, first int, after *string,
) (*model.ProductConnection, error) {
	page, err := readPage(first, after, productKey{sort, math.MaxInt64, uuid.Max})
	if err != nil {
		return nil, err
	}
	if page.Before.Sort != sort {
		return nil, errCursor
	}
	found, err := v.fetchProductList(ctx, search, catalog.Page{
		Sort:       StoredEnum[string](sort),
		BeforeRank: page.Before.Rank,
		Before:     page.Before.ID,
		MaxRows:    page.MaxRows,
	})
	if err != nil {
		return nil, err
	}
	products, err := v.fetchListed(ctx, found[:min(len(found), first)])
	if err != nil {
		return nil, err
	}
	key := func(row db.ProductListRow) productKey { return productKey{sort, row.Rank, row.ID} }
	node := func(row db.ProductListRow) *model.Product {
		product := products[row.ID].Product
		product.Sales = row.Sales // those on the shelf may be older
		return v.ProductAtStore(shop.ProductAtStore{Product: product, StoreFen: row.StoreFen, InRange: row.InRange})
	}
	count := func() (int64, error) {
		search, err := v.withHorizon(ctx, search)
		if err != nil {
			return 0, err
		}
		return v.app.Catalog.Count(ctx, search)
	}
	return NewConnection(page, found, key, node, count), nil
}

// fetchListed returns the rows of a list's products. They come from the shelf, unless one of them was edited between
// the reading of the catalog's version and of the list.
func (v *View) fetchListed(ctx context.Context, listed []db.ProductListRow) (productRows, error) {
	if len(listed) == 0 {
		return nil, nil
	}
	ids := rows.Map(listed, listedID)
	products, err := v.fetchSharedProducts(ctx, ids)
	if err != nil {
		return nil, err
	}
	isBehind := func(row db.ProductListRow) bool {
		return products[row.ID] == nil || products[row.ID].Version < row.Version
	}
	if slices.ContainsFunc(listed, isBehind) {
		return v.fetchProducts(ctx, ids)
	}
	return products, nil
}

func listedID(row db.ProductListRow) uuid.UUID { return row.ID }

func (v *View) fetchProductList(
	ctx context.Context, search catalog.Search, page catalog.Page,
) ([]db.ProductListRow, error) {
	fetch := func() ([]db.ProductListRow, error) {
		search, err := v.withHorizon(ctx, search)
		if err != nil {
			return nil, err
		}
		return v.app.Catalog.List(ctx, search, page)
	}
	inStock := func(found []db.ProductListRow) []uuid.UUID {
		if !search.InStock {
			return nil
		}
		return rows.Map(found, listedID)
	}
	return fetchSharedList(ctx, v, []any{"product list", search, page}, fetch, inStock)
}

func (v *View) withHorizon(ctx context.Context, search catalog.Search) (_ catalog.Search, err error) {
	if search.InStock {
		search.Horizon, err = v.Horizon(ctx)
	}
	return search, err
}
