// Package coupon issues coupons and works out what they take off.
//
// It owns coupon_templates and user_coupons. A template's quantity is its
// remaining count plus the coupons issued or set aside. A coupon is locked or
// used exactly while one order that is not cancelled carries it.
package coupon

import (
	"context"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/rows"
	"larder/internal/shop"
)

var (
	// ErrNoCoupon refuses a coupon that does not exist, or is another's.
	ErrNoCoupon = shop.Refuse(shop.NotFound, "优惠券不存在", "There is no such coupon.")

	errSpent = shop.Refuse(shop.CouponUnusable, "优惠券已用于其他订单", "This coupon is already on another order.")
)

// StateMachine is the state machine of a customer's coupon.
var StateMachine = shop.StateMachine[db.CouponStatus]{
	Name:    "coupon",
	Refusal: errSpent,
	Moves: map[db.CouponStatus][]db.CouponStatus{
		db.CouponStatusUnused: {db.CouponStatusLocked, db.CouponStatusExpired},
		db.CouponStatusLocked: {db.CouponStatusUsed, db.CouponStatusUnused, db.CouponStatusExpired},
		db.CouponStatusUsed:   {db.CouponStatusUnused, db.CouponStatusExpired},
	},
}

// A Coupon is a customer's coupon with its terms.
type Coupon struct {
	db.UserCoupon
	Terms db.CouponTemplate
}

// StatusAt returns c's status, without waiting for the worker to expire it.
func StatusAt(c db.UserCoupon, now time.Time) db.CouponStatus {
	if c.Status == db.CouponStatusUnused && !now.Before(c.ExpiresAt) {
		return db.CouponStatusExpired
	}
	return c.Status
}

// Lock locks those of the coupons that exist.
func Lock(ctx context.Context, tx *shop.Tx, ids []uuid.UUID) ([]*Coupon, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	found, err := tx.CouponsLock(ctx, ids)
	if err != nil {
		return nil, err
	}
	return rows.Map(found, fromLockedRow), nil
}

// QueueLock is [Lock] in a batch. It passes the coupons to receive, unless there are no ids.
func QueueLock(batch *shop.Batch, ids []uuid.UUID, receive func([]*Coupon)) {
	if len(ids) == 0 {
		return
	}
	shop.Queue(batch, (*db.Queries).CouponsLock, ids, func(found []db.CouponsLockRow) {
		receive(rows.Map(found, fromLockedRow))
	})
}

// QueueWallet reads the customer's current coupons, and the one named whatever its state. It passes them to receive.
func QueueWallet(batch *shop.Batch, customerID uuid.UUID, named *uuid.UUID, receive func([]*Coupon)) {
	params := db.CouponsInWalletParams{UserID: customerID, Named: named, Now: batch.Now}
	shop.Queue(batch, (*db.Queries).CouponsInWallet, params, func(found []db.CouponsInWalletRow) {
		receive(rows.Map(found, fromWalletRow))
	})
}

func fromLockedRow(row db.CouponsLockRow) *Coupon {
	return &Coupon{UserCoupon: row.UserCoupon, Terms: row.CouponTemplate}
}

func fromWalletRow(row db.CouponsInWalletRow) *Coupon {
	return &Coupon{UserCoupon: row.UserCoupon, Terms: row.CouponTemplate}
}

// Attach gives a locked coupon to an order, in memory. [QueueSave] writes it.
func (c *Coupon) Attach(orderID uuid.UUID) error {
	if err := StateMachine.Move(&c.Status, db.CouponStatusLocked); err != nil {
		return err
	}
	c.OrderID = &orderID
	return nil
}

// QueueSave writes the status and order of locked coupons.
func QueueSave(batch *shop.Batch, coupons []*Coupon) {
	if len(coupons) > 0 {
		shop.QueueExec(batch, (*db.Queries).CouponsSave, saveParams(coupons))
	}
}

func saveParams(coupons []*Coupon) db.CouponsSaveParams {
	var saved db.CouponsSaveParams
	for _, c := range coupons {
		saved.IDs = append(saved.IDs, c.ID)
		saved.Statuses = append(saved.Statuses, string(c.Status))
		saved.OrderIDs = append(saved.OrderIDs, rows.Or(c.OrderID, uuid.Nil))
	}
	return saved
}

// Use spends the coupon of an order that has been paid, if it has one.
func Use(ctx context.Context, tx *shop.Tx, o db.Order) error {
	return change(ctx, tx, o, func(c *Coupon) error { return StateMachine.Move(&c.Status, db.CouponStatusUsed) })
}

// Return gives back the coupon of a cancelled order, if it has one.
func Return(ctx context.Context, tx *shop.Tx, o db.Order) error {
	return change(ctx, tx, o, func(c *Coupon) error {
		c.OrderID = nil
		if tx.Now.Before(c.ExpiresAt) {
			return StateMachine.Move(&c.Status, db.CouponStatusUnused)
		}
		return StateMachine.Move(&c.Status, db.CouponStatusExpired)
	})
}

// change locks the coupon of an order, if it has one, applies a change to it and saves it.
func change(ctx context.Context, tx *shop.Tx, o db.Order, apply func(*Coupon) error) error {
	if o.CouponID == nil {
		return nil
	}
	locked, err := Lock(ctx, tx, []uuid.UUID{*o.CouponID})
	if err != nil {
		return err
	}
	if err := apply(locked[0]); err != nil {
		return err
	}
	return tx.CouponsSave(ctx, saveParams(locked))
}

// Expire marks the unused coupons whose date has passed.
func Expire(ctx context.Context, tx *shop.Tx) error {
	return tx.CouponsExpire(ctx, tx.Now)
}
