package auth

import (
	"context"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
)

// SaveUsedLimits records how much of each per-customer limit a locked customer has used: of flash sales, coupons and
// rewards, and of today's purchase limits. It is stored under a keyed hash of their WeChat identity, so it must be
// called before [CloseAccount] erases that.
func SaveUsedLimits(ctx context.Context, tx *shop.Tx, id uuid.UUID) error {
	if err := tx.UsedLimitsRelease(ctx, id); err != nil {
		return err
	}
	return tx.UsedLimitsAdd(ctx, db.UsedLimitsAddParams{
		UserID: id, Today: shop.Day(tx.Now), DayStart: shop.DayStart(tx.Now, tx.Now.Location()),
	})
}

// InheritUsedLimits counts against a new account all that was used by earlier accounts
// with the same WeChat identity, and reports whether they had used anything.
func InheritUsedLimits(ctx context.Context, tx *shop.Tx, id uuid.UUID) (bool, error) {
	inherited, err := tx.UsedLimitsInherit(ctx, id)
	return inherited > 0, err
}
