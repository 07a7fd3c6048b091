// Package margin keeps the ledger of sales in step with the orders. The report that reads it is in package report.
package margin

import (
	"context"
	"fmt"
	"time"

	"larder/db"
	"larder/internal/shop"
	"larder/internal/shop/inventory"
	"larder/internal/shop/order"
	"larder/internal/shop/takings"
)

// SyncOrder works out what a locked order's sale entries should add up to, and appends the difference, dated now.
// Whatever changes a packed order's money or batches calls it, and so does unpacking. It takes no lock, and is safe
// to repeat.
func SyncOrder(ctx context.Context, tx *shop.Tx, o db.Order) error {
	return syncAt(ctx, tx, o, tx.Now)
}

// SyncPacking is [SyncOrder] for an order that has just been marked packed, at a time that may be past.
func SyncPacking(ctx context.Context, tx *shop.Tx, o db.Order) error {
	return syncAt(ctx, tx, o, *o.PackedAt)
}

func syncAt(ctx context.Context, tx *shop.Tx, o db.Order, at time.Time) (err error) {
	var (
		posted       []takings.Entry
		lines        []db.OrderItem
		payments     []db.Payment
		reservations []db.ReservationsByOrderRow
		bonusFen     int64
	)
	reads := tx.NewBatch()
	takings.QueueTotals(reads, o.ID, shop.Into(&posted))
	if o.PackedAt != nil {
		shop.Queue(reads, (*db.Queries).OrderItemsOfOrder, o.ID, shop.Into(&lines))
		shop.Queue(reads, (*db.Queries).PaymentsOfOrder, o.ID, shop.Into(&payments))
		inventory.QueueReservations(reads, o.ID, &reservations)
		shop.Queue(reads, (*db.Queries).BonusKept, o.ID, shop.Into(&bonusFen))
	}
	if err := reads.Send(ctx); err != nil {
		return fmt.Errorf("read the order's goods and money: %w", err)
	}
	if o.PackedAt == nil {
		return takings.Post(ctx, tx, o, posted, nil, at)
	}

	account := order.NewAccount(o, lines, nil, payments...) // an after-sale counts only through its refunds
	if len(posted) == 0 && o.PackedAt.Before(at) {
		if posted, err = postEarlierPacking(ctx, tx, *account, reservations); err != nil {
			return err
		}
	}
	return takings.Post(ctx, tx, o, posted, withBonus(entries(*account, reservations), bonusFen), at)
}

// postEarlierPacking enters an order that was packed before the ledger's start, as it was before this transaction's
// refunds. Only those then count today.
func postEarlierPacking(
	ctx context.Context, tx *shop.Tx, account order.Account, reservations []db.ReservationsByOrderRow,
) ([]takings.Entry, error) {
	o := account.Order
	refunded, err := tx.RefundsGrantedSince(ctx, db.RefundsGrantedSinceParams{OrderID: o.ID, Since: tx.Now})
	if err != nil {
		return nil, fmt.Errorf("sum the new refunds: %w", err)
	}
	account.RetainedFen += refunded
	earlier := entries(account, reservations)
	return earlier, takings.Post(ctx, tx, o, nil, earlier, *o.PackedAt)
}
