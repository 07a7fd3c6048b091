package user

import (
	"context"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
	"larder/internal/shop/audit"
	"larder/internal/shop/idempotency"
)

var errFewPoints = shop.Refuse(shop.NotEnoughPoints, "积分不足", "There are not enough points.")

// effects says what one point of each cause does to a customer's balances.
var effects = map[db.PointsCause]struct{ available, frozen, consumed int64 }{
	db.PointsCauseOrder:      {available: +1},
	db.PointsCauseRefund:     {available: -1},
	db.PointsCauseReview:     {available: +1},
	db.PointsCauseAdjustment: {available: +1},
	db.PointsCauseFreeze:     {available: -1, frozen: +1},
	db.PointsCauseConsume:    {frozen: -1, consumed: +1},
	db.PointsCauseUnfreeze:   {frozen: -1, available: +1},
	db.PointsCauseGiveBack:   {consumed: -1, available: +1},
	db.PointsCauseClosure:    {available: -1},
}

// A PointsPosting is one change to a customer's points, and what it is about.
type PointsPosting struct {
	Cause db.PointsCause
	// Points is negative only in an adjustment.
	Points                        int64
	OrderID, ItemID, RedemptionID *uuid.UUID
	Reason                        *string
}

// PostPoints locks a customer, changes their balances and logs that. No points change nothing.
func PostPoints(ctx context.Context, tx *shop.Tx, customerID uuid.UUID, p PointsPosting) error {
	if p.Points == 0 {
		return nil
	}
	e := effects[p.Cause]
	_, err := tx.PointsPost(ctx, db.PointsPostParams{
		UserID: customerID, Cause: p.Cause, Available: e.available * p.Points, Frozen: e.frozen * p.Points, Consumed: e.consumed * p.Points,
		OrderID: p.OrderID, ItemID: p.ItemID, RedemptionID: p.RedemptionID, Reason: p.Reason, Now: tx.Now,
	})
	return shop.IfMissing(err, errFewPoints)
}

// LockOne is [Lock] for one customer, who must exist.
func LockOne(ctx context.Context, tx *shop.Tx, id uuid.UUID) (db.User, error) {
	found, err := Lock(ctx, tx, id)
	if err != nil {
		return db.User{}, err
	}
	if len(found) == 0 {
		return db.User{}, shop.ErrNoCustomer
	}
	return found[0], nil
}

// SyncOrderPoints makes a locked customer's points and spending agree with what the shop
// has kept of a completed order, so it may be called any number of times. The
// first call fixes the rate. What the balance cannot give back is forgiven.
func SyncOrderPoints(ctx context.Context, tx *shop.Tx, u db.User, orderID uuid.UUID, keptFen int64, pointsPercent int) error {
	e, err := tx.EarningGet(ctx, orderID)
	if err != nil {
		if err := shop.IfMissing(err, nil); err != nil {
			return err
		}
		e.PointsPercent = pointsPercent
	}
	worth := func(fen int64) int64 { return fen / 100 * int64(e.PointsPercent) / 100 }

	p := PointsPosting{Cause: db.PointsCauseOrder, Points: worth(keptFen) - worth(e.SpentFen), OrderID: &orderID}
	if owed := -p.Points; owed > 0 {
		p.Cause, p.Points = db.PointsCauseRefund, min(owed, u.PointsAvailable)
		e.Forgiven += owed - p.Points
	}
	if err := PostPoints(ctx, tx, u.ID, p); err != nil {
		return err
	}
	return tx.EarningSave(ctx, db.EarningSaveParams{
		OrderID: orderID, UserID: u.ID, PointsPercent: e.PointsPercent, SpentFen: keptFen, MoreFen: keptFen - e.SpentFen, Forgiven: e.Forgiven,
	})
}

// RecoverForgivenPoints takes, of the points that a redemption has just returned to a locked
// customer, those that refunds were forgiven while it held them. Otherwise a
// redemption that is cancelled later would hide points from a refund.
func RecoverForgivenPoints(ctx context.Context, tx *shop.Tx, r db.Redemption, returned int64) error {
	earnings, err := tx.EarningsForgivenSince(ctx, db.EarningsForgivenSinceParams{UserID: r.UserID, Since: r.ID})
	if err != nil {
		return err
	}
	for _, e := range earnings {
		taken := min(e.Forgiven, returned)
		returned -= taken
		if err := PostPoints(ctx, tx, e.UserID, PointsPosting{Cause: db.PointsCauseRefund, Points: taken, OrderID: &e.OrderID}); err != nil {
			return err
		}
		if err := tx.EarningSave(ctx, db.EarningSaveParams{
			OrderID: e.OrderID, UserID: e.UserID, PointsPercent: e.PointsPercent, SpentFen: e.SpentFen, Forgiven: e.Forgiven - taken,
		}); err != nil {
			return err
		}
	}
	return nil
}

// AdjustPoints moves a customer's available points, once for each key.
func (s *Service) AdjustPoints(ctx context.Context, by shop.Actor, key string, customerID uuid.UUID, delta int, reason string) (db.User, error) {
	var c shop.Check
	c.Int(delta, -shop.MaxPoints, shop.MaxPoints, "delta")
	c.NonZero(delta, "delta")
	c.Text(reason, shop.MaxNote, "reason")
	idempotency.Check(&c, key)
	if err := c.Err(); err != nil {
		return db.User{}, err
	}
	return shop.Transact(ctx, s.env, by, func(tx *shop.Tx) (db.User, error) {
		if _, err := idempotency.Once(ctx, tx, "pointsAdjust", key, []any{customerID, delta, reason}, func() (uuid.UUID, error) {
			return customerID, adjustPoints(ctx, tx, customerID, int64(delta), reason)
		}); err != nil {
			return db.User{}, err
		}
		return tx.UserGet(ctx, customerID)
	})
}

func adjustPoints(ctx context.Context, tx *shop.Tx, customerID uuid.UUID, delta int64, reason string) error {
	u, err := LockOne(ctx, tx, customerID)
	if err != nil {
		return shop.RefusalsAt(err, "customerId")
	}
	credential, err := tx.CredentialGet(ctx, u.ID)
	if err != nil {
		return err
	}
	if credential.Status == db.AccountStatusClosed {
		return shop.ErrAccountClosed.At("customerId")
	}
	if err := PostPoints(ctx, tx, u.ID, PointsPosting{Cause: db.PointsCauseAdjustment, Points: delta, Reason: &reason}); err != nil {
		return shop.RefusalsAt(err, "delta")
	}
	return audit.Record(ctx, tx, audit.Entry{
		Action: "pointsAdjust", Target: audit.Target("customer", u.ID), Before: u.PointsAvailable, After: u.PointsAvailable + delta, Reason: reason,
	})
}

// ForfeitPoints empties the balance of an account that is closing, and erases what staff wrote in its log.
func ForfeitPoints(ctx context.Context, tx *shop.Tx, id uuid.UUID) error {
	u, err := LockOne(ctx, tx, id)
	if err != nil {
		return err
	}
	if err := PostPoints(ctx, tx, id, PointsPosting{Cause: db.PointsCauseClosure, Points: u.PointsAvailable}); err != nil {
		return err
	}
	return tx.PointsAnonymise(ctx, id)
}
