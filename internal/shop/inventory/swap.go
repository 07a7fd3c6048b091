package inventory

import (
	"context"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
)

// NeededUntil returns the time until which a batch must be good to fill an order that has already been placed.
func NeededUntil(o db.Order, now time.Time) time.Time {
	window := o.DeliveryWindow
	switch {
	case window.Valid && window.Upper.Time.After(now):
		return window.Upper.Time
	case o.PaidAt == nil:
		return GoodUntil(o.PayBy, nil)
	default:
		return GoodUntil(now, nil)
	}
}

// Substitutes picks up to the given units to replace those of a batch, soonest expiry first. They come from
// the product's other batches that are on sale or, if only is set, from that one.
func (s *Stock) Substitutes(
	batchID uuid.UUID, only *uuid.UUID, units int, goodUntil time.Time,
) (allocations []Allocation, found int) {
	productID := s.batches[batchID].ProductID
	plan := s.Plan(goodUntil)
	for _, batch := range s.byProduct[productID] {
		allowed := only == nil || batch.BatchID == *only
		if batch.BatchID == batchID || !batch.OnSale || !allowed {
			plan.picked[batch.BatchID] = batch.TotalQty // so that the plan passes over it
		}
	}
	return plan.Pick(productID, units)
}

// Swap moves units of a locked order's reservation to other batches. The ledger shows
// them going back to the one, and being taken from the others.
func (s *Stock) Swap(
	ctx context.Context, tx *shop.Tx, from db.InventoryLock, allocations []Allocation, note string,
) error {
	for _, allocation := range allocations {
		back := Allocation{from.BatchID, allocation.Quantity}
		s.move(allocation, db.MovementTypeLock, &from.OrderID, &note)
		if from.Status == db.LockStatusConfirmed {
			s.move(allocation, db.MovementTypeConfirm, &from.OrderID, &note)
			s.move(back, db.MovementTypeRefundRollback, &from.OrderID, &note)
		} else {
			s.move(back, db.MovementTypeRelease, &from.OrderID, &note)
		}
		err := tx.ReservationDecrease(ctx, db.ReservationDecreaseParams{
			OrderID: from.OrderID, ItemID: from.ItemID, BatchID: from.BatchID, Units: allocation.Quantity, Now: tx.Now,
		})
		if err != nil {
			return err
		}
		err = tx.ReservationIncrease(ctx, db.ReservationIncreaseParams{
			StoreID: from.StoreID, OrderID: from.OrderID, ItemID: from.ItemID, UserID: from.UserID, Status: from.Status,
			BatchID: allocation.BatchID, Quantity: allocation.Quantity, ChangedAt: tx.Now,
		})
		if err != nil {
			return err
		}
	}
	return nil
}
