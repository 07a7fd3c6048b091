package inventory

import (
	"context"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/rows"
	"larder/internal/shop"
)

// Stock comes late in the lock order. A transaction that waits for a stuck batch would meanwhile keep its
// delivery slot and its other batches locked, and so delay orders for other goods. The functions in this file
// let it wait first, before it has any of those locks. They leave nothing locked.

// WaitForOrderBatches waits until no other transaction has locked any of the batches that an order has reserved.
func WaitForOrderBatches(ctx context.Context, tx *shop.Tx, orderID uuid.UUID) error {
	reservations, err := Reservations(ctx, tx.Queries, orderID)
	if err != nil {
		return err
	}
	if len(reservations) == 0 {
		return nil
	}
	batchIDs := rows.Map(reservations, reservedBatchID)
	return waitForEachBatch(ctx, tx, reservations[0].InventoryLock.StoreID, batchIDs)
}

// WaitForProductBatches waits until no other transaction has locked any of a store's stock of a product.
func WaitForProductBatches(ctx context.Context, tx *shop.Tx, storeID, productID uuid.UUID) error {
	stock := db.StockWaitForProductParams{StoreID: storeID, ProductID: productID}
	return tx.WaitForLocks(func() error { return tx.StockWaitForProduct(ctx, stock) })
}

// waitForEachBatch waits for one batch at a time, so that it has none locked while it waits for another.
func waitForEachBatch(ctx context.Context, tx *shop.Tx, storeID uuid.UUID, batchIDs []uuid.UUID) error {
	locks := rows.Map(batchIDs, func(id uuid.UUID) func() error {
		stock := db.StockWaitForBatchParams{StoreID: storeID, BatchID: id}
		return func() error { return tx.Later.StockWaitForBatch(ctx, stock) }
	})
	return tx.WaitForLocks(locks...)
}
