package coupon

import (
	"context"

	"github.com/google/uuid"

	"larder/internal/shop"
)

var (
	errOver   = shop.Refuse(shop.CouponUnusable, "该优惠券已停止发放", "This coupon is no longer issued.")
	errTooFew = shop.Refuse(shop.OutOfStock, "优惠券数量不足", "Too few of these coupons are left.")
)

// Coupons that are set aside no longer count as remaining in their template, and belong to no customer yet.
// The caller remembers how many it has set aside, and enforces its own limit per customer.

// SetAside takes count coupons out of those that remain of a template.
func SetAside(ctx context.Context, tx *shop.Tx, templateID uuid.UUID, count int) error {
	template, err := tx.CouponTemplateLock(ctx, templateID)
	if err != nil {
		return err
	}
	switch {
	case template.Stopped || !tx.Now.Before(template.EndsAt):
		return errOver
	case template.Remaining < count:
		return errTooFew
	}
	template.Remaining -= count
	_, err = saveTemplate(ctx, tx, template)
	return err
}

// PutBack undoes [SetAside].
func PutBack(ctx context.Context, tx *shop.Tx, templateID uuid.UUID, count int) error {
	template, err := tx.CouponTemplateLock(ctx, templateID)
	if err != nil {
		return err
	}
	template.Remaining += count
	_, err = saveTemplate(ctx, tx, template)
	return err
}

// IssueSetAside gives a customer count coupons that were set aside, unless they would have expired already.
func IssueSetAside(ctx context.Context, tx *shop.Tx, templateID, customerID uuid.UUID, count int) error {
	template, err := tx.CouponTemplateLock(ctx, templateID)
	if err != nil {
		return err
	}
	if template.ValidDays == nil && !tx.Now.Before(template.EndsAt) {
		return errOver
	}
	for range count {
		if _, err := add(ctx, tx, template, customerID); err != nil {
			return err
		}
	}
	return nil
}
