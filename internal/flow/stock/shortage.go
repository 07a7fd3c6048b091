package stock

import (
	"context"
	"errors"
	"slices"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/flow/cancel"
	"larder/internal/platform/rows"
	"larder/internal/shop"
	"larder/internal/shop/inventory"
	"larder/internal/shop/order"
)

const attempts = 5

// errOutrun says that orders took more of a batch between the locking of its orders and that of its stock.
var errOutrun = shop.Refuse(shop.StaleVersion, "该批次的库存已变动，请核对后重试", "This batch's stock has changed meanwhile. Please check it and try again.")

// transact is [shop.Transact], begun again when it is outrun.
func transact[T any](ctx context.Context, env *shop.Env, by shop.Actor, work func(*shop.Tx) (T, error)) (result T, err error) {
	for range attempts {
		if result, err = shop.Transact(ctx, env, by, work); !errors.Is(err, errOutrun) {
			break
		}
	}
	return result, err
}

// A shelf is one store's locked stock of a batch, with the orders that may have to make way for a loss.
type shelf struct {
	batch db.BatchStock
	stock *inventory.Stock
	// orders have units of the batch and are not packed. They are by status, oldest first.
	orders map[db.OrderStatus][]db.Order
	holds  map[uuid.UUID][]db.ReservationsByOrderRow
}

// lockShelf locks a batch whose total is to move by delta. If that looks like
// cutting into what orders hold, it first takes, in the lock order, every lock
// that moving or cancelling them could need.
func lockShelf(ctx context.Context, tx *shop.Tx, seen db.BatchStock, delta int) (s *shelf, err error) {
	s = new(shelf)
	batchIDs := []uuid.UUID{seen.ID}
	if -delta > seen.TotalQty-seen.ReservedQty {
		if err := inventory.WaitForProductBatches(ctx, tx, seen.StoreID, seen.ProductID); err != nil {
			return nil, err
		}
		if batchIDs, err = s.lockOrders(ctx, tx, seen.StoreID, seen.ID); err != nil {
			return nil, err
		}
	}
	if s.stock, err = inventory.LockForStaff(ctx, tx, seen.StoreID, seen.ProductID, batchIDs...); err != nil {
		return nil, err
	}
	s.batch, err = inventory.StockOf(ctx, tx.Queries, seen.StoreID, seen.ID)
	return s, err
}

// lockOrders returns the batch's id, and those of all others that its orders hold.
func (s *shelf) lockOrders(
	ctx context.Context, tx *shop.Tx, storeID, batchID uuid.UUID,
) (batchIDs []uuid.UUID, err error) {
	orders, err := tx.OrdersLockUnpackedByBatch(ctx, db.OrdersLockUnpackedByBatchParams{
		StoreID: storeID, BatchID: batchID,
	})
	if err != nil {
		return nil, err
	}
	s.orders = rows.Group(orders, func(o db.Order) db.OrderStatus { return o.Status })

	if err := cancel.LockAhead(ctx, tx, orders); err != nil {
		return nil, err
	}
	orderIDs := rows.Map(orders, func(o db.Order) uuid.UUID { return o.ID })
	holds, err := tx.ReservationsByOrder(ctx, orderIDs)
	s.holds = rows.Group(holds, func(h db.ReservationsByOrderRow) uuid.UUID { return h.InventoryLock.OrderID })
	return append(rows.Map(holds, func(h db.ReservationsByOrderRow) uuid.UUID { return h.InventoryLock.BatchID }), batchID), err
}

// post moves the batch's total. Paid orders lose units only when the loss is
// more than the total; they get the first pick of others.
func (s *shelf) post(ctx context.Context, tx *shop.Tx, delta int, cause db.AdjustmentCause, note string) error {
	if delta == 0 {
		return nil
	}
	if err := s.makeWay(ctx, tx, s.orders[db.OrderStatusPaid], func() int { return -delta - s.stock.Total(s.batch.ID) }); err != nil {
		return err
	}
	if err := s.makeWay(ctx, tx, s.orders[db.OrderStatusCreated], func() int { return -delta - s.stock.Unreserved(s.batch.ID) }); err != nil {
		return err
	}
	s.stock.Adjust(s.batch.ID, delta, cause, note)
	return s.stock.Save(ctx, tx)
}

// makeWay takes units from orders until none are lacking: by giving the oldest
// others instead and, when there are no others, by cancelling the newest.
func (s *shelf) makeWay(ctx context.Context, tx *shop.Tx, orders []db.Order, lacking func() int) error {
	for i := range orders {
		if err := s.rehouse(ctx, tx, &orders[i], lacking); err != nil {
			return err
		}
	}
	for i := len(orders) - 1; lacking() > 0; i-- {
		if i < 0 {
			return errOutrun
		}
		if err := s.cancel(ctx, tx, orders[i]); err != nil {
			return err
		}
	}
	return nil
}

func (s *shelf) rehouse(ctx context.Context, tx *shop.Tx, o *db.Order, lacking func() int) error {
	for i, row := range s.holds[o.ID] {
		h := row.InventoryLock
		if h.BatchID != s.batch.ID || lacking() <= 0 {
			continue
		}
		draws, found := s.stock.Substitutes(h.BatchID, nil, min(lacking(), h.Quantity-h.ReturnedQty), inventory.NeededUntil(*o, tx.Now))
		if found == 0 {
			continue
		}
		if err := s.stock.Swap(ctx, tx, h, draws, "原批次短缺"); err != nil {
			return err
		}
		s.holds[o.ID][i].InventoryLock.Quantity -= found
		if err := order.RecordBatchSwap(ctx, tx, o, s.batch.BatchNo); err != nil {
			return err
		}
	}
	return nil
}

// cancel cancels an order if it still has units of the batch.
func (s *shelf) cancel(ctx context.Context, tx *shop.Tx, o db.Order) (err error) {
	if !slices.ContainsFunc(s.holds[o.ID], func(row db.ReservationsByOrderRow) bool {
		return row.InventoryLock.BatchID == s.batch.ID && row.InventoryLock.ReturnedQty < row.InventoryLock.Quantity
	}) {
		return nil
	}
	// Cancelling reads and writes the stock for itself.
	if err := s.stock.Save(ctx, tx); err != nil {
		return err
	}
	if err := cancel.Order(ctx, tx, &o, "库存不足", true); err != nil {
		return err
	}
	s.stock, err = inventory.LockForStaff(ctx, tx, s.batch.StoreID, s.batch.ProductID, s.batch.ID)
	return err
}
