package inventory

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/rows"
	"larder/internal/shop"
)

// The functions in this file work on one order's reservations. The caller has locked the order.

var (
	errReservedRecalled = shop.Refuse(shop.NotOnSale, "批次 %s 已召回，不能出库", "Batch %s has been recalled and must not go out.")
	errWouldExpire      = shop.Refuse(shop.SlotUnavailable,
		"批次 %s 会在该时段结束前过期，请先更换批次",
		"Batch %s would expire before this slot ends. Swap it first.",
	)
	errReservedExpired = shop.Refuse(shop.NotOnSale, "批次 %s 已过期，不能出库", "Batch %s has expired and must not go out.")
)

// Reservations returns an order's reservations with their batches, soonest expiry first.
func Reservations(ctx context.Context, q *db.Queries, orderID uuid.UUID) ([]db.ReservationsByOrderRow, error) {
	found, err := q.ReservationsOfOrder(ctx, orderID)
	return rows.Map(found, asReservation), err
}

// QueueReservations is [Reservations] as part of a batch.
func QueueReservations(batch *shop.Batch, orderID uuid.UUID, into *[]db.ReservationsByOrderRow) {
	shop.Queue(batch, (*db.Queries).ReservationsOfOrder, orderID, func(found []db.ReservationsOfOrderRow) {
		*into = rows.Map(found, asReservation)
	})
}

func asReservation(row db.ReservationsOfOrderRow) db.ReservationsByOrderRow {
	return db.ReservationsByOrderRow(row)
}

// Confirm takes an order's reserved units out of stock, because the order has been paid for.
func Confirm(ctx context.Context, tx *shop.Tx, orderID uuid.UUID) error {
	return endReservations(ctx, tx, orderID, db.LockStatusConfirmed, db.MovementTypeConfirm)
}

// Release puts an unpaid order's reserved units back on sale, and gives up those that it waits for.
func Release(ctx context.Context, tx *shop.Tx, orderID uuid.UUID) error {
	if err := DropBackorders(ctx, tx, orderID); err != nil {
		return err
	}
	return endReservations(ctx, tx, orderID, db.LockStatusReleased, db.MovementTypeRelease)
}

// endReservations gives an order's open reservations their final status, and records a movement for each.
func endReservations(
	ctx context.Context, tx *shop.Tx, orderID uuid.UUID, to db.LockStatus, kind db.MovementType,
) error {
	reservations, err := tx.ReservationsEnd(ctx, db.ReservationsEndParams{OrderID: orderID, Status: to, Now: tx.Now})
	if err != nil {
		return err
	}
	if len(reservations) == 0 {
		return nil
	}
	storeID := reservations[0].StoreID // one store fills an order
	batchIDs := rows.Map(reservations, func(r db.InventoryLock) uuid.UUID { return r.BatchID })
	// The first in the lock order is waited for with none of the others locked anyway.
	slices.SortFunc(batchIDs, func(a, b uuid.UUID) int { return slices.Compare(a[:], b[:]) })
	if err := waitForEachBatch(ctx, tx, storeID, batchIDs[1:]); err != nil {
		return err
	}
	stock, err := Lock(ctx, tx, storeID, batchIDs...)
	if err != nil {
		return err
	}
	for _, reservation := range reservations {
		stock.move(Allocation{reservation.BatchID, reservation.Quantity}, kind, &orderID, nil)
	}
	return stock.Save(ctx, tx)
}

func reservedBatchID(row db.ReservationsByOrderRow) uuid.UUID { return row.InventoryLock.BatchID }

// hasUnitsLeft reports whether some of a reservation's units have not been returned to stock.
func hasUnitsLeft(row db.ReservationsByOrderRow) bool {
	return row.InventoryLock.ReturnedQty < row.InventoryLock.Quantity
}

// CheckNotRecalledOrExpired refuses an order whose reservations still have units of a recalled or expired batch.
func CheckNotRecalledOrExpired(reservations []db.ReservationsByOrderRow, now time.Time) error {
	for _, reservation := range reservations {
		switch {
		case !hasUnitsLeft(reservation):
			continue
		case reservation.BatchStatus == db.BatchStatusRecalled:
			return errReservedRecalled.With(reservation.BatchNo)
		case !now.Before(reservation.ExpiresAt):
			return errReservedExpired.With(reservation.BatchNo)
		}
	}
	return nil
}

// IsRecalled reports whether a reservation still has units of a recalled batch.
func IsRecalled(reservation db.ReservationsByOrderRow) bool {
	return reservation.BatchStatus == db.BatchStatusRecalled && hasUnitsLeft(reservation)
}

// FirstExpiry returns when the first of the units that an order's reservations still have expires; nil
// if they have none.
func FirstExpiry(reservations []db.ReservationsByOrderRow) *time.Time {
	for _, reservation := range reservations { // soonest expiry first
		if hasUnitsLeft(reservation) {
			return &reservation.ExpiresAt
		}
	}
	return nil
}

// HasExpired reports whether any of an order's goods expired before it was delivered or, if it has not been, by now.
func HasExpired(o db.Order, reservations []db.ReservationsByOrderRow, now time.Time) bool {
	expiry := FirstExpiry(reservations)
	return expiry != nil && !rows.Or(o.DeliveredAt, now).Before(*expiry)
}

// CheckGoodUntil refuses an order that has units which expire before a time.
func CheckGoodUntil(ctx context.Context, tx *shop.Tx, orderID uuid.UUID, until time.Time) error {
	reservations, err := Reservations(ctx, tx.Queries, orderID)
	for _, reservation := range reservations {
		if hasUnitsLeft(reservation) && reservation.ExpiresAt.Before(until) {
			return errWouldExpire.With(reservation.BatchNo)
		}
	}
	return err
}

// freshMargin is how long goods that go out as soon as possible must outlast the payment deadline.
const freshMargin = 2 * time.Hour

// GoodUntil returns the time until which a batch must be good to fill an order: the end
// of its slot or, without one, two hours after its payment deadline.
func GoodUntil(payBy time.Time, slot *db.DeliverySlot) time.Time {
	if slot != nil {
		return slot.EndsAt
	}
	return payBy.Add(freshMargin)
}
