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
	errWhichBatch   = shop.Refuse(shop.Invalid,
		"有多个批次是这个号：%q。请照其中一个原样输入",
		"Several batches have this number: %q. Type one of them exactly.",
	)
	errDots = shop.Refuse(shop.Invalid, "批次号不能是 . 或 ..", "A batch number cannot be “.” or “..”.")
)

// A Receipt describes a batch at goods-in.
type Receipt struct {
	ProductID  uuid.UUID
	BatchNo    string
	Quantity   int
	ExpiresAt  time.Time
	ProducedOn *time.Time
	// Supplier is a name. If no supplier has it, one is created.
	Supplier *string
	// CostFen is for one unit.
	CostFen *int64
}

// Check finds what is wrong with a receipt without asking the database.
func (in Receipt) Check(now time.Time) shop.Refusals {
	var c shop.Check
	if c.Code(in.BatchNo, "batchNo") {
		// A browser would drop these from the address on the batch's label.
		c.That(in.BatchNo != "." && in.BatchNo != "..", errDots, "batchNo")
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
	if name := in.supplierName(); name != "" {
		supplier, err := ensureSupplier(ctx, tx, name)
		if err != nil {
			return uuid.Nil, err
		}
		batch.Supplier, batch.SupplierID = &supplier.Name, &supplier.ID
	}
	return addBatch(ctx, tx, batch, in, nil)
}

// supplierName returns the supplier's name without spaces around it; empty if the receipt names none.
func (in Receipt) supplierName() string { return strings.TrimSpace(rows.Or(in.Supplier, "")) }

// addBatch fills in the rest of a batch from a receipt that has been checked, and writes it with its first stock.
func addBatch(ctx context.Context, tx *shop.Tx, batch db.BatchAddParams, in Receipt, note *string) (uuid.UUID, error) {
	if err := checkJournalRecall(ctx, tx, in.BatchNo); err != nil {
		return uuid.Nil, err
	}
	batch.ID = shop.NewID()
	batch.ProductID = in.ProductID
	batch.BatchNo = in.BatchNo
	batch.CostFen = in.CostFen
	batch.ProducedOn = in.ProducedOn
	batch.ExpiresAt = in.ExpiresAt
	batch.ReceivedAt = tx.Now
	if err := tx.BatchAdd(ctx, batch); err != nil {
		return uuid.Nil, shop.IfDuplicate(err, errBatchNoTaken)
	}
	stock := newStock(batch.StoreID, []db.Inventory{{BatchID: batch.ID, ProductID: batch.ProductID}})
	stock.move(Allocation{batch.ID, in.Quantity}, db.MovementTypeInbound, nil, note)
	return batch.ID, stock.Save(ctx, tx)
}

// Find returns a batch without locking it, however its number is spelled. It is for changing a batch, so it
// does not guess: if several numbers differ only in case, width or spacing, the one given must match exactly.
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
	exact := slices.Index(numbers, batchNo)
	switch {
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

// SourceID returns the id of the source batch, which the supplier sent: this one, or the one it was first cut from.
func SourceID(batch db.ProductBatch) uuid.UUID {
	if len(batch.Ancestors) > 0 {
		return batch.Ancestors[0]
	}
	return batch.ID
}

// LockLineage returns a batch once no other transaction can cut, recall or certify anything
// in its lineage: its source batch and all that was cut from that.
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

// lockSources locks the source batch of each batch. That one lock stands for the whole lineage.
func lockSources(ctx context.Context, tx *shop.Tx, batches ...db.ProductBatch) error {
	if err := tx.StockRulesLockShared(ctx); err != nil {
		return err
	}
	return tx.BatchesLock(ctx, rows.Map(batches, SourceID))
}

// Audit records what staff did to a batch in one store, and returns it as it is now.
func Audit(
	ctx context.Context, tx *shop.Tx, action string, before db.BatchStock, reason string,
) (db.BatchStock, error) {
	after, err := StockOf(ctx, tx.Queries, before.StoreID, before.ID)
	if err != nil {
		return after, err
	}
	return after, audit.Record(ctx, tx, audit.Entry{
		Action: action, Target: audit.Target("batch", before.BatchNo), Before: before, After: after, Reason: reason,
	})
}
