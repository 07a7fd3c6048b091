package inventory

import (
	"context"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
)

// MarkBuyerTold records whether an order's buyer has been told of a batch's recall, and reports
// whether that is a change.
func MarkBuyerTold(ctx context.Context, tx *shop.Tx, batchID, orderID uuid.UUID, told bool) (bool, error) {
	if !told {
		removed, err := tx.RecallContactDelete(ctx, db.RecallContactDeleteParams{BatchID: batchID, OrderID: orderID})
		return removed > 0, err
	}
	added, err := tx.RecallContactAdd(ctx, db.RecallContactAddParams{
		BatchID: batchID, OrderID: orderID, ToldBy: tx.By.Operator(), ToldAt: tx.Now,
	})
	return added > 0, err
}
