package inventory

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
)

const maxGenerations = 10

var (
	errUnfit    = shop.Refuse(shop.NotOnSale, "已召回或已过期的批次不能分割", "A recalled or expired batch cannot be cut.").At("batchNo")
	errNotFree  = shop.Refuse(shop.OutOfStock, "该批次只有 %d 件未被订单占用", "Only %d units of this batch are not held for orders.")
	errOutlives = shop.Refuse(shop.Invalid, "不能晚于原批次的到期时间", "A cut cannot expire after the batch that it is cut from.")
	errTooFine  = shop.Refuse(shop.LimitReached, "最多分割 %d 层", "A batch can be cut at most %d times over.").With(maxGenerations).At("batchNo")
)

// A Piece is a batch that is cut from another.
type Piece struct {
	ProductID uuid.UUID
	BatchNo   string
	Quantity  int
	// ExpiresAt is nil for when the other expires.
	ExpiresAt *time.Time
	CostFen   *int64
}

// Cut turns some of a store's units of a locked batch into new batches in that store, which
// have its supplier and its trace.
func Cut(ctx context.Context, tx *shop.Tx, from db.BatchStock, units int, pieces []Piece) error {
	switch {
	case from.Status == db.BatchStatusRecalled || !tx.Now.Before(from.ExpiresAt):
		return errUnfit
	case len(from.Ancestors) >= maxGenerations:
		return errTooFine
	}
	stock, err := lock(ctx, tx, from.StoreID, from.ID)
	if err != nil {
		return err
	}
	if free := stock.Unreserved(from.ID); units > free {
		return errNotFree.With(free).At("quantity")
	}
	dropAvailable(tx, stock)
	stock.Adjust(from.ID, -units, db.AdjustmentCauseCut, "分割")
	if err := stock.Save(ctx, tx); err != nil {
		return err
	}

	inherited := db.BatchAddParams{
		StoreID: from.StoreID, Supplier: from.Supplier, SupplierID: from.SupplierID,
		Ancestors: append(slices.Clone(from.Ancestors), from.ID),
	}
	ids := make([]uuid.UUID, len(pieces))
	for i, p := range pieces {
		piece := Receipt{
			ProductID: p.ProductID, BatchNo: p.BatchNo, Quantity: p.Quantity, CostFen: p.CostFen,
			ProducedOn: new(shop.Day(tx.Now)), ExpiresAt: *cmp.Or(p.ExpiresAt, &from.ExpiresAt),
		}
		c := shop.Check{Refusals: piece.Check(tx.Now)}
		c.That(!piece.ExpiresAt.After(from.ExpiresAt), errOutlives, "expiresAt")
		if err = c.Err(); err == nil {
			ids[i], err = add(ctx, tx, inherited, piece, new("分割自 "+from.BatchNo))
		}
		if err != nil {
			return shop.RefusalsAt(err, "pieces", i)
		}
	}
	return UpdateOnSale(ctx, tx, ids...)
}
