package inventory

import (
	"context"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
)

// ArchiveReservations moves the reservations of some locked, finished orders to the archive.
func ArchiveReservations(ctx context.Context, tx *shop.Tx, orderIDs []uuid.UUID) error {
	return tx.ReservationsArchive(ctx, orderIDs)
}

// ArchiveMovements moves up to limit movements from before a time to the archive, and returns how many.
func ArchiveMovements(ctx context.Context, tx *shop.Tx, before time.Time, limit int) (int64, error) {
	return tx.MovementsArchive(ctx, db.MovementsArchiveParams{Before: before, MaxRows: limit})
}
