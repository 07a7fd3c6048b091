// Package reward keeps the points mall: what is on offer, and who has redeemed it.
//
// It owns rewards, redemptions and redemption_repairs. A reward's quantity is
// its remaining plus the units of the redemptions whose stock is locked or deducted.
package reward

import (
	"context"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
	"larder/internal/shop/audit"
	"larder/internal/shop/idempotency"
)

var (
	errNoReward  = shop.Refuse(shop.NotFound, "兑换商品不存在", "There is no such reward.")
	errOneKind   = shop.Refuse(shop.Invalid, "商品和优惠券须选且只选一种", "A reward is either a product or a coupon.").At("productId")
	errEnded     = shop.Refuse(shop.CouponUnusable, "该优惠券已结束，无法兑换", "This coupon has ended, so nobody could redeem it.").At("couponTemplateId")
	errNotOpen   = shop.Refuse(shop.NotOnSale, "现在不能兑换", "This reward cannot be redeemed now.").At("rewardId")
	errHasEnough = shop.Refuse(shop.LimitReached, "每人限兑 %d 件", "Each customer may redeem %d of these.").At("quantity")
	errTooFew    = shop.Refuse(shop.OutOfStock, "仅剩 %d 件可兑换", "Only %d of these are left.").At("quantity")
)

// Create adds a reward, and gives it its id.
func Create(ctx context.Context, env *shop.Env, by shop.Actor, w db.Reward) (db.Reward, error) {
	w.Remaining, w.Version = w.Quantity, 1
	if err := checkTerms(w, 0); err != nil {
		return w, err
	}
	return idempotency.Create(ctx, env, by, (*db.Queries).RewardLock, func(tx *shop.Tx, id uuid.UUID) (db.Reward, error) {
		if err := checkPrize(ctx, tx, w); err != nil {
			return w, err
		}
		w.ID = id
		if err := save(ctx, tx, w); err != nil {
			return w, err
		}
		return w, audit.Record(ctx, tx, audit.Entry{Action: "rewardCreate", Target: audit.Target("reward", w.ID), After: w})
	})
}

// Update lets edit change a reward's terms, but not what it gives.
func Update(ctx context.Context, env *shop.Env, by shop.Actor, id uuid.UUID, version *int, edit func(*db.Reward)) (db.Reward, error) {
	return shop.Transact(ctx, env, by, func(tx *shop.Tx) (db.Reward, error) {
		before, err := tx.RewardLock(ctx, id)
		if err != nil {
			return before, shop.IfMissing(err, errNoReward.At("id"))
		}
		if err := shop.CheckVersion(version, before.Version); err != nil {
			return before, err
		}
		after, taken := before, before.Quantity-before.Remaining
		edit(&after)
		if err := checkTerms(after, taken); err != nil {
			return before, err
		}
		after.Remaining, after.Version = after.Quantity-taken, before.Version+1
		if err := save(ctx, tx, after); err != nil {
			return before, err
		}
		return after, audit.Record(ctx, tx, audit.Entry{Action: "rewardUpdate", Target: audit.Target("reward", id), Before: before, After: after})
	})
}

// Take takes units of a reward for a locked customer, within its window and its limits.
func Take(ctx context.Context, tx *shop.Tx, id, customerID uuid.UUID, units int) (db.Reward, error) {
	w, err := tx.RewardLock(ctx, id)
	if err != nil {
		return w, shop.IfMissing(err, errNoReward.At("rewardId"))
	}
	redeemed := 0
	if w.PerCustomer != nil {
		redeemed, err = tx.RedeemedUnits(ctx, db.RedeemedUnitsParams{UserID: customerID, RewardID: id})
		if err != nil {
			return w, err
		}
	}
	if err := checkTake(w, redeemed, units, tx.Now); err != nil {
		return w, err
	}
	w.Remaining -= units
	return w, save(ctx, tx, w)
}

// checkTake says why a customer who has already redeemed some units of a reward cannot have more now.
func checkTake(w db.Reward, redeemed, units int, now time.Time) error {
	early := w.StartsAt != nil && now.Before(*w.StartsAt)
	late := w.EndsAt != nil && !now.Before(*w.EndsAt)
	switch {
	case w.Stopped || early || late:
		return errNotOpen
	case w.PerCustomer != nil && redeemed+units > *w.PerCustomer:
		return errHasEnough.With(*w.PerCustomer)
	case w.Remaining < units:
		return errTooFew.With(w.Remaining)
	}
	return nil
}

// PutBack offers a redemption's units again.
func PutBack(ctx context.Context, tx *shop.Tx, r db.Redemption) (db.Reward, error) {
	w, err := tx.RewardLock(ctx, r.RewardID)
	if err != nil {
		return w, err
	}
	w.Remaining += r.Quantity
	return w, save(ctx, tx, w)
}

func save(ctx context.Context, tx *shop.Tx, w db.Reward) error {
	return tx.RewardSave(ctx, db.RewardSaveParams(w))
}

func checkTerms(w db.Reward, taken int) error {
	var c shop.Check
	c.Int(w.Points, 1, shop.MaxPoints, "points")
	c.Int(w.Quantity, max(taken, 1), shop.MaxQuantity, "quantity")
	c.OptionalInt(w.PerCustomer, 1, shop.MaxQuantity, "perCustomer")
	starts := w.StartsAt != nil && c.Time(*w.StartsAt, "startsAt")
	if ends := w.EndsAt != nil && c.Time(*w.EndsAt, "endsAt"); starts && ends {
		c.Period(*w.StartsAt, *w.EndsAt)
	}
	return c.Err()
}

func checkPrize(ctx context.Context, tx *shop.Tx, w db.Reward) error {
	var c shop.Check
	if w.ProductID != nil {
		found, err := tx.ProductsByID(ctx, []uuid.UUID{*w.ProductID})
		if err != nil {
			return err
		}
		c.That(len(found) > 0, shop.ErrNoProduct.At("productId"))
	}
	if w.TemplateID != nil {
		found, err := tx.CouponTemplatesByID(ctx, []uuid.UUID{*w.TemplateID})
		if err != nil {
			return err
		}
		if c.That(len(found) > 0, shop.ErrNoTemplate.At("couponTemplateId")) {
			c.That(tx.Now.Before(found[0].EndsAt), errEnded)
		}
	}
	c.That((w.ProductID == nil) != (w.TemplateID == nil), errOneKind)
	return c.Err()
}
