package inventory

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/rows"
	"larder/internal/shop"
)

// The functions in this file work on one order's holds. The caller has locked the order.

var (
	errHeldRecalled = shop.Refuse(shop.NotOnSale, "批次 %s 已召回，不能出库", "Batch %s has been recalled and must not go out.")
	errWouldExpire  = shop.Refuse(shop.SlotUnavailable, "批次 %s 会在该时段结束前过期，请先更换批次", "Batch %s would expire before this slot ends. Swap it first.")
	errHeldExpired  = shop.Refuse(shop.NotOnSale, "批次 %s 已过期，不能出库", "Batch %s has expired and must not go out.")
)

// Confirm deducts what an order holds: it has been paid for.
func Confirm(ctx context.Context, tx *shop.Tx, orderID uuid.UUID) error {
	return endHolds(ctx, tx, orderID, db.LockStatusConfirmed, db.MovementTypeConfirm)
}

// Release puts what an unpaid order holds back on sale.
func Release(ctx context.Context, tx *shop.Tx, orderID uuid.UUID) error {
	return endHolds(ctx, tx, orderID, db.LockStatusReleased, db.MovementTypeRelease)
}

func endHolds(ctx context.Context, tx *shop.Tx, orderID uuid.UUID, to db.LockStatus, kind db.MovementType) error {
	holds, err := tx.ReservationsEnd(ctx, db.ReservationsEndParams{OrderID: orderID, Status: to, Now: tx.Now})
	if err != nil {
		return err
	}
	if len(holds) == 0 {
		return nil
	}
	storeID := holds[0].StoreID // one store fills an order
	batchIDs := rows.Map(holds, func(h db.InventoryLock) uuid.UUID { return h.BatchID })
	if len(batchIDs) > 1 {
		if err := await(ctx, tx, storeID, batchIDs); err != nil {
			return err
		}
	}
	stock, err := lock(ctx, tx, storeID, batchIDs...)
	if err != nil {
		return err
	}
	for _, h := range holds {
		stock.move(Allocation{h.BatchID, h.Quantity}, kind, &orderID, nil)
	}
	return stock.Save(ctx, tx)
}

// Restock puts paid units, counted by order line, back into their batches. An
// expired or recalled batch takes them too, and stays off sale.
func Restock(ctx context.Context, tx *shop.Tx, orderID uuid.UUID, units map[uuid.UUID]int, note string) error {
	return takeBack(ctx, tx, orderID, units, note, false)
}

// WriteOff takes paid units off an order because they were not there to be
// packed. The ledger shows them coming back, and then being lost.
func WriteOff(ctx context.Context, tx *shop.Tx, orderID uuid.UUID, units map[uuid.UUID]int, note string) error {
	return takeBack(ctx, tx, orderID, units, note, true)
}

func takeBack(ctx context.Context, tx *shop.Tx, orderID uuid.UUID, units map[uuid.UUID]int, note string, lost bool) error {
	if len(units) == 0 {
		return nil
	}
	holds, err := tx.ReservationsByOrder(ctx, []uuid.UUID{orderID})
	if err != nil {
		return err
	}
	if len(holds) == 0 {
		return nil
	}
	storeID := holds[0].InventoryLock.StoreID // one store fills an order
	batchIDs := rows.Map(holds, func(h db.ReservationsByOrderRow) uuid.UUID { return h.InventoryLock.BatchID })
	stock, err := lock(ctx, tx, storeID, batchIDs...)
	if err != nil {
		return err
	}

	// Nobody knows which of a line's batches a unit is from, so assume the
	// worst: a recalled one, or else the one that expires first.
	byStatus := rows.Group(holds, func(h db.ReservationsByOrderRow) db.BatchStatus { return h.BatchStatus })
	left := maps.Clone(units)
	for _, row := range slices.Concat(byStatus[db.BatchStatusRecalled], byStatus[db.BatchStatusActive]) {
		h := row.InventoryLock
		n := min(left[h.ItemID], h.Quantity-h.ReturnedQty)
		if n == 0 {
			continue
		}
		left[h.ItemID] -= n
		stock.move(Allocation{h.BatchID, n}, db.MovementTypeRefundRollback, &orderID, &note)
		if lost {
			stock.WriteOff(Allocation{h.BatchID, n}, orderID, note)
		}
		if err := tx.ReservationReturn(ctx, db.ReservationReturnParams{OrderID: orderID, ItemID: h.ItemID, BatchID: h.BatchID, Units: n, Now: tx.Now}); err != nil {
			return err
		}
	}
	dropAvailable(tx, stock)
	return stock.Save(ctx, tx)
}

// CheckNotRecalledOrExpired refuses an order that still holds units of a recalled or expired batch.
func CheckNotRecalledOrExpired(ctx context.Context, tx *shop.Tx, orderID uuid.UUID) error {
	holds, err := tx.ReservationsByOrder(ctx, []uuid.UUID{orderID})
	if err != nil {
		return err
	}
	for _, h := range holds {
		switch {
		case h.InventoryLock.ReturnedQty == h.InventoryLock.Quantity:
		case h.BatchStatus == db.BatchStatusRecalled:
			return errHeldRecalled.With(h.BatchNo)
		case !tx.Now.Before(h.ExpiresAt):
			return errHeldExpired.With(h.BatchNo)
		}
	}
	return nil
}

// IsRecalled reports whether a hold still has units of a recalled batch.
func IsRecalled(h db.ReservationsByOrderRow) bool {
	return h.BatchStatus == db.BatchStatusRecalled && h.InventoryLock.ReturnedQty < h.InventoryLock.Quantity
}

// FirstExpiry returns when the first of the units that an order's holds still have expires; nil if they have none.
func FirstExpiry(holds []db.ReservationsByOrderRow) *time.Time {
	for _, h := range holds { // soonest expiry first
		if h.InventoryLock.ReturnedQty < h.InventoryLock.Quantity {
			return &h.ExpiresAt
		}
	}
	return nil
}

// HasExpired reports whether any of an order's goods expired before it was delivered or, if it has not been, by now.
func HasExpired(o db.Order, holds []db.ReservationsByOrderRow, now time.Time) bool {
	expiry := FirstExpiry(holds)
	return expiry != nil && !rows.Or(o.DeliveredAt, now).Before(*expiry)
}

// CheckGoodUntil refuses an order that holds units which expire before a time.
func CheckGoodUntil(ctx context.Context, tx *shop.Tx, orderID uuid.UUID, until time.Time) error {
	holds, err := tx.ReservationsByOrder(ctx, []uuid.UUID{orderID})
	for _, h := range holds {
		if h.InventoryLock.ReturnedQty < h.InventoryLock.Quantity && h.ExpiresAt.Before(until) {
			return errWouldExpire.With(h.BatchNo)
		}
	}
	return err
}

// freshMargin is how long goods that go out as soon as possible must outlast the payment deadline.
const freshMargin = 2 * time.Hour

// GoodUntil returns the time that a batch must reach to fill an order: the end
// of its slot or, without one, two hours after its payment deadline.
func GoodUntil(payBy time.Time, slot *db.DeliverySlot) time.Time {
	if slot != nil {
		return slot.EndsAt
	}
	return payBy.Add(freshMargin)
}
