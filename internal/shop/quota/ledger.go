package quota

import (
	"context"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/rows"
	"larder/internal/shop"
)

// A Ledger is one store's quotas of some products, taken from in memory and then saved at once.
// The zero value has no quotas.
type Ledger struct {
	today  time.Time
	quotas map[uuid.UUID]db.Quota
	taken  map[productDay]int
	// arrivedGoodUntil is the latest expiry among each product's batches that have come today.
	arrivedGoodUntil map[uuid.UUID]time.Time
	holds            db.QuotaHoldsAddParams
}

type productDay struct {
	productID uuid.UUID
	day       time.Time
}

// QueueLock locks the quotas of some products, and then reads what has been taken of them.
func QueueLock(batch *shop.Batch, storeID uuid.UUID, productIDs []uuid.UUID) *Ledger {
	l := newLedger(storeID, batch.Now)
	shop.Queue(
		batch,
		(*db.Queries).QuotasLock,
		db.QuotasLockParams{StoreID: storeID, ProductIDs: productIDs},
		l.setQuotas,
	)
	// This is a statement of its own, so that it sees the holds of whoever had the lock before.
	shop.Queue(batch, (*db.Queries).QuotaUse, l.useOf(batch, productIDs), l.setUse)
	return l
}

// QueuePeek is [QueueLock] without the locks, for a ledger that will not be saved.
func QueuePeek(batch *shop.Batch, storeID uuid.UUID, productIDs []uuid.UUID) *Ledger {
	l := newLedger(storeID, batch.Now)
	shop.Queue(batch, (*db.Queries).QuotaUse, l.useOf(batch, productIDs), func(found []db.QuotaUseRow) {
		l.setQuotas(rows.Map(found, func(use db.QuotaUseRow) db.Quota { return use.Quota }))
		l.setUse(found)
	})
	return l
}

// Read is [QueuePeek] on its own.
func Read(ctx context.Context, env *shop.Env, storeID uuid.UUID, productIDs []uuid.UUID) (l *Ledger, err error) {
	err = env.Snapshot(ctx, func(tx *shop.Tx) error {
		batch := tx.NewBatch()
		l = QueuePeek(batch, storeID, productIDs)
		return batch.Send(ctx)
	})
	return l, err
}

func newLedger(storeID uuid.UUID, now time.Time) *Ledger {
	return &Ledger{
		today:            shop.Day(now),
		taken:            map[productDay]int{},
		arrivedGoodUntil: map[uuid.UUID]time.Time{},
		holds:            db.QuotaHoldsAddParams{StoreID: storeID},
	}
}

func (l *Ledger) setQuotas(found []db.Quota) {
	l.quotas = rows.Index(found, func(q db.Quota) uuid.UUID { return q.ProductID })
}

func (l *Ledger) useOf(batch *shop.Batch, productIDs []uuid.UUID) db.QuotaUseParams {
	return db.QuotaUseParams{
		StoreID:    l.holds.StoreID,
		ProductIDs: productIDs,
		Today:      l.today,
		TodayStart: shop.DayStart(l.today, batch.Now.Location()),
	}
}

func (l *Ledger) setUse(found []db.QuotaUseRow) {
	for _, use := range found {
		productID := use.Quota.ProductID
		l.arrivedGoodUntil[productID] = use.ArrivedGoodUntil
		for i, day := range use.Days {
			l.taken[productDay{productID, day}] = int(use.Quantities[i])
		}
	}
}

// Any reports whether any of the ledger's products has a quota.
func (l *Ledger) Any() bool { return len(l.quotas) > 0 }

// Quantity returns a product's whole quota for a day.
func (l *Ledger) Quantity(productID uuid.UUID, day time.Time) int {
	quota, ok := l.quotas[productID]
	if !ok {
		return 0
	}
	return quota.Quantities[day.Weekday()]
}

// Taken returns what orders hold of a product's quota for a day.
func (l *Ledger) Taken(productID uuid.UUID, day time.Time) int {
	return l.taken[productDay{productID, day}]
}

// IsOpen reports whether a day's quota takes orders whose goods must be good until a time.
// Today's closes when such goods have come: from then on, what is sold out is sold out.
func (l *Ledger) IsOpen(productID uuid.UUID, day, goodUntil time.Time) bool {
	if day.Equal(l.today) {
		return l.arrivedGoodUntil[productID].Before(goodUntil)
	}
	return day.After(l.today)
}

// Hold takes some of a day's quota for a line. The caller has seen that so much is left.
func (l *Ledger) Hold(line db.OrderItem, day time.Time, quantity int) {
	l.taken[productDay{line.ProductID, day}] += quantity
	holds := &l.holds
	holds.OrderIDs = append(holds.OrderIDs, line.OrderID)
	holds.ItemIDs = append(holds.ItemIDs, line.ID)
	holds.ProductIDs = append(holds.ProductIDs, line.ProductID)
	holds.Days = append(holds.Days, day)
	holds.Quantities = append(holds.Quantities, quantity)
}

// QueueSave writes the holds that were taken.
func (l *Ledger) QueueSave(batch *shop.Batch) {
	if len(l.holds.OrderIDs) > 0 {
		shop.QueueExec(batch, (*db.Queries).QuotaHoldsAdd, l.holds)
	}
}
