// Package redeem exchanges points for rewards.
//
// Goods are held by an order that costs nothing, from the moment they are
// asked for. It waits, unpaid, while the redemption is pending, and is accepted
// when that is confirmed. So whatever can happen to an order's stock (a
// write-off, a recall, a swap) happens to a redemption's by the same code.
package redeem

import (
	"context"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/flow/cancel"
	"larder/internal/flow/checkout"
	"larder/internal/flow/pay"
	"larder/internal/flow/points"
	"larder/internal/shop"
	"larder/internal/shop/audit"
	"larder/internal/shop/coupon"
	"larder/internal/shop/idempotency"
	"larder/internal/shop/inventory"
	"larder/internal/shop/payment"
	"larder/internal/shop/reward"
	"larder/internal/shop/user"
)

const (
	maxUnits  = 100
	calledOff = "积分兑换已取消"
)

var (
	errTooLate      = shop.Refuse(shop.WrongState, "该兑换已超时", "The time to confirm this redemption has passed.")
	errPriceChanged = shop.Refuse(shop.PriceChanged, "所需积分有变动，现在合计 %d 积分，请确认", "This now takes %d points. Please check it.").At("expectedPoints")
)

// A Service makes, decides and repairs redemptions.
type Service struct {
	Env      *shop.Env
	Checkout *checkout.Service
	// Timeout is how long a redemption may stay pending.
	Timeout time.Duration
}

// A Request is some units of a reward. Goods without an address are picked up.
type Request struct {
	RewardID          uuid.UUID
	Quantity          int
	AddressID, SlotID *uuid.UUID
	// ExpectedPoints is what the customer saw for all the units; nil accepts any.
	ExpectedPoints *int
}

// Redeem freezes the actor's points and locks the stock, both or neither, once for each key.
func (s *Service) Redeem(ctx context.Context, by shop.Actor, key string, r Request) (db.Redemption, error) {
	var c shop.Check
	c.Int(r.Quantity, 1, maxUnits, "quantity")
	idempotency.Check(&c, key)
	if err := c.Err(); err != nil {
		return db.Redemption{}, err
	}
	return shop.Transact(ctx, s.Env, by, func(tx *shop.Tx) (db.Redemption, error) {
		id, err := idempotency.Once(ctx, tx, "rewardRedeem", key, r, func() (uuid.UUID, error) { return s.open(ctx, tx, r) })
		if err != nil {
			return db.Redemption{}, err
		}
		return tx.RedemptionGet(ctx, db.RedemptionGetParams{ID: id})
	})
}

func (s *Service) open(ctx context.Context, tx *shop.Tx, r Request) (id uuid.UUID, err error) {
	if _, err := user.Lock(ctx, tx, tx.By.ID); err != nil {
		return id, err
	}
	prize, err := reward.Take(ctx, tx, r.RewardID, tx.By.ID, r.Quantity)
	if err != nil {
		return id, err
	}
	if points := prize.Points * r.Quantity; r.ExpectedPoints != nil && *r.ExpectedPoints != points {
		return id, errPriceChanged.With(points)
	}
	var l locked
	added := db.RedemptionAddParams{
		ID: shop.NewID(), UserID: tx.By.ID, RewardID: prize.ID, Quantity: r.Quantity, UnitPoints: prize.Points,
		ConfirmBy: tx.Now.Add(s.Timeout), CreatedAt: tx.Now,
	}
	if prize.ProductID != nil {
		l.order, err = s.Checkout.ReserveReward(ctx, tx, checkout.RewardGoods{
			ProductID: *prize.ProductID,
			Quantity:  r.Quantity,
			AddressID: r.AddressID,
			SlotID:    r.SlotID,
		})
		added.OrderID = &l.order.ID
	} else {
		err = coupon.SetAside(ctx, tx, *prize.TemplateID, r.Quantity)
	}
	if err != nil {
		return id, err
	}
	if l.Redemption, err = reward.AddRedemption(ctx, tx, added); err != nil {
		return id, err
	}
	if err := points.PostRedemption(ctx, tx, l.Redemption, db.PointsCauseFreeze, l.Quantity); err != nil || prize.NeedsApproval {
		return l.ID, err
	}
	return l.ID, l.decide(ctx, tx, db.RedemptionStatusConfirmed)
}

// Confirm approves a pending redemption. Safe to repeat.
func (s *Service) Confirm(ctx context.Context, by shop.Actor, id uuid.UUID) (db.Redemption, error) {
	return s.change(ctx, by, id, func(tx *shop.Tx, l *locked) error {
		switch {
		case reward.IsGranted(l.Redemption):
			return nil
		case l.isOverdue(tx.Now):
			return errTooLate
		}
		return l.decideAudited(ctx, tx, "redemptionConfirm", db.RedemptionStatusConfirmed)
	})
}

// Cancel ends a pending redemption. Safe to repeat.
func (s *Service) Cancel(ctx context.Context, by shop.Actor, id uuid.UUID) (db.Redemption, error) {
	return s.change(ctx, by, id, func(tx *shop.Tx, l *locked) error {
		if reward.EndedWithoutReward(l.Redemption) {
			return nil
		}
		return l.decideAudited(ctx, tx, "redemptionCancel", db.RedemptionStatusCancelled)
	})
}

// Expire times a redemption out if it is still pending at its deadline.
func (s *Service) Expire(ctx context.Context, e reward.Due) error {
	_, err := s.change(ctx, shop.System, e.RedemptionID, func(tx *shop.Tx, l *locked) error {
		if !l.isOverdue(tx.Now) {
			return nil
		}
		return l.decide(ctx, tx, db.RedemptionStatusTimedOut)
	})
	return err
}

// A locked is a redemption with its order, if it has one, both locked.
type locked struct {
	db.Redemption
	order db.Order
}

// change runs work on a redemption that the actor may see, in a transaction of its own.
func (s *Service) change(ctx context.Context, by shop.Actor, id uuid.UUID, work func(*shop.Tx, *locked) error) (db.Redemption, error) {
	return shop.Transact(ctx, s.Env, by, func(tx *shop.Tx) (db.Redemption, error) {
		seen, err := tx.RedemptionGet(ctx, db.RedemptionGetParams{ID: id, UserID: by.Scope()})
		if err != nil {
			return seen, shop.IfMissing(err, reward.ErrNoRedemption)
		}
		var l locked
		if seen.OrderID != nil {
			if l.order, err = tx.OrderLock(ctx, *seen.OrderID); err != nil {
				return seen, err
			}
		}
		if l.Redemption, err = tx.RedemptionLock(ctx, id); err == nil {
			err = work(tx, &l)
		}
		return l.Redemption, err
	})
}

func (l *locked) isOverdue(now time.Time) bool {
	return l.Status == db.RedemptionStatusPending && !now.Before(l.ConfirmBy)
}

func (l *locked) decideAudited(ctx context.Context, tx *shop.Tx, action string, to db.RedemptionStatus) error {
	before := l.Redemption
	if err := l.decide(ctx, tx, to); err != nil {
		return err
	}
	return audit.Record(ctx, tx, audit.Entry{Action: action, Target: audit.Target("redemption", l.ID), Before: before, After: l.Redemption})
}

func (l *locked) decide(ctx context.Context, tx *shop.Tx, to db.RedemptionStatus) error {
	if err := reward.Move(ctx, tx, l.ID, reward.StateMachine, &l.Status, to); err != nil {
		return err
	}
	return l.align(ctx, tx)
}

// align takes the points, the stock and the order of a redemption that has been decided to where they belong.
func (l *locked) align(ctx context.Context, tx *shop.Tx) error {
	if err := points.SyncRedemption(ctx, tx, &l.Redemption); err != nil || l.OrderID == nil {
		return err
	}
	switch granted := reward.IsGranted(l.Redemption); {
	case granted && l.order.Status == db.OrderStatusCreated:
		return pay.Accept(ctx, tx, &l.order, payment.Receipt{At: tx.Now})
	case granted:
		return inventory.Confirm(ctx, tx, l.order.ID)
	case l.order.Status == db.OrderStatusCreated:
		return cancel.Order(ctx, tx, &l.order, calledOff, true)
	default:
		return inventory.Release(ctx, tx, l.order.ID)
	}
}
