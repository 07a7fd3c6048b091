package inventory

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/rows"
	"larder/internal/shop"
)

// Restock puts paid portions, counted by order line, back into their batches. An
// expired or recalled batch takes them too, and stays off sale.
func Restock(ctx context.Context, tx *shop.Tx, orderID uuid.UUID, units map[uuid.UUID]int, note string) error {
	return takeBackUnits(ctx, tx, orderID, units, note, false)
}

// WriteOff takes paid portions off an order because they cannot be sold again.
// The ledger shows them coming back, and then being lost.
func WriteOff(ctx context.Context, tx *shop.Tx, orderID uuid.UUID, units map[uuid.UUID]int, note string) error {
	return takeBackUnits(ctx, tx, orderID, units, note, true)
}

func takeBackUnits(
	ctx context.Context, tx *shop.Tx, orderID uuid.UUID, units map[uuid.UUID]int, note string, lost bool,
) error {
	if len(units) == 0 {
		return nil
	}
	o, err := tx.OrderGet(ctx, orderID)
	if err != nil {
		return err
	}
	lines, err := tx.OrderItemsByOrder(ctx, []uuid.UUID{orderID})
	if err != nil {
		return err
	}
	goods, err := lockGoods(ctx, tx, o)
	if err != nil {
		return err
	}
	for _, line := range lines {
		if units[line.ID] == 0 {
			continue
		}
		if err := goods.takeBack(ctx, tx, line.ID, quantityOf(line, units[line.ID]), note, lost); err != nil {
			return err
		}
	}
	return goods.stock.Save(ctx, tx)
}

// quantityOf returns how much stock some of a line's portions stand for. It may be more than the line holds.
func quantityOf(line db.OrderItem, units int) int {
	weighed := line.StockGrams != nil && line.Grams != nil
	switch {
	case units >= line.Quantity:
		return line.Quantity*shop.LinePerUnit(line) + line.ScaleGrams
	case weighed:
		// Rounding up leaves nothing behind when the portions come back one by one.
		return (*line.Grams*units + *line.PackedQty - 1) / *line.PackedQty
	default:
		return units * shop.LinePerUnit(line)
	}
}

// orderGoods are a locked order's reservations, with their stock locked.
type orderGoods struct {
	order db.Order
	stock *Stock
	// reservations have the soonest expiry first.
	reservations []db.ReservationsByOrderRow
	// lacking is what lines have no batch for, by their ids.
	lacking map[uuid.UUID]int
}

func lockGoods(ctx context.Context, tx *shop.Tx, o db.Order) (goods *orderGoods, err error) {
	goods = &orderGoods{order: o, lacking: map[uuid.UUID]int{}}
	reads := tx.NewBatch()
	QueueReservations(reads, o.ID, &goods.reservations)
	shop.Queue(reads, (*db.Queries).BackordersByOrder, []uuid.UUID{o.ID}, func(found []db.Backorder) {
		for _, b := range found {
			goods.lacking[b.ItemID] = b.LackingQty
		}
	})
	if err := reads.Send(ctx); err != nil {
		return nil, err
	}
	goods.stock, err = Lock(ctx, tx, o.StoreID, rows.Map(goods.reservations, reservedBatchID)...)
	return goods, err
}

// ofLine returns a line's reservations, soonest expiry first. A change to one is a change to the goods.
func (g *orderGoods) ofLine(lineID uuid.UUID) (reservations []*db.ReservationsByOrderRow) {
	for i := range g.reservations {
		if g.reservations[i].InventoryLock.ItemID == lineID {
			reservations = append(reservations, &g.reservations[i])
		}
	}
	return reservations
}

// held returns how much of a reservation has not gone back to stock.
func held(row *db.ReservationsByOrderRow) int {
	return row.InventoryLock.Quantity - row.InventoryLock.ReturnedQty
}

// takeBack returns up to a quantity of a paid line to its batches. With lost, it then writes that off.
// What the line lacks is given up first.
func (g *orderGoods) takeBack(
	ctx context.Context, tx *shop.Tx, lineID uuid.UUID, quantity int, note string, lost bool,
) error {
	dropped, err := g.dropLacking(ctx, tx, lineID, quantity)
	if err != nil {
		return err
	}
	quantity -= dropped

	// Nobody knows which of a line's batches a portion is from, so assume the
	// worst: a recalled one, or else the one that expires first.
	byStatus := rows.Group(g.ofLine(lineID), func(r *db.ReservationsByOrderRow) db.BatchStatus { return r.BatchStatus })
	for _, row := range slices.Concat(byStatus[db.BatchStatusRecalled], byStatus[db.BatchStatusActive]) {
		back := Allocation{row.InventoryLock.BatchID, min(quantity, held(row))}
		if back.Quantity == 0 {
			continue
		}
		quantity -= back.Quantity
		row.InventoryLock.ReturnedQty += back.Quantity
		g.stock.putBack(g.order, lineID, back, note)
		if lost {
			g.stock.WriteOff(g.order, *row, back.Quantity, note, tx.Now)
		}
		err := tx.ReservationReturn(ctx, db.ReservationReturnParams{
			OrderID: g.order.ID, ItemID: lineID, BatchID: back.BatchID, Units: back.Quantity, Now: tx.Now,
		})
		if err != nil {
			return err
		}
	}
	if quantity > 0 && g.order.Fulfilment == db.FulfilmentCounter { // the rest was sold beyond the books
		return ForgetOversale(ctx, tx, g.order.ID, lineID, quantity)
	}
	return nil
}

// putBack adds a paid line's goods to their batch's total again and, if they had been packed, to the shelf.
func (s *Stock) putBack(o db.Order, lineID uuid.UUID, back Allocation, note string) {
	s.move(back, db.MovementTypeRefundRollback, &o.ID, &note)
	if o.PackedAt != nil {
		s.sell(o.ID, lineID, Allocation{back.BatchID, -back.Quantity})
	}
	s.showAtOnce = true
}
