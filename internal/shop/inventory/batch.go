package inventory

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/rows"
	"larder/internal/shop"
	"larder/internal/shop/audit"
)

var (
	// ErrNoBatch refuses a number that is no batch's.
	ErrNoBatch = shop.Refuse(shop.NotFound, "批次不存在", "There is no such batch.")

	errBatchNoTaken = shop.Refuse(shop.Taken, "批次号已被使用", "This batch number is taken.").At("batchNo")
	errExpired      = shop.Refuse(shop.Invalid, "到期时间已过", "This batch has already expired.")
	errNotProduced  = shop.Refuse(shop.Invalid, "生产日期不能晚于今天", "The production date cannot be in the future.")
	errWhichBatch   = shop.Refuse(shop.Invalid, "有多个批次是这个号：%q。请照其中一个原样输入", "Several batches have this number: %q. Type one of them exactly.")
	errDots         = shop.Refuse(shop.Invalid, "批次号不能是 . 或 ..", "A batch number cannot be “.” or “..”.")
)

// A Receipt is a batch as it comes in.
type Receipt struct {
	ProductID  uuid.UUID
	BatchNo    string
	Quantity   int
	ExpiresAt  time.Time
	ProducedOn *time.Time
	// Supplier is a name. One that is new makes a supplier.
	Supplier *string
	// CostFen is for one unit.
	CostFen *int64
}

// Check finds what is wrong with a receipt without asking the database.
func (in Receipt) Check(now time.Time) shop.Refusals {
	var c shop.Check
	if c.Code(in.BatchNo, "batchNo") {
		c.That(in.BatchNo != "." && in.BatchNo != "..", errDots, "batchNo") // a browser would drop it from the label's address
	}
	c.Int(in.Quantity, 1, shop.MaxQuantity, "quantity")
	if c.Time(in.ExpiresAt, "expiresAt") {
		c.That(in.ExpiresAt.After(now), errExpired, "expiresAt")
	}
	if in.ProducedOn != nil && c.Time(*in.ProducedOn, "producedOn") {
		c.That(!in.ProducedOn.After(shop.Day(now)), errNotProduced, "producedOn")
	}
	c.OptionalText(in.Supplier, shop.MaxName, "supplier")
	c.OptionalFen(in.CostFen, 0, "cost")
	return c.Refusals
}

// Receive adds a batch of a product that exists, and its units to a store's stock. Once its trace
// record is there too, [UpdateOnSale] must decide whether it is on sale.
func Receive(ctx context.Context, tx *shop.Tx, storeID uuid.UUID, in Receipt) (uuid.UUID, error) {
	if err := in.Check(tx.Now).Err(); err != nil {
		return uuid.Nil, err
	}
	batch := db.BatchAddParams{StoreID: storeID, Ancestors: []uuid.UUID{}}
	if in.Supplier != nil && strings.TrimSpace(*in.Supplier) != "" {
		supplier, err := supplierNamed(ctx, tx, strings.TrimSpace(*in.Supplier))
		if err != nil {
			return uuid.Nil, err
		}
		batch.Supplier, batch.SupplierID = &supplier.Name, &supplier.ID
	}
	return add(ctx, tx, batch, in, nil)
}

// add completes a batch from a receipt that has been checked, and writes it.
func add(ctx context.Context, tx *shop.Tx, b db.BatchAddParams, in Receipt, note *string) (uuid.UUID, error) {
	if err := refuseLostRecall(ctx, tx, in.BatchNo); err != nil {
		return uuid.Nil, err
	}
	b.ID, b.ProductID, b.BatchNo, b.CostFen = shop.NewID(), in.ProductID, in.BatchNo, in.CostFen
	b.ProducedOn, b.ExpiresAt, b.ReceivedAt = in.ProducedOn, in.ExpiresAt, tx.Now
	if err := tx.BatchAdd(ctx, b); err != nil {
		return uuid.Nil, shop.IfDuplicate(err, errBatchNoTaken)
	}
	stock := newStock(b.StoreID, []db.Inventory{{BatchID: b.ID, ProductID: b.ProductID}})
	stock.move(Allocation{b.ID, in.Quantity}, db.MovementTypeInbound, nil, note)
	return b.ID, stock.Save(ctx, tx)
}

// Find returns a batch without locking it, however its number is spelled. It
// is for changing a batch, so it does not guess which of several twins is meant.
func Find(ctx context.Context, q *db.Queries, batchNo string) (db.ProductBatch, error) {
	return FindAt(ctx, q, batchNo, "batchNo")
}

// FindAt is [Find] for a number that was given in another field of the input.
func FindAt(ctx context.Context, q *db.Queries, batchNo, field string) (db.ProductBatch, error) {
	found, err := q.BatchesByNo(ctx, batchNo)
	if err != nil {
		return db.ProductBatch{}, err
	}
	numbers := rows.Map(found, func(b db.ProductBatch) string { return b.BatchNo })
	switch exact := slices.Index(numbers, batchNo); {
	case exact >= 0:
		return found[exact], nil
	case len(found) == 1:
		return found[0], nil
	case len(found) == 0:
		return db.ProductBatch{}, ErrNoBatch.At(field)
	default:
		return db.ProductBatch{}, errWhichBatch.With(numbers).At(field)
	}
}

// StockOf returns a batch with a store's stock of it, without locking it. It refuses a batch that the store never had.
func StockOf(ctx context.Context, q *db.Queries, storeID, batchID uuid.UUID) (db.BatchStock, error) {
	stock, err := q.BatchStockGet(ctx, db.BatchStockGetParams{StoreID: storeID, BatchID: batchID})
	return stock, shop.IfMissing(err, ErrNoBatch.At("batchNo"))
}

// FindStock is [Find] and then [StockOf].
func FindStock(ctx context.Context, q *db.Queries, storeID uuid.UUID, batchNo string) (db.BatchStock, error) {
	batch, err := Find(ctx, q, batchNo)
	if err != nil {
		return db.BatchStock{}, err
	}
	return StockOf(ctx, q, storeID, batch.ID)
}

func idOf(b db.ProductBatch) uuid.UUID { return b.ID }

// SourceID returns the id of the batch that came in: this one, or the one that it was first cut from.
func SourceID(b db.ProductBatch) uuid.UUID {
	if len(b.Ancestors) > 0 {
		return b.Ancestors[0]
	}
	return b.ID
}

// LockLineage returns a batch once no other transaction can cut, recall or
// certify it, its source, or anything else that was cut from that.
func LockLineage(ctx context.Context, tx *shop.Tx, batchNo string) (db.ProductBatch, error) {
	batch, err := Find(ctx, tx.Queries, batchNo)
	if err != nil {
		return batch, err
	}
	if err := lockSources(ctx, tx, batch); err != nil {
		return batch, err
	}
	return tx.BatchByNo(ctx, batch.BatchNo)
}

func lockSources(ctx context.Context, tx *shop.Tx, batches ...db.ProductBatch) error {
	if err := tx.StockRulesLockShared(ctx); err != nil {
		return err
	}
	return tx.BatchesLock(ctx, rows.Map(batches, SourceID))
}

// Audit records what staff did to a batch in one store, and returns it as it is now.
func Audit(ctx context.Context, tx *shop.Tx, action string, before db.BatchStock, reason string) (db.BatchStock, error) {
	after, err := StockOf(ctx, tx.Queries, before.StoreID, before.ID)
	if err != nil {
		return after, err
	}
	return after, audit.Record(ctx, tx, audit.Entry{
		Action: action, Target: audit.Target("batch", before.BatchNo), Before: before, After: after, Reason: reason,
	})
}
