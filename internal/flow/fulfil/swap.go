package fulfil

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/flow/margin"
	"larder/internal/platform/rows"
	"larder/internal/shop"
	"larder/internal/shop/inventory"
	"larder/internal/shop/order"
)

var (
	errNotReserved  = shop.Refuse(shop.NotFound, "这一行没有该批次的商品", "This line has no units of that batch.").At("fromBatchNo")
	errNoSubstitute = shop.UnitRefusal{
		Pieces: shop.Refuse(shop.OutOfStock, "可用于替换的只有 %d 件：须为同一商品、在售、且在送达前不过期的其他批次",
			"Only %d units can stand in. They must be of another batch of the same product "+
				"that is on sale and outlasts the delivery."),
		Grams: shop.Refuse(shop.OutOfStock, "可用于替换的只有 %d 克：须为同一商品、在售、且在送达前不过期的其他批次",
			"Only %d g can stand in. They must be of another batch of the same product "+
				"that is on sale and outlasts the delivery."),
	}
)

const swapNote = "更换批次"

// A Swap fills some of a line from another batch.
type Swap struct {
	LineID      uuid.UUID
	FromBatchNo string
	// ToBatchNo is nil for whichever expire soonest.
	ToBatchNo *string
	// Quantity is nil for all that the line has of the batch.
	Quantity *int
	// Restock puts units that come out of a packed order back on the shelf. Otherwise they are written off.
	Restock bool
}

// SwapBatch changes the batches of an order that has not left the shop: because
// one is recalled or expired, or because the packer took from another.
func (s *Service) SwapBatch(ctx context.Context, by shop.Actor, orderNo string, in Swap) (db.Order, error) {
	return order.Change(ctx, s.Env, by, orderNo, func(tx *shop.Tx, o *db.Order) error {
		if !order.InTheShop(o.Status) {
			return order.StateMachine.Refusal
		}
		from, err := inventory.FindAt(ctx, tx.Queries, in.FromBatchNo, "fromBatchNo")
		if err != nil {
			return err
		}
		before := o.Status
		if err := swap(ctx, tx, *o, from, in); err != nil {
			return err
		}
		if err := order.RecordBatchSwap(ctx, tx, o, from.BatchNo); err != nil {
			return fmt.Errorf("record the swap: %w", err)
		}
		if err := unpackToWeigh(ctx, tx, o, in.LineID); err != nil {
			return err
		}
		if err := margin.SyncOrder(ctx, tx, *o); err != nil {
			return fmt.Errorf("sync the order's sales: %w", err)
		}
		return order.Audit(ctx, tx, "orderBatchSwap", before, *o, "", in)
	})
}

// unpackToWeigh unpacks an order if the swapped line had been weighed, so that its new meat is weighed too.
func unpackToWeigh(ctx context.Context, tx *shop.Tx, o *db.Order, lineID uuid.UUID) error {
	lines, err := order.Lines(ctx, tx.Queries, o.ID)
	if err != nil {
		return fmt.Errorf("load the order's lines: %w", err)
	}
	if !slices.ContainsFunc(lines, func(l db.OrderItem) bool { return l.ID == lineID && l.Grams != nil }) {
		return nil
	}
	return unpack(ctx, tx, o)
}

// swap moves some of a line's reserved units from one batch to others, in a locked order.
func swap(ctx context.Context, tx *shop.Tx, o db.Order, from db.ProductBatch, in Swap) error {
	reservations, err := inventory.Reservations(ctx, tx.Queries, o.ID)
	if err != nil {
		return err
	}
	// Unpacking may change any batch of the order, and stock is locked in one go.
	batchIDs := rows.Map(reservations, func(h db.ReservationsByOrderRow) uuid.UUID { return h.InventoryLock.BatchID })
	reservations = slices.DeleteFunc(reservations, func(h db.ReservationsByOrderRow) bool {
		return h.InventoryLock.ItemID != in.LineID
	})
	lines, err := order.Lines(ctx, tx.Queries, o.ID)
	if err != nil {
		return fmt.Errorf("load the order's lines: %w", err)
	}
	if !slices.ContainsFunc(lines, func(line db.OrderItem) bool { return line.ID == in.LineID }) {
		return order.ErrNoLine.At("lineId")
	}
	i := slices.IndexFunc(reservations, func(h db.ReservationsByOrderRow) bool {
		return h.InventoryLock.BatchID == from.ID && h.InventoryLock.ReturnedQty < h.InventoryLock.Quantity
	})
	if i < 0 {
		return errNotReserved
	}
	reservation := reservations[i].InventoryLock
	units := reservation.Quantity - reservation.ReturnedQty
	if in.Quantity != nil {
		var c shop.Check
		if !c.Int(*in.Quantity, 1, units, "quantity") {
			return c.Err()
		}
		units = *in.Quantity
	}
	var only *uuid.UUID
	if in.ToBatchNo != nil {
		to, err := inventory.FindAt(ctx, tx.Queries, *in.ToBatchNo, "toBatchNo")
		if err != nil {
			return err
		}
		only = &to.ID
	}

	stock, err := inventory.LockForStaff(ctx, tx, o.StoreID, from.ProductID, batchIDs...)
	if err != nil {
		return fmt.Errorf("lock the stock: %w", err)
	}
	allocations, found := stock.Substitutes(from.ID, only, units, inventory.NeededUntil(o, tx.Now))
	if found < units {
		unit, err := inventory.UnitOf(ctx, tx.Queries, from.ProductID)
		if err != nil {
			return err
		}
		return errNoSubstitute.In(unit).With(found).At("toBatchNo")
	}
	if err := stock.Swap(ctx, tx, o, reservation, allocations, swapNote); err != nil {
		return fmt.Errorf("reallocate the units: %w", err)
	}
	if o.PackedAt != nil && !in.Restock {
		stock.WriteOff(o, reservations[i], units, swapNote, tx.Now)
	}
	if err := stock.Save(ctx, tx); err != nil {
		return fmt.Errorf("save the stock: %w", err)
	}
	return nil
}
