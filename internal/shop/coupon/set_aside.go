package coupon

import (
	"context"

	"github.com/google/uuid"

	"larder/internal/shop"
)

// Coupons that are set aside have left their template's remaining, and are
// nobody's yet. Whoever sets them aside remembers how many, and keeps the limit per customer.

// SetAside takes n coupons out of a template's remaining.
func SetAside(ctx context.Context, tx *shop.Tx, templateID uuid.UUID, n int) error {
	t, err := tx.CouponTemplateLock(ctx, templateID)
	switch {
	case err != nil:
		return err
	case t.Stopped || !tx.Now.Before(t.EndsAt):
		return errOver
	case t.Remaining < n:
		return errTooFew
	}
	t.Remaining -= n
	_, err = saveTemplate(ctx, tx, t)
	return err
}

// PutBack undoes [SetAside].
func PutBack(ctx context.Context, tx *shop.Tx, templateID uuid.UUID, n int) error {
	t, err := tx.CouponTemplateLock(ctx, templateID)
	if err != nil {
		return err
	}
	t.Remaining += n
	_, err = saveTemplate(ctx, tx, t)
	return err
}

// IssueSetAside gives a customer n coupons that were set aside, unless they would have expired already.
func IssueSetAside(ctx context.Context, tx *shop.Tx, templateID, customerID uuid.UUID, n int) error {
	t, err := tx.CouponTemplateLock(ctx, templateID)
	if err != nil {
		return err
	}
	if t.ValidDays == nil && !tx.Now.Before(t.EndsAt) {
		return errOver
	}
	for range n {
		if _, err := add(ctx, tx, t, customerID); err != nil {
			return err
		}
	}
	return nil
}

var (
	errOver   = shop.Refuse(shop.CouponUnusable, "该优惠券已停止发放", "This coupon is no longer issued.")
	errTooFew = shop.Refuse(shop.OutOfStock, "优惠券数量不足", "Too few of these coupons are left.")
)
