package order

import (
	"context"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
)

// Archive locks those of the given orders that were finished before a time, and moves their lines and timelines to
// the archive tables. It returns the ids of those orders.
func Archive(ctx context.Context, tx *shop.Tx, ids []uuid.UUID, before time.Time) ([]uuid.UUID, error) {
	ids, err := tx.OrdersLockToArchive(ctx, db.OrdersLockToArchiveParams{IDs: ids, Before: before})
	if err != nil {
		return nil, err
	}
	return ids, tx.OrdersArchive(ctx, ids)
}
