package view

import (
	"context"
	"strconv"

	"github.com/google/uuid"

	"larder/db"
	"larder/graph/model"
	"larder/internal/shop"
	"larder/internal/shop/store"
)

func (v *View) Batch(b db.BatchStock) *model.Batch {
	v.batches.note(b.ID)
	v.batchNos.note(b.BatchNo)
	v.products.note(b.ProductID)
	v.suppliers.noteOptional(b.SupplierID)
	batch := &model.Batch{
		ID: b.ID, BatchNo: b.BatchNo, ProductID: b.ProductID, Supplier: b.Supplier, SupplierID: b.SupplierID, Cost: b.CostFen,
		ProducedOn: b.ProducedOn, ReceivedAt: b.ReceivedAt, ExpiresAt: b.ExpiresAt, Total: b.TotalQty, Reserved: b.ReservedQty,
		OnSale: b.OnSale && v.app.Now().Before(b.ExpiresAt), RecallReason: b.RecallReason, Version: b.Version,
		TraceURL: v.app.TraceURL(b.BatchNo), QRCodeURL: v.app.TraceURL(b.BatchNo) + "/qr.png",
	}
	if n := len(b.Ancestors); n > 0 {
		batch.CutFromID = &b.Ancestors[n-1]
		v.batches.note(*batch.CutFromID)
	}
	return batch
}

// BatchInStore reads a batch with a store's stock as it is now; nil if the store never had the batch.
func (v *View) BatchInStore(ctx context.Context, storeID, batchID uuid.UUID) (*model.Batch, error) {
	found, err := v.app.DB.BatchStockGet(ctx, db.BatchStockGetParams{StoreID: storeID, BatchID: batchID})
	if err != nil {
		return nil, shop.IfMissing(err, nil)
	}
	return v.Batch(found), nil
}

// BatchPayload answers a mutation that changed a batch in every store, with one store's stock of it.
func (v *View) BatchPayload(ctx context.Context, storeID, batchID uuid.UUID) (*model.BatchPayload, error) {
	batch, err := v.BatchInStore(ctx, storeID, batchID)
	return &model.BatchPayload{Batch: batch}, err
}

func (v *View) LoadBatches(ctx context.Context, productID uuid.UUID, p Page[uuid.UUID]) (*model.BatchConnection, error) {
	count := func(productID uuid.UUID) (int64, error) {
		return load(v, "batch count", &v.products, productID, func(ids []uuid.UUID) (map[uuid.UUID]int64, error) {
			found, err := v.app.DB.BatchCountsByProduct(ctx, db.BatchCountsByProductParams{
				StoreID: store.First, ProductIDs: ids,
			})
			return index(found, func(row db.BatchCountsByProductRow) (uuid.UUID, int64) { return row.ProductID, row.Count }), err
		})
	}
	return load(v, pageName[uuid.UUID]{"batches", p}, &v.products, productID, func(ids []uuid.UUID) (map[uuid.UUID]*model.BatchConnection, error) {
		found, err := v.app.DB.BatchPagesByProduct(ctx, db.BatchPagesByProductParams{
			StoreID: store.First, ProductIDs: ids, Before: p.Before, MaxRows: p.MaxRows,
		})
		return connectEach(p, ids, found, func(b db.BatchStock) (_, _ uuid.UUID) { return b.ProductID, b.ID }, v.Batch, count), err
	})
}

func (v *View) movement(m db.InventoryMovement) *model.StockMovement {
	v.orders.noteOptional(m.OrderID)
	v.people.noteOptional(m.OperatorID)
	return &model.StockMovement{
		ID: strconv.FormatInt(m.ID, 10), Type: upper[model.MovementType](m.Type), Quantity: m.Quantity,
		TotalAfter: m.TotalAfter, ReservedAfter: m.ReservedAfter, OrderID: m.OrderID, OperatorID: m.OperatorID,
		Cause: cause(m.Cause), Note: m.Note, CreatedAt: m.CreatedAt,
	}
}

func (v *View) LoadMovements(ctx context.Context, batchID uuid.UUID, p Page[int64]) (*model.StockMovementConnection, error) {
	count := func(batchID uuid.UUID) (int64, error) {
		return load(v, "movement count", &v.batches, batchID, func(ids []uuid.UUID) (map[uuid.UUID]int64, error) {
			found, err := v.app.DB.MovementCountsByBatch(ctx, db.MovementCountsByBatchParams{
				StoreID: store.First, BatchIDs: ids,
			})
			return index(found, func(row db.MovementCountsByBatchRow) (uuid.UUID, int64) { return row.BatchID, row.Count }), err
		})
	}
	return load(v, pageName[int64]{"movements", p}, &v.batches, batchID, func(ids []uuid.UUID) (map[uuid.UUID]*model.StockMovementConnection, error) {
		found, err := v.app.DB.MovementPagesByBatch(ctx, db.MovementPagesByBatchParams{
			StoreID: store.First, BatchIDs: ids, Before: p.Before, MaxRows: p.MaxRows,
		})
		return connectEach(p, ids, found, func(m db.InventoryMovement) (uuid.UUID, int64) { return m.BatchID, m.ID }, v.movement, count), err
	})
}

func (v *View) LoadBatchOrders(ctx context.Context, batchID uuid.UUID, p Page[uuid.UUID]) (*model.OrderConnection, error) {
	count := func(batchID uuid.UUID) (int64, error) {
		return load(v, "batch order count", &v.batches, batchID, func(ids []uuid.UUID) (map[uuid.UUID]int64, error) {
			found, err := v.app.DB.OrderCountsByBatch(ctx, ids)
			return index(found, func(row db.OrderCountsByBatchRow) (uuid.UUID, int64) { return row.BatchID, row.Count }), err
		})
	}
	return load(v, pageName[uuid.UUID]{"batch orders", p}, &v.batches, batchID, func(ids []uuid.UUID) (map[uuid.UUID]*model.OrderConnection, error) {
		found, err := v.app.DB.OrderPagesByBatch(ctx, db.OrderPagesByBatchParams{BatchIDs: ids, Before: p.Before, MaxRows: p.MaxRows})
		return connectEach(p, ids, found,
			func(row db.OrderPagesByBatchRow) (_, _ uuid.UUID) { return row.BatchID, row.Order.ID },
			func(row db.OrderPagesByBatchRow) *model.Order { return v.Order(row.Order) }, count), err
	})
}
