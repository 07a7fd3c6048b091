package view

import (
	"context"

	"github.com/google/uuid"

	"larder/db"
	"larder/graph/model"
	"larder/internal/shop"
	"larder/internal/shop/catalog"
)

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
	if err != nil {
		return nil, err
	}
	if !catalog.TraceIsPublic(product, trace.Recalled) {
		return nil, nil
	}
	return trace, nil
}

// LoadTracesOnSale loads the trace records of the batches that a product's next orders will get.
func (v *View) LoadTracesOnSale(ctx context.Context, product *model.Product) ([]*model.TraceRecord, error) {
	if product.Status != model.ProductStatusActive {
		return nil, nil
	}
	batchNos, err := load(
		v,
		"traces on sale",
		&v.products,
		product.ID,
		func(ids []uuid.UUID) (map[uuid.UUID][]string, error) {
			horizon, err := v.Horizon(ctx)
			if err != nil {
				return nil, err
			}
			found, err := v.app.DB.TracedBatchesOnSale(ctx, db.TracedBatchesOnSaleParams{
				ProductIDs:      ids,
				StoreID:         v.StoreID,
				GoodUntil:       horizon.GoodUntil,
				MarkedDown:      horizon.MarkedDown,
				MarkedDownUntil: horizon.MarkedDownUntil,
			})
			return group(found, func(row db.TracedBatchesOnSaleRow) (uuid.UUID, string) {
				v.batchNos.register(row.BatchNo)
				return row.ProductID, row.BatchNo
			}), err
		},
	)
	if err != nil {
		return nil, err
	}
	traces := make([]*model.TraceRecord, len(batchNos))
	for i, batchNo := range batchNos {
		traces[i], err = v.LoadTrace(ctx, batchNo)
		if err != nil {
			return nil, err
		}
	}
	return traces, nil
}

func (v *View) LoadTrace(ctx context.Context, batchNo string) (*model.TraceRecord, error) {
	return load(v, "trace", &v.batchNos, batchNo, func(batchNos []string) (map[string]*model.TraceRecord, error) {
		found, err := v.app.DB.TracesByBatchNo(ctx, batchNos)
		return index(found, func(row db.TracesByBatchNoRow) (string, *model.TraceRecord) {
			trace := row.TraceRecord
			batch := row.ProductBatch
			v.products.register(batch.ProductID)
			v.batches.register(batch.ID)
			v.batches.register(trace.BatchID)
			return batch.BatchNo, &model.TraceRecord{
				BatchNo:               batch.BatchNo,
				StoreID:               v.StoreID,
				BatchID:               batch.ID,
				SourceID:              trace.BatchID,
				ProductID:             batch.ProductID,
				ExpiresAt:             batch.ExpiresAt,
				Recalled:              batch.Status == db.BatchStatusRecalled,
				Origin:                trace.Origin,
				FarmName:              trace.FarmName,
				FarmAddress:           trace.FarmAddress,
				Breed:                 trace.Breed,
				Feed:                  trace.Feed,
				SlaughteredOn:         trace.SlaughteredOn,
				QuarantineCertificate: trace.QuarantineCertificate,
				QualityCertificate:    trace.QualityCertificate,
				Version:               trace.Version,
			}
		}), err
	})
}
