package payment

import (
	"context"
	"time"

	"larder/db"
	"larder/internal/shop"
)

// longestWait is more than any payment or refund waits for its next look.
const longestWait = time.Hour + time.Minute

// BringForward makes due the payments and refunds that a clock which ran ahead has left in the future.
func BringForward(ctx context.Context, tx *shop.Tx) error {
	latest := tx.Now.Add(longestWait)
	if err := tx.PaymentsBringForward(ctx, db.PaymentsBringForwardParams{Now: tx.Now, Latest: latest}); err != nil {
		return err
	}
	return tx.RefundsBringForward(ctx, db.RefundsBringForwardParams{Now: tx.Now, Latest: latest})
}
