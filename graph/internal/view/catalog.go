package view

import (
	"context"
	"maps"
	"slices"

	"github.com/google/uuid"

	"larder/db"
	"larder/graph/model"
	"larder/internal/platform/rows"
	"larder/internal/shop"
)

func Category(c db.Category) *model.Category {
	return &model.Category{
		ID:        c.ID,
		Code:      c.Code,
		Name:      c.Name,
		SortOrder: c.SortOrder,
		Visible:   c.Visible,
		Version:   c.Version,
	}
}

func (v *View) loadCategoryRows(ctx context.Context) ([]db.Category, error) {
	return loadAllShared(ctx, v, "category rows", func() ([]db.Category, error) { return v.app.DB.CategoryList(ctx) })
}

// ListCategories returns all categories to staff, and the visible ones to anyone else.
func (v *View) ListCategories(ctx context.Context) ([]*model.Category, error) {
	found, err := v.loadCategoryRows(ctx)
	isStaff := v.IsStaff(ctx)
	categories := make([]*model.Category, 0, len(found))
	for _, row := range found {
		if row.Visible || isStaff {
			v.categories.register(row.ID)
			categories = append(categories, Category(row))
		}
	}
	return categories, err
}

// LoadCategory returns nil for no id.
func (v *View) LoadCategory(ctx context.Context, id *uuid.UUID) (*model.Category, error) {
	if id == nil {
		return nil, nil
	}
	categories, err := loadAll(v, "categories", func() (map[uuid.UUID]*model.Category, error) {
		found, err := v.loadCategoryRows(ctx)
		return index(found, func(c db.Category) (uuid.UUID, *model.Category) {
			v.categories.register(c.ID)
			return c.ID, Category(c)
		}), err
	})
	return categories[*id], err
}

// Product converts a row. It takes no price from it: that is the store's, and comes from [View.LoadTerms].
func (v *View) Product(row db.Product) *model.Product {
	v.products.register(row.ID)
	return &model.Product{
		ID:            row.ID,
		StoreID:       v.StoreID,
		Code:          row.Code,
		Name:          row.Name,
		Subtitle:      row.Subtitle,
		Tags:          row.Tags,
		SortOrder:     row.SortOrder,
		CategoryID:    row.CategoryID,
		Part:          row.Part,
		Description:   row.Description,
		Unit:          row.Unit,
		UnitGrams:     row.UnitGrams,
		StockUnit:     apiEnum[model.StockUnit](row.StockUnit),
		Status:        apiEnum[model.ProductStatus](row.Status),
		Sales:         int(max(row.Sales, 0)),
		Version:       row.Version,
		CutOptions:    row.CutOptions,
		PurchaseLimit: row.PurchaseLimit,
		KeptBack:      &row.KeptBack,
		ItemNo:        row.ItemNo,
		Barcodes:      row.Barcodes,
		AttributeMap:  row.Attributes,
	}
}

// Attributes returns a product's attributes by name.
func Attributes(product *model.Product) []*model.Attribute {
	return rows.Map(slices.Sorted(maps.Keys(product.AttributeMap)), func(name string) *model.Attribute {
		return &model.Attribute{Name: name, Value: product.AttributeMap[name]}
	})
}

// LoadProduct loads a product whatever its status.
func (v *View) LoadProduct(ctx context.Context, id uuid.UUID) (*model.Product, error) {
	row, err := v.loadProductRow(ctx, id)
	if row.ID == uuid.Nil {
		return nil, err
	}
	return v.Product(row), err
}

// LoadShownProduct is [View.LoadProduct], but it returns a draft only to staff.
func (v *View) LoadShownProduct(ctx context.Context, id uuid.UUID) (*model.Product, error) {
	product, err := v.LoadProduct(ctx, id)
	if product != nil && product.Status == model.ProductStatusDraft && !v.IsStaff(ctx) {
		return nil, err
	}
	return product, err
}

func (v *View) loadProductRow(ctx context.Context, id uuid.UUID) (db.Product, error) {
	row, err := v.loadProductAtStore(ctx, id)
	return row.Product, err
}

// loadProductAtStore returns the zero value for a product that does not exist.
func (v *View) loadProductAtStore(ctx context.Context, id uuid.UUID) (shop.ProductAtStore, error) {
	row, err := load(v, "product", &v.products, id, func(ids []uuid.UUID) (productRows, error) {
		if v.catalogVersion != nil {
			return v.fetchProducts(ctx, ids) // its sales must not age on the shelf and in the cache too
		}
		return v.fetchSharedProducts(ctx, ids)
	})
	return rows.Or(row, shop.ProductAtStore{}), err
}

// productRows are by their ids.
type productRows = map[uuid.UUID]*shop.ProductAtStore

func (v *View) fetchSharedProducts(ctx context.Context, ids []uuid.UUID) (productRows, error) {
	return fetchShared(ctx, v, "product", ids, func(missing []uuid.UUID) (productRows, error) {
		return v.fetchProducts(ctx, missing)
	})
}

func (v *View) fetchProducts(ctx context.Context, ids []uuid.UUID) (productRows, error) {
	found, err := v.app.DB.ProductsAtStore(ctx, db.ProductsAtStoreParams{StoreID: v.StoreID, IDs: ids})
	return index(found, func(row db.ProductsAtStoreRow) (uuid.UUID, *shop.ProductAtStore) {
		return row.Product.ID, &shop.ProductAtStore{Product: row.Product, StoreFen: row.StoreFen, InRange: row.InRange}
	}), err
}

func (v *View) LoadAvailable(ctx context.Context, productID uuid.UUID) (int, error) {
	return load(v, "available", &v.products, productID, func(ids []uuid.UUID) (map[uuid.UUID]int, error) {
		return v.app.Supply.Available(ctx, v.StoreID, ids, v.needsFresh(ctx), v.Horizon)
	})
}
