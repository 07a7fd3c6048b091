package stock

import (
	"context"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/rows"
	"larder/internal/shop"
	"larder/internal/shop/audit"
	"larder/internal/shop/inventory"
	"larder/internal/shop/order"
)

var (
	errNotRecalled = shop.Refuse(shop.WrongState, "该批次没有被召回", "This batch has not been recalled.").At("batchNo")
	errNotABuyer   = shop.Refuse(shop.NotFound, "该订单不涉及这个批次", "This order has had none of that batch.").At("batchNo")
)

// RecallScope returns a store's stock of the batches that a recall of one stops, oldest first; none for an
// unknown number.
func RecallScope(ctx context.Context, q *db.Queries, storeID uuid.UUID, batchNo string) ([]db.BatchStock, error) {
	ids, err := RecallScopeIDs(ctx, q, &batchNo)
	if err != nil {
		return nil, err
	}
	return q.BatchStockByID(ctx, db.BatchStockByIDParams{StoreID: storeID, IDs: ids})
}

// RecallScopeIDs returns the ids of the batches that a recall of one stops, in whichever
// store they are, or, for a nil number, those of every recalled batch.
func RecallScopeIDs(ctx context.Context, q *db.Queries, batchNo *string) ([]uuid.UUID, error) {
	if batchNo == nil {
		return q.RecallBatchIDs(ctx)
	}
	batch, err := q.BatchByNo(ctx, *batchNo)
	if err != nil {
		return nil, shop.IfMissing(err, nil)
	}
	batches, err := q.BatchesInRecall(ctx, batch.ID)
	return rows.Map(batches, func(b db.ProductBatch) uuid.UUID { return b.ID }), err
}

// MarkBuyerTold records whether staff have told an order's buyer of a batch's recall. Safe to repeat.
func MarkBuyerTold(ctx context.Context, env *shop.Env, by shop.Actor, batchNo, orderNo string, told bool) error {
	return env.InTx(ctx, by, func(tx *shop.Tx) error {
		batch, err := inventory.Find(ctx, tx.Queries, batchNo)
		if err != nil {
			return err
		}
		if batch.Status != db.BatchStatusRecalled {
			return errNotRecalled
		}
		o, err := order.Find(ctx, tx.Queries, by, orderNo)
		if err != nil {
			return err
		}
		isBuyer, err := tx.RecallBuyerExists(ctx, db.RecallBuyerExistsParams{BatchID: batch.ID, OrderID: o.ID})
		if err != nil {
			return err
		}
		if !isBuyer {
			return errNotABuyer
		}
		changed, err := inventory.MarkBuyerTold(ctx, tx, batch.ID, o.ID, told)
		if err != nil {
			return err
		}
		if !changed {
			return nil // a retry, or a colleague was first
		}
		return audit.Record(ctx, tx, audit.Entry{
			Action: "recallBuyerMark", Target: audit.Target("order", o.OrderNo),
			After: map[string]any{"batchNo": batch.BatchNo, "told": told},
		})
	})
}
