package graph

import (
	"context"

	"github.com/google/uuid"

	"larder/db"
	"larder/graph/internal/exec"
	"larder/graph/internal/view"
	"larder/graph/model"
	"larder/internal/flow/picture"
	"larder/internal/flow/stock"
	"larder/internal/shop"
	"larder/internal/shop/catalog"
)

func (r *categoryResolver) Icon(ctx context.Context, obj *model.Category) (*model.Asset, error) {
	return view.Of(ctx).LoadAsset(ctx, db.AssetPurposeCategoryIcon, obj.ID)
}

func (r *mutationResolver) CategoryCreate(ctx context.Context, input model.CategoryInput, idempotencyKey *string) (*model.CategoryPayload, error) {
	ctx = r.withKey(ctx, idempotencyKey)
	icon := picture.CategoryIcon(input.IconID)
	category, err := r.app.Catalog.CreateCategory(ctx, view.Of(ctx).By(), input.Code, input.Name, input.SortOrder, icon)
	return &model.CategoryPayload{Category: view.Category(category)}, err
}

func (r *mutationResolver) CategoryUpdate(ctx context.Context, id uuid.UUID, input model.CategoryUpdateInput, version *int) (*model.CategoryPayload, error) {
	edit := func(c *db.Category) {
		set(&c.Name, input.Name)
		set(&c.SortOrder, input.SortOrder)
		set(&c.Visible, input.Visible)
	}
	var steps []catalog.CategoryStep
	if input.IconID.IsSet() {
		steps = append(steps, picture.CategoryIcon(input.IconID.Value()))
	}
	category, err := r.app.Catalog.UpdateCategory(ctx, view.Of(ctx).By(), id, version, edit, steps...)
	return &model.CategoryPayload{Category: view.Category(category)}, err
}

func (r *mutationResolver) ProductCreate(ctx context.Context, input model.ProductCreateInput, idempotencyKey *string) (*model.ProductPayload, error) {
	ctx = r.withKey(ctx, idempotencyKey)
	v := view.Of(ctx)
	attributeValues, err := attributes(input.Attributes)
	if err != nil {
		return nil, err
	}
	product, err := r.app.Catalog.CreateProduct(ctx, v.By(), db.Product{
		Code:          input.Code,
		Name:          input.Name,
		Subtitle:      input.Subtitle,
		Tags:          input.Tags,
		SortOrder:     input.SortOrder,
		CategoryID:    input.CategoryID,
		Part:          input.Part,
		Description:   input.Description,
		Attributes:    attributeValues,
		CutOptions:    input.CutOptions,
		PriceFen:      input.Price,
		Unit:          input.Unit,
		UnitGrams:     input.UnitGrams,
		Status:        view.StoredEnum[db.ProductStatus](input.Status),
		PurchaseLimit: input.PurchaseLimit,
		KeptBack:      input.KeptBack,
		ItemNo:        input.ItemNo,
		Barcodes:      input.Barcodes,
		StockUnit:     view.StoredEnum[db.StockUnit](input.StockUnit),
	})
	return &model.ProductPayload{Product: v.Product(product)}, err
}

func (r *mutationResolver) ProductUpdate(ctx context.Context, id uuid.UUID, input model.ProductUpdateInput) (*model.ProductPayload, error) {
	v := view.Of(ctx)
	attributeValues, err := attributes(input.Attributes)
	if err != nil {
		return nil, err
	}
	unit := view.StoredOptionalEnum[db.StockUnit](input.StockUnit)
	product, err := stock.UpdateProduct(ctx, r.app.Env, v.By(), id, input.Version, unit, func(p *db.Product) {
		set(&p.Name, input.Name)
		set(&p.PriceFen, input.Price)
		set(&p.Unit, input.Unit)
		set(&p.Status, view.StoredOptionalEnum[db.ProductStatus](input.Status))
		set(&p.SortOrder, input.SortOrder)
		set(&p.KeptBack, input.KeptBack)
		setOrClear(&p.Subtitle, input.Subtitle)
		setOrClear(&p.CategoryID, input.CategoryID)
		setOrClear(&p.Part, input.Part)
		setOrClear(&p.Description, input.Description)
		setOrClear(&p.UnitGrams, input.UnitGrams)
		setOrClear(&p.PurchaseLimit, input.PurchaseLimit)
		setOrClear(&p.ItemNo, input.ItemNo)
		if input.Barcodes != nil {
			p.Barcodes = input.Barcodes
		}
		if input.Tags != nil {
			p.Tags = input.Tags
		}
		if input.CutOptions != nil {
			p.CutOptions = input.CutOptions
		}
		if input.Attributes != nil {
			p.Attributes = attributeValues
		}
	})
	return &model.ProductPayload{Product: v.Product(product)}, err
}

func (r *productResolver) Category(ctx context.Context, obj *model.Product) (*model.Category, error) {
	return view.Of(ctx).LoadCategory(ctx, obj.CategoryID)
}

func (r *productResolver) Images(ctx context.Context, obj *model.Product) ([]*model.Asset, error) {
	return view.Of(ctx).LoadAssets(ctx, db.AssetPurposeProduct, obj.ID)
}

func (r *productResolver) DetailImages(ctx context.Context, obj *model.Product) ([]*model.Asset, error) {
	return view.Of(ctx).LoadAssets(ctx, db.AssetPurposeProductDetail, obj.ID)
}

func (r *productResolver) TracesOnSale(ctx context.Context, obj *model.Product) ([]*model.TraceRecord, error) {
	v, err := view.OfProduct(ctx, obj, nil)
	if err != nil {
		return nil, err
	}
	return v.LoadTracesOnSale(ctx, obj)
}

func (r *productResolver) Attributes(ctx context.Context, obj *model.Product) ([]*model.Attribute, error) {
	return view.Attributes(obj), nil
}

func (r *productResolver) Price(ctx context.Context, obj *model.Product, storeID *uuid.UUID) (int64, error) {
	v, err := view.OfProduct(ctx, obj, storeID)
	if err != nil {
		return 0, err
	}
	terms, err := v.LoadTerms(ctx, obj.ID)
	return terms.StoreFen, err
}

func (r *productResolver) Available(ctx context.Context, obj *model.Product, storeID *uuid.UUID) (int, error) {
	v, err := view.OfProduct(ctx, obj, storeID)
	if err != nil {
		return 0, err
	}
	return v.LoadAvailable(ctx, obj.ID)
}

func (r *productResolver) Batches(ctx context.Context, obj *model.Product, first int, after *string) (*model.Connection[model.Batch], error) {
	page, err := view.PageOfIDs(first, after)
	if err != nil {
		return nil, err
	}
	v, err := view.OfProduct(ctx, obj, nil)
	if err != nil {
		return nil, err
	}
	return v.LoadBatches(ctx, obj.ID, page)
}

func (r *queryResolver) Categories(ctx context.Context) ([]*model.Category, error) {
	return view.Of(ctx).ListCategories(ctx)
}

func (r *queryResolver) Products(ctx context.Context, categoryID *uuid.UUID, filter *model.ProductFilter, sort model.ProductSort, first int, after *string, storeID *uuid.UUID) (*model.Connection[model.Product], error) {
	v := view.Of(ctx)
	given := orZero(filter)
	attributeValues, err := attributes(given.Attributes)
	if err != nil {
		return nil, err
	}
	search := catalog.Search{
		Staff:            v.IsStaff(ctx),
		InRange:          given.InRange,
		Overridden:       given.Overridden,
		Status:           view.StoredOptionalEnum[db.ProductStatus](given.Status),
		Text:             orZero(given.Text),
		Tag:              orZero(given.Tag),
		CouponTemplateID: given.CouponTemplateID,
		ProductFilter: shop.ProductFilter{
			CategoryID: categoryID,
			MinFen:     given.MinPrice,
			MaxFen:     given.MaxPrice,
			Attributes: attributeValues,
			InStock:    given.InStock,
		},
		StoreID: v.StoreID,
	}
	return v.ListProducts(ctx, search, sort, first, after)
}

func (r *queryResolver) Product(ctx context.Context, id uuid.UUID, storeID *uuid.UUID) (*model.Product, error) {
	v := view.Of(ctx)
	p, err := v.LoadProduct(ctx, id)
	if p != nil && p.Status != model.ProductStatusActive && !v.IsStaff(ctx) {
		return nil, err
	}
	return p, err
}

func (r *queryResolver) ProductTags(ctx context.Context, storeID *uuid.UUID) ([]string, error) {
	return r.app.DB.ProductTags(ctx, view.Of(ctx).StoreID)
}

func (r *queryResolver) Trace(ctx context.Context, batchNo string) (*model.TraceRecord, error) {
	return view.Of(ctx).LookUpTrace(ctx, batchNo)
}

func (r *traceRecordResolver) Product(ctx context.Context, obj *model.TraceRecord) (*model.Product, error) {
	return view.Of(ctx).At(obj.StoreID).LoadProduct(ctx, obj.ProductID)
}

func (r *traceRecordResolver) Certificates(ctx context.Context, obj *model.TraceRecord) ([]*model.Asset, error) {
	return view.Of(ctx).LoadAssets(ctx, db.AssetPurposeCertificate, obj.SourceID)
}

func (r *Resolver) Category() exec.CategoryResolver { return &categoryResolver{r} }

func (r *Resolver) Product() exec.ProductResolver { return &productResolver{r} }

func (r *Resolver) TraceRecord() exec.TraceRecordResolver { return &traceRecordResolver{r} }

type (
	categoryResolver    struct{ *Resolver }
	productResolver     struct{ *Resolver }
	traceRecordResolver struct{ *Resolver }
)
