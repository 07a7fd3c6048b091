package stock

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
	"larder/internal/shop/idempotency"
	"larder/internal/shop/inventory"
)

var (
	errTooFew    = shop.Refuse(shop.OutOfStock, "该批次只有 %d 件", "This batch has only %d units.").At("delta")
	errNeedCause = shop.Refuse(shop.Invalid, "盘亏须填写原因", "A count that comes up short needs a cause.").At("cause")
	errNotByHand = shop.Refuse(shop.Invalid, "分割请使用分割功能", "Cutting is recorded by cutting the batch.")
)

// An Adjustment corrects a batch's total.
type Adjustment struct {
	BatchNo string
	Delta   int
	Cause   db.AdjustmentCause
	Reason  string
}

// Adjust posts an adjustment to a store's stock, once for each key.
func Adjust(
	ctx context.Context, env *shop.Env, by shop.Actor, storeID uuid.UUID, key string, in Adjustment,
) (db.BatchStock, error) {
	var c shop.Check
	c.Int(in.Delta, -shop.MaxQuantity, shop.MaxQuantity, "delta")
	c.NonZero(in.Delta, "delta")
	c.That(in.Cause != db.AdjustmentCauseCut, errNotByHand, "cause")
	c.Text(in.Reason, shop.MaxNote, "reason")
	idempotency.Check(&c, key)
	if err := c.Err(); err != nil {
		return db.BatchStock{}, err
	}
	return transact(ctx, env, by, func(tx *shop.Tx) (db.BatchStock, error) {
		first := func() (uuid.UUID, error) { return adjust(ctx, tx, storeID, in) }
		if _, err := idempotency.Once(ctx, tx, "batchAdjust", key, in, first); err != nil {
			return db.BatchStock{}, err
		}
		return stockByNo(ctx, tx, storeID, in.BatchNo)
	})
}

func adjust(ctx context.Context, tx *shop.Tx, storeID uuid.UUID, in Adjustment) (uuid.UUID, error) {
	seen, err := inventory.FindStock(ctx, tx.Queries, storeID, in.BatchNo)
	if err != nil {
		return uuid.Nil, err
	}
	s, err := lockShelf(ctx, tx, seen, in.Delta)
	if err != nil {
		return uuid.Nil, err
	}
	onShelf, err := tx.BatchesOnShelf(ctx, db.BatchesOnShelfParams{StoreID: storeID, BatchIDs: []uuid.UUID{seen.ID}})
	if err != nil {
		return uuid.Nil, err
	}
	if -in.Delta > onShelf[0].Units {
		return uuid.Nil, errTooFew.With(onShelf[0].Units)
	}
	if err := s.post(ctx, tx, in.Delta, in.Cause, in.Reason); err != nil {
		return uuid.Nil, err
	}
	_, err = inventory.Audit(ctx, tx, "batchAdjust", s.batch, in.Reason)
	return seen.ID, err
}

// PostStocktake moves a batch's total by what a count found to be missing or over.
func PostStocktake(ctx context.Context, env *shop.Env, by shop.Actor, id uuid.UUID, cause *db.AdjustmentCause, note *string) (db.Stocktake, error) {
	var c shop.Check
	c.That(cause == nil || *cause != db.AdjustmentCauseCut, errNotByHand, "cause")
	c.OptionalText(note, shop.MaxNote, "note")
	if err := c.Err(); err != nil {
		return db.Stocktake{}, err
	}
	return transact(ctx, env, by, func(tx *shop.Tx) (db.Stocktake, error) {
		count, err := tx.StocktakeGet(ctx, id)
		if err != nil {
			return count, shop.IfMissing(err, inventory.ErrNoStocktake)
		}
		delta := count.CountedQty - count.ExpectedQty
		if delta < 0 && cause == nil {
			return count, errNeedCause
		}
		seen, err := inventory.StockOf(ctx, tx.Queries, count.StoreID, count.BatchID)
		if err != nil {
			return count, err
		}
		s, err := lockShelf(ctx, tx, seen, delta)
		if err != nil {
			return count, err
		}
		if count, err = inventory.MarkStocktakePosted(ctx, tx, id, cause, note); err != nil {
			return count, err
		}
		words := *cmp.Or(note, new("盘点"))
		if err := s.post(ctx, tx, delta, *cmp.Or(cause, new(db.AdjustmentCauseMiscounted)), words); err != nil {
			return count, err
		}
		_, err = inventory.Audit(ctx, tx, "stocktakePost", s.batch, words)
		return count, err
	})
}

// WriteOffExpired empties every store's stock of each batch that has expired. It left sale at that
// very moment; this is for the books.
func WriteOffExpired(ctx context.Context, env *shop.Env) error {
	expired, err := env.DB.BatchesExpired(ctx, env.Now())
	for _, row := range expired {
		if _, failure := transact(ctx, env, shop.System, func(tx *shop.Tx) (*shelf, error) {
			seen, err := inventory.StockOf(ctx, tx.Queries, row.StoreID, row.BatchID)
			if err != nil {
				return nil, err
			}
			s, err := lockShelf(ctx, tx, seen, -seen.TotalQty)
			if err != nil {
				return nil, err
			}
			if tx.Now.Before(s.batch.ExpiresAt) {
				return s, nil // its expiry has just been corrected
			}
			return s, s.post(ctx, tx, -s.batch.TotalQty, db.AdjustmentCauseExpired, "过期报损")
		}); failure != nil {
			err = errors.Join(err, fmt.Errorf("batch %s: %w", row.BatchNo, failure))
		}
	}
	return err
}
