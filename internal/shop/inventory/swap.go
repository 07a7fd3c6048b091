package inventory

import (
	"context"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
)

// NeededUntil returns the time that a batch must reach to fill an order that has already been placed.
func NeededUntil(o db.Order, now time.Time) time.Time {
	switch window := o.DeliveryWindow; {
	case window.Valid && window.Upper.Time.After(now):
		return window.Upper.Time
	case o.PaidAt == nil:
		return GoodUntil(o.PayBy, nil)
	default:
		return GoodUntil(now, nil)
	}
}

// Substitutes picks up to some units to stand in for a batch, soonest expiry
// first: from any other of its product that is on sale or, if only is set, from that one.
func (s *Stock) Substitutes(batchID uuid.UUID, only *uuid.UUID, units int, goodUntil time.Time) (draws []Allocation, found int) {
	productID, plan := s.batches[batchID].ProductID, s.Plan(goodUntil)
	for _, b := range s.byProduct[productID] {
		if b.BatchID == batchID || !b.OnSale || only != nil && b.BatchID != *only {
			plan.picked[b.BatchID] = b.TotalQty
		}
	}
	return plan.Pick(productID, units)
}

// Swap moves units of a locked order's hold to other batches. The ledger shows
// them going back to the one, and being taken from the others.
func (s *Stock) Swap(ctx context.Context, tx *shop.Tx, h db.InventoryLock, draws []Allocation, note string) error {
	for _, draw := range draws {
		back := Allocation{h.BatchID, draw.Quantity}
		s.move(draw, db.MovementTypeLock, &h.OrderID, &note)
		if h.Status == db.LockStatusConfirmed {
			s.move(draw, db.MovementTypeConfirm, &h.OrderID, &note)
			s.move(back, db.MovementTypeRefundRollback, &h.OrderID, &note)
		} else {
			s.move(back, db.MovementTypeRelease, &h.OrderID, &note)
		}
		if err := tx.ReservationDecrease(ctx, db.ReservationDecreaseParams{OrderID: h.OrderID, ItemID: h.ItemID, BatchID: h.BatchID, Units: draw.Quantity, Now: tx.Now}); err != nil {
			return err
		}
		if err := tx.ReservationIncrease(ctx, db.ReservationIncreaseParams{
			StoreID: h.StoreID, OrderID: h.OrderID, ItemID: h.ItemID, UserID: h.UserID, Status: h.Status,
			BatchID: draw.BatchID, Quantity: draw.Quantity, ChangedAt: tx.Now,
		}); err != nil {
			return err
		}
	}
	return nil
}
