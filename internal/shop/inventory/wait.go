package inventory

import (
	"context"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/rows"
	"larder/internal/shop"
)

// Stock comes late in the lock order. A transaction that waits for a batch which is stuck would hold its
// slot and its other batches meanwhile, and so hold up orders for other goods. The functions in this file
// let it do that waiting first, with none of those locks. They leave nothing locked.

// WaitForOrderBatches waits until no other transaction has locked any of the batches that an order holds.
func WaitForOrderBatches(ctx context.Context, tx *shop.Tx, orderID uuid.UUID) error {
	holds, err := tx.ReservationsByOrder(ctx, []uuid.UUID{orderID})
	if err != nil {
		return err
	}
	if len(holds) == 0 {
		return nil
	}
	batchIDs := rows.Map(holds, func(h db.ReservationsByOrderRow) uuid.UUID { return h.InventoryLock.BatchID })
	return await(ctx, tx, holds[0].InventoryLock.StoreID, batchIDs)
}

// WaitForProductBatches waits until no other transaction has locked any of a store's stock of a product.
func WaitForProductBatches(ctx context.Context, tx *shop.Tx, storeID, productID uuid.UUID) error {
	stock := db.StockWaitForProductParams{StoreID: storeID, ProductID: productID}
	return tx.AwaitLocks(ctx, func() error { return tx.StockWaitForProduct(ctx, stock) })
}

// await waits for one batch at a time, so that it holds none while it waits for another.
func await(ctx context.Context, tx *shop.Tx, storeID uuid.UUID, batchIDs []uuid.UUID) error {
	for _, id := range batchIDs {
		lock := func() error {
			return tx.StockWaitForBatch(ctx, db.StockWaitForBatchParams{StoreID: storeID, BatchID: id})
		}
		if err := tx.AwaitLocks(ctx, lock); err != nil {
			return err
		}
	}
	return nil
}
