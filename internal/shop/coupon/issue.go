package coupon

import (
	"context"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
	"larder/internal/shop/audit"
	"larder/internal/shop/idempotency"
)

var (
	errNotOffered = shop.Refuse(shop.CouponUnusable, "现在不能领取该优惠券", "This coupon is not on offer now.").At("templateId")
	errAllGone    = shop.Refuse(shop.OutOfStock, "优惠券已领完", "These coupons have all been taken.").At("templateId")
	errHasEnough  = shop.Refuse(shop.LimitReached, "每人限领 %d 张", "Each customer may have %d of these.").At("templateId")
)

// Claim gives the actor a coupon of a template that is open to claims.
func (s *Service) Claim(ctx context.Context, by shop.Actor, templateID uuid.UUID) (db.UserCoupon, error) {
	return shop.Transact(ctx, s.env, by, func(tx *shop.Tx) (db.UserCoupon, error) {
		id, err := idempotency.OnceIfKeyed(ctx, tx, func() (uuid.UUID, error) {
			claimed, err := issue(ctx, tx, templateID, by.ID, db.CouponDistributionClaim)
			return claimed.ID, err
		})
		if err != nil {
			return db.UserCoupon{}, err
		}
		return tx.CouponGet(ctx, id)
	})
}

// Grant gives a customer a coupon of any template, once for each key, within the template's limits.
func (s *Service) Grant(ctx context.Context, by shop.Actor, key string, templateID, customerID uuid.UUID, reason string) (db.UserCoupon, error) {
	var c shop.Check
	c.Text(reason, shop.MaxNote, "reason")
	idempotency.Check(&c, key)
	if err := c.Err(); err != nil {
		return db.UserCoupon{}, err
	}
	return shop.Transact(ctx, s.env, by, func(tx *shop.Tx) (db.UserCoupon, error) {
		if err := tx.LockOpenAccount(ctx, customerID); err != nil {
			return db.UserCoupon{}, shop.RefusalsAt(err, "customerId")
		}
		id, err := idempotency.Once(ctx, tx, "couponGrant", key, []any{templateID, customerID, reason}, func() (uuid.UUID, error) {
			if _, err := tx.UserGet(ctx, customerID); err != nil {
				return uuid.Nil, shop.IfMissing(err, shop.ErrNoCustomer.At("customerId"))
			}
			granted, err := issue(ctx, tx, templateID, customerID, db.CouponDistributionGrant)
			if err != nil {
				return uuid.Nil, err
			}
			return granted.ID, audit.Record(ctx, tx, audit.Entry{
				Action: "couponGrant", Target: audit.Target("customer", customerID), After: granted, Reason: reason,
			})
		})
		if err != nil {
			return db.UserCoupon{}, err
		}
		return tx.CouponGet(ctx, id)
	})
}

// IssueAtSignUp gives a new customer one of each coupon that is offered at sign-up.
func IssueAtSignUp(ctx context.Context, tx *shop.Tx, customerID uuid.UUID) error {
	templates, err := tx.CouponTemplatesOpen(ctx, db.CouponTemplatesOpenParams{Distribution: db.CouponDistributionSignUp, Now: tx.Now})
	if err != nil {
		return err
	}
	for _, t := range templates {
		// The last one may have gone since the list was read; that is no reason to fail a sign-up.
		if _, err := issue(ctx, tx, t.ID, customerID, db.CouponDistributionSignUp); err != nil && shop.RefusalsIn(err) == nil {
			return err
		}
	}
	return nil
}

// issue makes one coupon. The template's lock guards both of its limits.
func issue(ctx context.Context, tx *shop.Tx, templateID, customerID uuid.UUID, way db.CouponDistribution) (none db.UserCoupon, err error) {
	t, err := tx.CouponTemplateLock(ctx, templateID)
	if err != nil {
		return none, shop.IfMissing(err, shop.ErrNoTemplate.At("templateId"))
	}
	held, err := tx.CouponsIssuedCount(ctx, db.CouponsIssuedCountParams{UserID: customerID, TemplateID: templateID})
	if err != nil {
		return none, err
	}
	granted := way == db.CouponDistributionGrant
	switch {
	case !granted && way != t.Distribution:
		return none, shop.ErrNoTemplate.At("templateId")
	case t.Stopped || !tx.Now.Before(t.EndsAt) || !granted && tx.Now.Before(t.StartsAt):
		return none, errNotOffered
	case held >= int64(t.PerCustomer):
		return none, errHasEnough.With(t.PerCustomer)
	case t.Remaining == 0:
		return none, errAllGone
	}

	t.Remaining--
	if _, err := saveTemplate(ctx, tx, t); err != nil {
		return none, err
	}
	return add(ctx, tx, t, customerID)
}

func add(ctx context.Context, tx *shop.Tx, t db.CouponTemplate, customerID uuid.UUID) (db.UserCoupon, error) {
	coupon := db.CouponAddParams{ID: shop.NewID(), UserID: customerID, TemplateID: t.ID, StartsAt: t.StartsAt, ExpiresAt: t.EndsAt}
	if t.ValidDays != nil {
		coupon.StartsAt, coupon.ExpiresAt = tx.Now, tx.Now.AddDate(0, 0, *t.ValidDays)
	}
	return tx.CouponAdd(ctx, coupon)
}
