package payment

import (
	"context"
	"fmt"
	"time"

	"larder/internal/shop"
)

// MarkRestored records that the database has just come out of a backup, so that
// any order may have been paid or refunded without its knowing. No money or goods
// then move on an order until WeChat has been asked about it. Safe to repeat.
func MarkRestored(ctx context.Context, tx *shop.Tx) error {
	// These may have been paid since the backup. With a payment open, WeChat is asked before they expire.
	unpaid, err := tx.OrdersAwaitingPayment(ctx)
	if err != nil {
		return err
	}
	for _, o := range unpaid {
		payments, err := LockOfOrder(ctx, tx, o.ID)
		if err != nil {
			return err
		}
		if _, err := Open(ctx, tx, o, payments); err != nil {
			return fmt.Errorf("open the payment of order %s: %w", o.OrderNo, err)
		}
	}
	if err := tx.PaymentsMarkRestored(ctx, tx.Now); err != nil {
		return err
	}
	return tx.RestoreDayAdd(ctx, shop.Day(tx.Now.In(BillZone)))
}

// MarkBillsMatched records that every bill up to a day has been matched, so that nothing
// which a restore lost before the end of that day is still to be found.
func MarkBillsMatched(ctx context.Context, tx *shop.Tx, last time.Time) error {
	return tx.RestoreDaysClear(ctx, last)
}
