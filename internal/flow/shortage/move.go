package shortage

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/flow/editorder"
	"larder/internal/flow/supply"
	"larder/internal/platform/rows"
	"larder/internal/shop"
	"larder/internal/shop/catalog"
	"larder/internal/shop/delivery"
	"larder/internal/shop/inventory"
	"larder/internal/shop/quota"
)

const moveNote = "缺货改期"

var (
	errSameTime = shop.Refuse(shop.SlotUnavailable, "这是订单现在的时间", "The order has this time already.")
	errNotThen  = shop.Refuse(shop.OutOfStock,
		"届时「%s」的库存和可订数量都不够",
		"There is neither stock nor quota enough of “%s” for then.")
)

// move gives the order another time. It gives back what would not last until then, and finds all that it lacks anew.
func (short shortOrder) move(ctx context.Context, env *shop.Env, tx *shop.Tx, d Decision) error {
	field := "slotId"
	if d.PickupAt != nil {
		field = "pickupAt"
	}
	before := delivery.WindowOfOrder(*short.Order)
	if err := editorder.Reschedule(ctx, env, tx, short.Order, d.SlotID, d.PickupAt); err != nil {
		return err
	}
	window := delivery.WindowOfOrder(*short.Order)
	if isSameWindow(window, before) {
		return errSameTime.At(field)
	}
	reservations, err := inventory.Reservations(ctx, tx.Queries, short.ID)
	if err != nil {
		return err
	}
	if err := short.stopWaiting(ctx, tx); err != nil {
		return err
	}
	goods, products, err := short.lockSupply(ctx, tx, reservations)
	if err != nil {
		return err
	}
	for _, expiring := range expiringBefore(window.EndsAt, reservations) {
		if err := goods.Stock.GiveBack(ctx, tx, *short.Order, expiring, held(expiring), moveNote); err != nil {
			return fmt.Errorf("give back what would expire: %w", err)
		}
	}

	needed := neededAt(window, short.backorders, reservations)
	for _, line := range short.account.Lines {
		if needed[line.ID] == 0 {
			continue
		}
		plan := goods.PlanFor(window)
		source, ok := plan.Take(products[line.ProductID], needed[line.ID])
		if !ok {
			return errNotThen.With(line.Name).At(field)
		}
		if err := goods.Stock.Take(ctx, tx, *short.Order, line.ID, source.Allocations, moveNote); err != nil {
			return fmt.Errorf("take the stock: %w", err)
		}
		if source.FromQuota == 0 {
			continue
		}
		// A line that once weighed more than was promised may need more than it ordered.
		goods.Quotas.Hold(line, plan.Day(), min(source.FromQuota, line.Quantity*shop.LinePerUnit(line)))
		if err := inventory.Await(ctx, tx, *short.Order, line.ID, source.FromQuota); err != nil {
			return err
		}
	}
	writes := tx.NewBatch()
	goods.QueueSave(writes)
	return writes.Send(ctx)
}

// stopWaiting withdraws the order's claims on its old day, so that they do not count against its new one.
func (short shortOrder) stopWaiting(ctx context.Context, tx *shop.Tx) error {
	for _, b := range short.backorders {
		if err := inventory.StopAwaiting(ctx, tx, b, b.LackingQty); err != nil {
			return err
		}
	}
	return quota.Release(ctx, tx, short.ID)
}

func (short shortOrder) lockSupply(
	ctx context.Context, tx *shop.Tx, reservations []db.ReservationsByOrderRow,
) (*supply.Supply, map[uuid.UUID]catalog.Listing, error) {
	productIDs := rows.Map(short.account.Lines, productOfLine)
	batchIDs := rows.Map(reservations, func(r db.ReservationsByOrderRow) uuid.UUID { return r.InventoryLock.BatchID })
	goods, err := supply.LockForOrder(ctx, tx, short.StoreID, productIDs, batchIDs)
	if err != nil {
		return nil, nil, err
	}
	listings, err := catalog.Listings(ctx, tx.Queries, short.StoreID, productIDs...)
	return goods, listings, err
}

func productOfLine(line db.OrderItem) uuid.UUID { return line.ProductID }

func isSameWindow(a, b delivery.Window) bool {
	return a.StartsAt.Equal(b.StartsAt) && a.EndsAt.Equal(b.EndsAt)
}

func held(reservation db.InventoryLock) int { return reservation.Quantity - reservation.ReturnedQty }

func expiringBefore(end time.Time, reservations []db.ReservationsByOrderRow) (expiring []db.InventoryLock) {
	for _, r := range reservations {
		if held(r.InventoryLock) > 0 && r.ExpiresAt.Before(end) {
			expiring = append(expiring, r.InventoryLock)
		}
	}
	return expiring
}

// neededAt returns what each of an order's lines would lack in another window, by the line's id.
func neededAt(
	window delivery.Window,
	backorders []db.Backorder,
	reservations []db.ReservationsByOrderRow,
) map[uuid.UUID]int {
	needed := map[uuid.UUID]int{}
	for _, b := range backorders {
		needed[b.ItemID] += b.LackingQty
	}
	for _, expiring := range expiringBefore(window.EndsAt, reservations) {
		needed[expiring.ItemID] += held(expiring)
	}
	return needed
}
