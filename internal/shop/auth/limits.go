package auth

import (
	"context"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
)

// SaveUsedLimits notes how much of each offer a locked customer has had, and of each purchase limit today, under
// a keyed hash of their WeChat identity. It must come before [CloseAccount] erases that.
func SaveUsedLimits(ctx context.Context, tx *shop.Tx, id uuid.UUID) error {
	if err := tx.UsedLimitsRelease(ctx, id); err != nil {
		return err
	}
	return tx.UsedLimitsAdd(ctx, db.UsedLimitsAddParams{
		UserID: id, Today: shop.Day(tx.Now), DayStart: shop.DayStart(tx.Now, tx.Now.Location()),
	})
}

// InheritUsedLimits counts against a new account all that its closed forerunners
// had, and reports whether they had anything.
func InheritUsedLimits(ctx context.Context, tx *shop.Tx, id uuid.UUID) (bool, error) {
	offers, err := tx.UsedLimitsInherit(ctx, id)
	return offers > 0, err
}
