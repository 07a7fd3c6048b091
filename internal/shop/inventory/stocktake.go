package inventory

import (
	"context"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
	"larder/internal/shop/audit"
)

// A stocktake is one count of one batch in one store. It keeps what the books said at the
// moment of counting, so that posting it later moves the total by the difference
// alone, whatever has been sold meanwhile. Its batch's stock lock covers it.

// countingTime is how long before it is entered a count may have been made.
const countingTime = time.Hour

// maxExpected is above the limit of one count, since adjustments can add up to more.
const maxExpected = 1000 * shop.MaxQuantity

var (
	// ErrNoStocktake refuses an id that is no stocktake's.
	ErrNoStocktake = shop.Refuse(shop.NotFound, "盘点记录不存在", "There is no such count.").At("id")

	errOvertaken = shop.Refuse(shop.StaleVersion, "盘点后该批次已被调整过，请重新盘点", "This batch has been adjusted since it was counted. Please count it again.")

	errShelfChanged = shop.Refuse(shop.StaleVersion,
		"点数期间，在架数量从 %d 变成了 %d（例如有订单打包）。请重新点数",
		"The shelf went from %d to %d while you were counting, as when an order is packed. Please count it again.",
	).At("expected")
)

// StocktakeStateMachine is the state machine of a stocktake.
var StocktakeStateMachine = shop.StateMachine[db.StocktakeStatus]{
	Name:    "stocktake",
	Refusal: shop.Refuse(shop.WrongState, "该盘点已过账或已作废", "This count has already been posted or discarded."),
	Moves:   map[db.StocktakeStatus][]db.StocktakeStatus{db.StocktakeStatusOpen: {db.StocktakeStatusPosted, db.StocktakeStatusDiscarded}},
}

// RecordStocktake records how many units of a batch are on a store's shelf now, in place of any count that is still open.
// Expected, unless it is nil, is what the books said before the counting. If units have left since,
// nobody knows whether they were counted, so only a count that agrees with the books is taken.
func (s *Service) RecordStocktake(
	ctx context.Context, by shop.Actor, storeID uuid.UUID, batchNo string, units int, expected *int,
) (db.Stocktake, error) {
	var c shop.Check
	c.Int(units, 0, shop.MaxQuantity, "counted")
	c.OptionalInt(expected, 0, maxExpected, "expected")
	if err := c.Err(); err != nil {
		return db.Stocktake{}, err
	}
	return shop.Transact(ctx, s.env, by, func(tx *shop.Tx) (count db.Stocktake, err error) {
		batch, err := FindStock(ctx, tx.Queries, storeID, batchNo)
		if err != nil {
			return count, err
		}
		if _, err := lock(ctx, tx, storeID, batch.ID); err != nil {
			return count, err
		}
		earlier, err := tx.StocktakeOpenByBatch(ctx, db.StocktakeOpenByBatchParams{StoreID: storeID, BatchID: batch.ID})
		if err == nil {
			err = moveStocktake(ctx, tx, &earlier, db.StocktakeStatusDiscarded)
		}
		if err := shop.IfMissing(err, nil); err != nil {
			return count, err
		}
		shelf, err := tx.BatchesOnShelf(ctx, db.BatchesOnShelfParams{StoreID: storeID, BatchIDs: []uuid.UUID{batch.ID}})
		if err != nil {
			return count, err
		}
		onShelf := shelf[0].Units
		if expected != nil && *expected != onShelf && units != onShelf {
			return count, errShelfChanged.With(*expected, onShelf)
		}
		packed, err := tx.BatchPackedSince(ctx, db.BatchPackedSinceParams{
			StoreID: storeID, BatchID: batch.ID, Since: tx.Now.Add(-countingTime),
		})
		if err != nil {
			return count, err
		}
		if count, err = tx.StocktakeAdd(ctx, db.StocktakeAddParams{
			ID: shop.NewID(), StoreID: storeID, BatchID: batch.ID,
			CountedQty: units, ExpectedQty: onShelf, JustPackedQty: packed,
			CountedBy: by.Operator(), CountedAt: tx.Now,
		}); err != nil {
			return count, err
		}
		return count, audit.Record(ctx, tx, audit.Entry{Action: "stocktakeCount", Target: audit.Target("batch", batch.BatchNo), After: count})
	})
}

// DiscardStocktake drops an open count.
func (s *Service) DiscardStocktake(ctx context.Context, by shop.Actor, id uuid.UUID) (db.Stocktake, error) {
	return shop.Transact(ctx, s.env, by, func(tx *shop.Tx) (db.Stocktake, error) {
		count, err := tx.StocktakeGet(ctx, id)
		if err != nil {
			return count, shop.IfMissing(err, ErrNoStocktake)
		}
		if _, err := lock(ctx, tx, count.StoreID, count.BatchID); err != nil {
			return count, err
		}
		if count, err = tx.StocktakeGet(ctx, id); err != nil { // as it is now that it cannot change
			return count, err
		}
		before := count
		if err := moveStocktake(ctx, tx, &count, db.StocktakeStatusDiscarded); err != nil {
			return count, err
		}
		return count, audit.Record(ctx, tx, audit.Entry{Action: "stocktakeDiscard", Target: audit.Target("stocktake", id), Before: before, After: count})
	})
}

// MarkStocktakePosted closes an open count of a locked batch, just before its difference is posted.
func MarkStocktakePosted(ctx context.Context, tx *shop.Tx, id uuid.UUID, cause *db.AdjustmentCause, note *string) (db.Stocktake, error) {
	count, err := tx.StocktakeGet(ctx, id)
	if err != nil {
		return count, err
	}
	count.Cause, count.Note, count.PostedAt = cause, note, &tx.Now
	if err := moveStocktake(ctx, tx, &count, db.StocktakeStatusPosted); err != nil {
		return count, err
	}
	overtaken, err := tx.StocktakeIsStale(ctx, db.StocktakeIsStaleParams{
		StoreID: count.StoreID, BatchID: count.BatchID, LastMovement: count.LastMovement,
	})
	if overtaken {
		return count, errOvertaken
	}
	return count, err
}

func moveStocktake(ctx context.Context, tx *shop.Tx, count *db.Stocktake, to db.StocktakeStatus) error {
	if err := StocktakeStateMachine.Move(&count.Status, to); err != nil {
		return err
	}
	return tx.StocktakeSave(ctx, db.StocktakeSaveParams{ID: count.ID, Status: to, Cause: count.Cause, Note: count.Note, PostedAt: count.PostedAt})
}
