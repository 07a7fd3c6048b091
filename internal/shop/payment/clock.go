package payment

import (
	"context"
	"time"

	"larder/db"
	"larder/internal/shop"
)

// longestWait is more than any payment or refund waits for its next check.
const longestWait = time.Hour + time.Minute

// ResetSkewedDueTimes makes due the payments and refunds that a clock which ran ahead has left in the future.
func ResetSkewedDueTimes(ctx context.Context, tx *shop.Tx) error {
	latest := tx.Now.Add(longestWait)
	if err := tx.PaymentsResetSkewed(ctx, db.PaymentsResetSkewedParams{Now: tx.Now, Latest: latest}); err != nil {
		return err
	}
	return tx.RefundsResetSkewed(ctx, db.RefundsResetSkewedParams{Now: tx.Now, Latest: latest})
}
