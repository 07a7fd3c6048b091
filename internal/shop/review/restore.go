package review

import (
	"context"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
)

// RestoreStatus hides or shows a review of a restored database, as it last was.
func RestoreStatus(ctx context.Context, tx *shop.Tx, id uuid.UUID, status db.ReviewStatus, hiddenReason *string) error {
	review, err := lock(ctx, tx, id)
	if err != nil {
		return err
	}
	if review.Status == db.ReviewStatusWithdrawn {
		return nil
	}
	review.HiddenReason = hiddenReason
	return save(ctx, tx, &review, status)
}
