package view

import (
	"context"
	"maps"
	"math"
	"slices"

	"github.com/google/uuid"

	"larder/db"
	"larder/graph/model"
	"larder/internal/platform/rows"
	"larder/internal/shop"
	"larder/internal/shop/catalog"
	"larder/internal/shop/store"
)

func Category(c db.Category) *model.Category {
	return &model.Category{ID: c.ID, Code: c.Code, Name: c.Name, SortOrder: c.SortOrder, Visible: c.Visible, Version: c.Version}
}

// LoadCategory returns nil for no id.
func (v *View) LoadCategory(ctx context.Context, id *uuid.UUID) (*model.Category, error) {
	if id == nil {
		return nil, nil
	}
	categories, err := loadAll(v, "categories", func() (map[uuid.UUID]*model.Category, error) {
		found, err := v.app.DB.CategoryList(ctx)
		return index(found, func(c db.Category) (uuid.UUID, *model.Category) { return c.ID, Category(c) }), err
	})
	return categories[*id], err
}

func (v *View) Product(p db.Product) *model.Product {
	v.products.note(p.ID)
	return &model.Product{
		ID: p.ID, Code: p.Code, Name: p.Name, CategoryID: p.CategoryID, Part: p.Part, Description: p.Description,
		Price: p.PriceFen, Unit: p.Unit, UnitGrams: p.UnitGrams, Status: upper[model.ProductStatus](p.Status),
		Sales: int(max(p.Sales, 0)), Version: p.Version, CutOptions: p.CutOptions, PurchaseLimit: p.PurchaseLimit,
		Attributes: rows.Map(slices.Sorted(maps.Keys(p.Attributes)), func(name string) *model.Attribute {
			return &model.Attribute{Name: name, Value: p.Attributes[name]}
		}),
	}
}

// LoadProduct loads a product whatever its status.
func (v *View) LoadProduct(ctx context.Context, id uuid.UUID) (*model.Product, error) {
	p, err := v.loadProductRow(ctx, id)
	if p.ID == uuid.Nil {
		return nil, err
	}
	return v.Product(p), err
}

// LoadShownProduct is [View.LoadProduct], but a draft is there only for staff.
func (v *View) LoadShownProduct(ctx context.Context, id uuid.UUID) (*model.Product, error) {
	p, err := v.LoadProduct(ctx, id)
	if p != nil && p.Status == model.ProductStatusDraft && !v.IsStaff(ctx) {
		return nil, err
	}
	return p, err
}

func (v *View) loadProductRow(ctx context.Context, id uuid.UUID) (db.Product, error) {
	return load(v, "product", &v.products, id, func(ids []uuid.UUID) (map[uuid.UUID]db.Product, error) {
		return v.app.Catalog.Products(ctx, ids)
	})
}

func (v *View) LoadAvailable(ctx context.Context, productID uuid.UUID) (int, error) {
	return load(v, "available", &v.products, productID, func(ids []uuid.UUID) (map[uuid.UUID]int, error) {
		return v.app.Inventory.Available(ctx, store.First, ids, v.needsFresh(ctx))
	})
}

// A productKey is a product's place in one sort.
type productKey struct {
	Sort model.ProductSort `json:"s"`
	Rank int64             `json:"r"`
	ID   uuid.UUID         `json:"i"`
}

// ListProducts returns a page of the products that a search finds.
func (v *View) ListProducts(ctx context.Context, search catalog.Search, sort model.ProductSort, first int, after *string) (*model.ProductConnection, error) {
	p, err := readPage(first, after, productKey{sort, math.MaxInt64, uuid.Max})
	if err != nil {
		return nil, err
	}
	if p.Before.Sort != sort {
		return nil, errCursor
	}
	found, err := v.app.Catalog.List(ctx, search, catalog.Page{Sort: StoredEnum[string](sort), BeforeRank: p.Before.Rank, Before: p.Before.ID, MaxRows: p.MaxRows})
	return NewConnection(p, found,
		func(row db.ProductListRow) productKey { return productKey{sort, row.Rank, row.Product.ID} },
		func(row db.ProductListRow) *model.Product { return v.Product(row.Product) },
		func() (int64, error) { return v.app.Catalog.Count(ctx, search) }), err
}

// LookUpTrace is [View.LoadTrace] for a caller who has nothing but the batch's number.
func (v *View) LookUpTrace(ctx context.Context, batchNo string) (*model.TraceRecord, error) {
	batch, err := v.app.DB.BatchByNo(ctx, batchNo)
	if err != nil {
		return nil, shop.IfMissing(err, nil)
	}
	trace, err := v.LoadTrace(ctx, batch.BatchNo)
	if trace == nil || v.IsStaff(ctx) {
		return trace, err
	}
	product, err := v.loadProductRow(ctx, trace.ProductID)
	if err != nil || !catalog.TraceIsPublic(product, trace.Recalled) {
		return nil, err
	}
	return trace, nil
}

func (v *View) LoadTrace(ctx context.Context, batchNo string) (*model.TraceRecord, error) {
	return load(v, "trace", &v.batchNos, batchNo, func(batchNos []string) (map[string]*model.TraceRecord, error) {
		found, err := v.app.DB.TracesByBatchNo(ctx, batchNos)
		return index(found, func(row db.TracesByBatchNoRow) (string, *model.TraceRecord) {
			t, b := row.TraceRecord, row.ProductBatch
			v.products.note(b.ProductID)
			v.batches.note(t.BatchID)
			return b.BatchNo, &model.TraceRecord{
				BatchNo: b.BatchNo, SourceID: t.BatchID, ProductID: b.ProductID, ExpiresAt: b.ExpiresAt, Recalled: b.Status == db.BatchStatusRecalled,
				Origin: t.Origin, FarmName: t.FarmName, FarmAddress: t.FarmAddress, Breed: t.Breed, Feed: t.Feed,
				SlaughteredOn: t.SlaughteredOn, QuarantineCertificate: t.QuarantineCertificate, QualityCertificate: t.QualityCertificate, Version: t.Version,
			}
		}), err
	})
}
