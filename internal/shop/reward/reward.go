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
	errNoReward = shop.Refuse(shop.NotFound, "兑换商品不存在", "There is no such reward.")
	errOneKind  = shop.Refuse(shop.Invalid,
		"商品和优惠券须选且只选一种",
		"A reward is either a product or a coupon.").At("productId")
	errCouponEnded = shop.Refuse(shop.CouponUnusable,
		"该优惠券已结束，无法兑换",
		"This coupon has ended, so nobody could redeem it.").At("couponTemplateId")
	errNotOpen          = shop.Refuse(shop.NotOnSale, "现在不能兑换", "This reward cannot be redeemed now.").At("rewardId")
	errPerCustomerLimit = shop.Refuse(shop.LimitReached,
		"每人限兑 %d 件",
		"Each customer may redeem %d of these.").At("quantity")
	errTooFew = shop.Refuse(shop.OutOfStock, "仅剩 %d 件可兑换", "Only %d of these are left.").At("quantity")
)

// Create adds a reward, and gives it its id.
func Create(ctx context.Context, env *shop.Env, by shop.Actor, reward db.Reward) (db.Reward, error) {
	reward.Remaining = reward.Quantity
	reward.Version = 1
	if err := checkTerms(reward, 0); err != nil {
		return reward, err
	}
	create := func(tx *shop.Tx, id uuid.UUID) (db.Reward, error) {
		if err := checkProductOrCoupon(ctx, tx, reward); err != nil {
			return reward, err
		}
		reward.ID = id
		if err := save(ctx, tx, reward); err != nil {
			return reward, err
		}
		return reward, audit.Record(ctx, tx, audit.Entry{
			Action: "rewardCreate",
			Target: audit.Target("reward", reward.ID),
			After:  reward,
		})
	}
	return idempotency.Create(ctx, env, by, (*db.Queries).RewardLock, create)
}

// Update lets edit change a reward's terms, but not what it gives.
func Update(
	ctx context.Context, env *shop.Env, by shop.Actor, id uuid.UUID, version *int, edit func(*db.Reward),
) (db.Reward, error) {
	return shop.Transact(ctx, env, by, func(tx *shop.Tx) (db.Reward, error) {
		before, err := tx.RewardLock(ctx, id)
		if err != nil {
			return before, shop.IfMissing(err, errNoReward.At("id"))
		}
		if err := shop.CheckVersion(version, before.Version); err != nil {
			return before, err
		}
		after := before
		taken := before.Quantity - before.Remaining
		edit(&after)
		if err := checkTerms(after, taken); err != nil {
			return before, err
		}
		after.Remaining = after.Quantity - taken
		after.Version = before.Version + 1
		if err := save(ctx, tx, after); err != nil {
			return before, err
		}
		return after, audit.Record(ctx, tx, audit.Entry{
			Action: "rewardUpdate",
			Target: audit.Target("reward", id),
			Before: before,
			After:  after,
		})
	})
}

// Take takes units of a reward for a locked customer, within its window and its limits.
func Take(ctx context.Context, tx *shop.Tx, id, customerID uuid.UUID, units int) (db.Reward, error) {
	reward, err := tx.RewardLock(ctx, id)
	if err != nil {
		return reward, shop.IfMissing(err, errNoReward.At("rewardId"))
	}
	redeemed := 0
	if reward.PerCustomer != nil {
		redeemed, err = tx.RedeemedUnits(ctx, db.RedeemedUnitsParams{UserID: customerID, RewardID: id})
		if err != nil {
			return reward, err
		}
	}
	if err := checkTake(reward, redeemed, units, tx.Now); err != nil {
		return reward, err
	}
	reward.Remaining -= units
	return reward, save(ctx, tx, reward)
}

// checkTake says why a customer who has already redeemed some units of a reward cannot have more now.
func checkTake(reward db.Reward, redeemed, units int, now time.Time) error {
	early := reward.StartsAt != nil && now.Before(*reward.StartsAt)
	late := reward.EndsAt != nil && !now.Before(*reward.EndsAt)
	switch {
	case reward.Stopped || early || late:
		return errNotOpen
	case reward.PerCustomer != nil && redeemed+units > *reward.PerCustomer:
		return errPerCustomerLimit.With(*reward.PerCustomer)
	case reward.Remaining < units:
		return errTooFew.With(reward.Remaining)
	}
	return nil
}

// PutBack makes a redemption's units available to redeem again.
func PutBack(ctx context.Context, tx *shop.Tx, r db.Redemption) (db.Reward, error) {
	reward, err := tx.RewardLock(ctx, r.RewardID)
	if err != nil {
		return reward, err
	}
	reward.Remaining += r.Quantity
	return reward, save(ctx, tx, reward)
}

func save(ctx context.Context, tx *shop.Tx, reward db.Reward) error {
	return tx.RewardSave(ctx, db.RewardSaveParams(reward))
}

func checkTerms(reward db.Reward, taken int) error {
	var c shop.Check
	c.Int(reward.Points, 1, shop.MaxPoints, "points")
	c.Int(reward.Quantity, max(taken, 1), shop.MaxQuantity, "quantity")
	c.OptionalInt(reward.PerCustomer, 1, shop.MaxQuantity, "perCustomer")
	var validStart, validEnd bool
	if reward.StartsAt != nil {
		validStart = c.Time(*reward.StartsAt, "startsAt")
	}
	if reward.EndsAt != nil {
		validEnd = c.Time(*reward.EndsAt, "endsAt")
	}
	if validStart && validEnd {
		c.Period(*reward.StartsAt, *reward.EndsAt)
	}
	return c.Err()
}

// checkProductOrCoupon requires a reward to give exactly one thing: a product, or a coupon that has not ended.
func checkProductOrCoupon(ctx context.Context, tx *shop.Tx, reward db.Reward) error {
	var c shop.Check
	if reward.ProductID != nil {
		found, err := tx.ProductsByID(ctx, []uuid.UUID{*reward.ProductID})
		if err != nil {
			return err
		}
		c.That(len(found) > 0, shop.ErrNoProduct.At("productId"))
	}
	if reward.TemplateID != nil {
		found, err := tx.CouponTemplatesByID(ctx, []uuid.UUID{*reward.TemplateID})
		if err != nil {
			return err
		}
		if c.That(len(found) > 0, shop.ErrNoTemplate.At("couponTemplateId")) {
			c.That(tx.Now.Before(found[0].EndsAt), errCouponEnded)
		}
	}
	c.That((reward.ProductID == nil) != (reward.TemplateID == nil), errOneKind)
	return c.Err()
}
