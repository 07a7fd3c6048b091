// Package inventory keeps batches, and each store's stock of them.
//
// It owns product_batches, inventory, inventory_locks, inventory_movements,
// inventory_locks_archive, inventory_movements_archive, stock_rules, suppliers,
// stocktakes and recall_contacts. A cut never outlives its source.
//
// A batch is a lot, and belongs to no store: its recall, expiry and certificates
// hold in every store. Its stock is a row of inventory for each store that has had
// any, and reservations, movements and stocktakes are those of one store.
//
// For every row of stock 0 <= reserved <= total, and its movements add up to both:
// each change goes through [Stock], which writes the balance and the movement
// together. In code a row of inventory_locks is called a hold, to tell it from
// a row lock.
package inventory

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/rows"
	"larder/internal/shop"
)

// effects says what one unit of each movement does to a batch's balances.
var effects = map[db.MovementType]struct{ total, reserved int }{
	db.MovementTypeInbound:        {total: +1},
	db.MovementTypeLock:           {reserved: +1},
	db.MovementTypeConfirm:        {total: -1, reserved: -1},
	db.MovementTypeRelease:        {reserved: -1},
	db.MovementTypeRefundRollback: {total: +1},
	db.MovementTypeAdjust:         {total: +1},
}

// Stock is one store's balances of some batches, changed in memory and then saved at once.
type Stock struct {
	storeID   uuid.UUID
	batches   map[uuid.UUID]*db.Inventory
	byProduct map[uuid.UUID][]*db.Inventory // soonest expiry first
	movements db.MovementsAddParams
	holds     db.ReservationsAddParams
}

func newStock(storeID uuid.UUID, found []db.Inventory) *Stock {
	slices.SortFunc(found, func(a, b db.Inventory) int {
		return cmp.Or(a.ExpiresAt.Compare(b.ExpiresAt), slices.Compare(a.BatchID[:], b.BatchID[:]))
	})
	s := &Stock{storeID: storeID, batches: map[uuid.UUID]*db.Inventory{}, byProduct: map[uuid.UUID][]*db.Inventory{}}
	for i := range found {
		batch := &found[i]
		s.batches[batch.BatchID] = batch
		s.byProduct[batch.ProductID] = append(s.byProduct[batch.ProductID], batch)
	}
	return s
}

// unexpiredAt returns the earliest expiry that is not past at a time, as exactly as PostgreSQL stores it.
func unexpiredAt(now time.Time) time.Time { return now.Add(time.Microsecond) }

// LockOnSale locks the stock from which a store can sell the products.
func LockOnSale(ctx context.Context, tx *shop.Tx, storeID uuid.UUID, productIDs []uuid.UUID) (*Stock, error) {
	found, err := tx.StockLockOnSale(ctx, db.StockLockOnSaleParams{
		StoreID: storeID, ProductIDs: productIDs, GoodUntil: unexpiredAt(tx.Now),
	})
	return newStock(storeID, found), err
}

// PeekOnSale is [LockOnSale] without the locks, for stock that will not be saved.
func PeekOnSale(ctx context.Context, tx *shop.Tx, storeID uuid.UUID, productIDs []uuid.UUID) (*Stock, error) {
	found, err := tx.StockOnSale(ctx, db.StockOnSaleParams{
		StoreID: storeID, ProductIDs: productIDs, GoodUntil: unexpiredAt(tx.Now),
	})
	return newStock(storeID, found), err
}

// LockForStaff locks a store's stock of batches that staff are about to change, and every other
// from which the product can be sold. Shoppers see the result at once.
func LockForStaff(
	ctx context.Context, tx *shop.Tx, storeID, productID uuid.UUID, batchIDs ...uuid.UUID,
) (*Stock, error) {
	found, err := tx.StockLockWith(ctx, db.StockLockWithParams{
		StoreID: storeID, ProductID: productID, BatchIDs: batchIDs, Now: tx.Now,
	})
	stock := newStock(storeID, found)
	dropAvailable(tx, stock)
	return stock, err
}

func lock(ctx context.Context, tx *shop.Tx, storeID uuid.UUID, batchIDs ...uuid.UUID) (*Stock, error) {
	found, err := tx.StockLock(ctx, db.StockLockParams{StoreID: storeID, BatchIDs: batchIDs})
	return newStock(storeID, found), err
}

// lockInEveryStore locks all stock of batches that are themselves about to change. Shoppers see the result at once.
func lockInEveryStore(ctx context.Context, tx *shop.Tx, batchIDs []uuid.UUID) error {
	locked, err := tx.StockLockInEveryStore(ctx, batchIDs)
	if err != nil {
		return err
	}
	for _, row := range locked {
		dropAvailableOf(tx, row.StoreID, row.ProductID)
	}
	return nil
}

// A Allocation is some units of one batch.
type Allocation struct {
	BatchID  uuid.UUID
	Quantity int
}

// A Plan picks the batches for one order's lines, without changing the stock.
type Plan struct {
	stock     *Stock
	goodUntil time.Time
	picked    map[uuid.UUID]int
}

// Plan starts on an order whose goods must not expire before goodUntil.
func (s *Stock) Plan(goodUntil time.Time) *Plan {
	return &Plan{stock: s, goodUntil: goodUntil, picked: map[uuid.UUID]int{}}
}

// Pick fills a line, soonest expiry first, from what earlier lines have left.
// It also returns how many units it found, which may be too few.
func (p *Plan) Pick(productID uuid.UUID, quantity int) (draws []Allocation, found int) {
	for _, batch := range p.stock.byProduct[productID] {
		take := min(quantity-found, batch.TotalQty-batch.ReservedQty-p.picked[batch.BatchID])
		if take > 0 && !batch.ExpiresAt.Before(p.goodUntil) {
			draws = append(draws, Allocation{batch.BatchID, take})
			p.picked[batch.BatchID] += take
			found += take
		}
	}
	return draws, found
}

// Reserve holds for an order's line what a plan has picked.
func (s *Stock) Reserve(line db.OrderItem, draws []Allocation) {
	for _, draw := range draws {
		s.move(draw, db.MovementTypeLock, &line.OrderID, nil)
		h := &s.holds
		h.OrderIDs, h.ItemIDs, h.UserIDs = append(h.OrderIDs, line.OrderID), append(h.ItemIDs, line.ID), append(h.UserIDs, line.UserID)
		h.BatchIDs, h.Quantities = append(h.BatchIDs, draw.BatchID), append(h.Quantities, draw.Quantity)
	}
}

func (s *Stock) move(draw Allocation, kind db.MovementType, orderID *uuid.UUID, note *string) {
	batch := s.batches[draw.BatchID]
	batch.TotalQty += effects[kind].total * draw.Quantity
	batch.ReservedQty += effects[kind].reserved * draw.Quantity
	m := &s.movements
	m.BatchIDs, m.Types, m.Quantities = append(m.BatchIDs, draw.BatchID), append(m.Types, string(kind)), append(m.Quantities, draw.Quantity)
	m.Totals, m.Reserveds = append(m.Totals, batch.TotalQty), append(m.Reserveds, batch.ReservedQty)
	m.OrderIDs, m.Notes, m.Causes = append(m.OrderIDs, rows.Or(orderID, uuid.Nil)), append(m.Notes, note), append(m.Causes, nil)
}

// StoreID returns the store whose stock it is.
func (s *Stock) StoreID() uuid.UUID { return s.storeID }

// Total returns the units of a batch that have not been paid for.
func (s *Stock) Total(batchID uuid.UUID) int { return s.batches[batchID].TotalQty }

// Unreserved returns the units of a batch that no order holds.
func (s *Stock) Unreserved(batchID uuid.UUID) int {
	return s.batches[batchID].TotalQty - s.batches[batchID].ReservedQty
}

// UnreservedOfProduct returns the units of a product that no order holds.
func (s *Stock) UnreservedOfProduct(productID uuid.UUID) (units int) {
	for _, batch := range s.byProduct[productID] {
		units += s.Unreserved(batch.BatchID)
	}
	return units
}

// FirstExpiry returns when the first of the batches that some draws take from expires; nil for no draws.
func (s *Stock) FirstExpiry(draws []Allocation) *time.Time {
	if len(draws) == 0 {
		return nil
	}
	expiries := rows.Map(draws, func(d Allocation) time.Time { return s.batches[d.BatchID].ExpiresAt })
	return new(slices.MinFunc(expiries, time.Time.Compare))
}

// Adjust moves a batch's total, by no more than is free.
func (s *Stock) Adjust(batchID uuid.UUID, delta int, cause db.AdjustmentCause, note string) {
	s.move(Allocation{batchID, delta}, db.MovementTypeAdjust, nil, &note)
	s.movements.Causes[len(s.movements.Causes)-1] = new(string(cause))
}

// WriteOff writes off units that have just come back from an order.
func (s *Stock) WriteOff(draw Allocation, orderID uuid.UUID, note string) {
	s.move(Allocation{draw.BatchID, -draw.Quantity}, db.MovementTypeAdjust, &orderID, &note)
}

// Save writes the balances that have changed, with their movements and holds.
func (s *Stock) Save(ctx context.Context, tx *shop.Tx) error {
	if len(s.movements.BatchIDs) == 0 {
		return nil
	}
	balances := db.StockSaveParams{StoreID: s.storeID}
	for _, id := range s.movements.BatchIDs {
		if !slices.Contains(balances.BatchIDs, id) {
			balances.BatchIDs = append(balances.BatchIDs, id)
			balances.Totals = append(balances.Totals, s.batches[id].TotalQty)
			balances.Reserveds = append(balances.Reserveds, s.batches[id].ReservedQty)
		}
	}
	if err := tx.StockSave(ctx, balances); err != nil {
		return err
	}
	s.movements.StoreID, s.holds.StoreID = s.storeID, s.storeID
	s.movements.Now, s.holds.Now = tx.Now, tx.Now
	if tx.By.Role == shop.Staff {
		s.movements.OperatorID = tx.By.Operator()
	}
	if err := tx.MovementsAdd(ctx, s.movements); err != nil || len(s.holds.BatchIDs) == 0 {
		return err
	}
	return tx.ReservationsAdd(ctx, s.holds)
}
