package points

import (
	"context"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
	"larder/internal/shop/coupon"
	"larder/internal/shop/order"
	"larder/internal/shop/reward"
	"larder/internal/shop/user"
)

// followGoods has a redemption share the fate of its order, if the order has one.
func followGoods(ctx context.Context, tx *shop.Tx, o db.Order) error {
	found, err := tx.RedemptionsByOrder(ctx, []uuid.UUID{o.ID})
	if err != nil || len(found) == 0 {
		return err
	}
	r := &found[0]
	switch cancelled := o.Status == db.OrderStatusCancelled; {
	case cancelled && r.Status == db.RedemptionStatusPending:
		err = reward.Move(ctx, tx, r.ID, reward.StateMachine, &r.Status, ending(*r, tx.Now))
	case cancelled && !reward.EndedWithoutReward(*r):
		err = reward.Move(ctx, tx, r.ID, reward.ConfirmedStateMachine, &r.Status, db.RedemptionStatusCancelled)
	case o.Status == db.OrderStatusCompleted && r.Status != db.RedemptionStatusCompleted:
		err = reward.Move(ctx, tx, r.ID, reward.ConfirmedStateMachine, &r.Status, db.RedemptionStatusCompleted)
	}
	if err != nil {
		return err
	}
	return SyncRedemption(ctx, tx, r)
}

// ending returns the status of a pending redemption whose order is cancelled now.
func ending(r db.Redemption, now time.Time) db.RedemptionStatus {
	if now.Before(r.ConfirmBy) {
		return db.RedemptionStatusCancelled
	}
	return db.RedemptionStatusTimedOut
}

// SyncRedemption takes a locked redemption's points and stock to where its status says
// they belong, and saves it. Goods in batches are left to its order.
func SyncRedemption(ctx context.Context, tx *shop.Tx, r *db.Redemption) error {
	if _, err := user.Lock(ctx, tx, r.UserID); err != nil {
		return err
	}
	for _, step := range []func(context.Context, *shop.Tx, *db.Redemption) error{thaw, giveBack, deduct, release} {
		if err := step(ctx, tx, r); err != nil {
			return err
		}
	}
	return reward.SaveRedemption(ctx, tx, *r)
}

// PostRedemption moves the points for some of a redemption's units.
func PostRedemption(ctx context.Context, tx *shop.Tx, r db.Redemption, cause db.PointsCause, units int) error {
	return user.PostPoints(ctx, tx, r.UserID, user.PointsPosting{Cause: cause, Points: int64(r.UnitPoints * units), OrderID: r.OrderID, RedemptionID: &r.ID})
}

// restore posts the return of some units' points.
func restore(ctx context.Context, tx *shop.Tx, r db.Redemption, cause db.PointsCause, units int) error {
	if err := PostRedemption(ctx, tx, r, cause, units); err != nil || units == 0 {
		return err
	}
	return user.RecoverForgivenPoints(ctx, tx, r, int64(r.UnitPoints*units))
}

// thaw consumes or returns the frozen points of a redemption that has been decided.
func thaw(ctx context.Context, tx *shop.Tx, r *db.Redemption) error {
	if r.PointsStatus != db.RedemptionPointsStatusFrozen || r.Status == db.RedemptionStatusPending {
		return nil
	}
	to, cause, post := db.RedemptionPointsStatusConsumed, db.PointsCauseConsume, PostRedemption
	if reward.EndedWithoutReward(*r) {
		to, cause, post = db.RedemptionPointsStatusUnfrozen, db.PointsCauseUnfreeze, restore
	}
	if err := reward.Move(ctx, tx, r.ID, reward.PointsStateMachine, &r.PointsStatus, to); err != nil {
		return err
	}
	return post(ctx, tx, *r, cause, r.Quantity)
}

// giveBack returns the consumed points of goods that were cancelled, missing or refunded.
func giveBack(ctx context.Context, tx *shop.Tx, r *db.Redemption) error {
	if r.PointsStatus != db.RedemptionPointsStatusConsumed || r.OrderID == nil {
		return nil
	}
	refunded := r.Quantity
	if !reward.EndedWithoutReward(*r) {
		lines, err := order.Lines(ctx, tx.Queries, *r.OrderID)
		if err != nil {
			return err
		}
		refunded = lines[0].RefundedQty
	}
	if err := restore(ctx, tx, *r, db.PointsCauseGiveBack, refunded-r.RefundedQty); err != nil {
		return err
	}
	if r.RefundedQty = refunded; refunded < r.Quantity {
		return nil
	}
	return reward.Move(ctx, tx, r.ID, reward.PointsStateMachine, &r.PointsStatus, db.RedemptionPointsStatusGivenBack)
}

// deduct takes the locked stock of a granted redemption. Coupons need no delivery, so that completes it.
func deduct(ctx context.Context, tx *shop.Tx, r *db.Redemption) error {
	if r.StockStatus != db.RedemptionStockStatusLocked || !reward.IsGranted(*r) {
		return nil
	}
	if err := reward.Move(ctx, tx, r.ID, reward.StockStateMachine, &r.StockStatus, db.RedemptionStockStatusDeducted); err != nil || r.OrderID != nil {
		return err
	}
	w, err := tx.RewardLock(ctx, r.RewardID)
	if err != nil {
		return err
	}
	if err := coupon.IssueSetAside(ctx, tx, *w.TemplateID, r.UserID, r.Quantity); err != nil || r.Status == db.RedemptionStatusCompleted {
		return err
	}
	return reward.Move(ctx, tx, r.ID, reward.ConfirmedStateMachine, &r.Status, db.RedemptionStatusCompleted)
}

// release offers the units of a redemption that is off to others.
func release(ctx context.Context, tx *shop.Tx, r *db.Redemption) error {
	to, held := map[db.RedemptionStockStatus]db.RedemptionStockStatus{
		db.RedemptionStockStatusLocked:   db.RedemptionStockStatusReleased,
		db.RedemptionStockStatusDeducted: db.RedemptionStockStatusReturned,
	}[r.StockStatus]
	if !held || !reward.EndedWithoutReward(*r) {
		return nil
	}
	if err := reward.Move(ctx, tx, r.ID, reward.StockStateMachine, &r.StockStatus, to); err != nil {
		return err
	}
	w, err := reward.PutBack(ctx, tx, *r)
	if err != nil || w.TemplateID == nil || to != db.RedemptionStockStatusReleased {
		return err
	}
	return coupon.PutBack(ctx, tx, *w.TemplateID, r.Quantity)
}
