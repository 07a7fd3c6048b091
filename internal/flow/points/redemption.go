package points

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
	"larder/internal/shop/coupon"
	"larder/internal/shop/order"
	"larder/internal/shop/reward"
	"larder/internal/shop/user"
)

// syncRedemptionWithOrder cancels or completes an order's redemption along with it, if it has one.
func syncRedemptionWithOrder(ctx context.Context, tx *shop.Tx, o db.Order) error {
	found, err := tx.RedemptionsByOrder(ctx, []uuid.UUID{o.ID})
	if err != nil {
		return err
	}
	if len(found) == 0 {
		return nil
	}
	r := &found[0]
	switch cancelled := o.Status == db.OrderStatusCancelled; {
	case cancelled && r.Status == db.RedemptionStatusPending:
		err = reward.Move(ctx, tx, r.ID, reward.StateMachine, &r.Status, statusOnCancel(*r, tx.Now))
	case cancelled && !reward.EndedWithoutReward(*r):
		err = reward.Move(ctx, tx, r.ID, reward.ConfirmedStateMachine, &r.Status, db.RedemptionStatusCancelled)
	case o.Status == db.OrderStatusCompleted && r.Status != db.RedemptionStatusCompleted:
		err = reward.Move(ctx, tx, r.ID, reward.ConfirmedStateMachine, &r.Status, db.RedemptionStatusCompleted)
	}
	if err != nil {
		return fmt.Errorf("move the redemption: %w", err)
	}
	return SyncRedemption(ctx, tx, r)
}

// statusOnCancel returns the status of a pending redemption whose order is cancelled now.
func statusOnCancel(r db.Redemption, now time.Time) db.RedemptionStatus {
	if now.Before(r.ConfirmBy) {
		return db.RedemptionStatusCancelled
	}
	return db.RedemptionStatusTimedOut
}

// SyncRedemption takes a locked redemption's points and stock to where its status says
// they belong, and saves it. Goods in batches are left to its order.
func SyncRedemption(ctx context.Context, tx *shop.Tx, r *db.Redemption) error {
	if _, err := user.Lock(ctx, tx, r.UserID); err != nil {
		return fmt.Errorf("lock the customer: %w", err)
	}
	if err := resolveFrozenPoints(ctx, tx, r); err != nil {
		return fmt.Errorf("resolve the frozen points: %w", err)
	}
	if err := giveBackPoints(ctx, tx, r); err != nil {
		return fmt.Errorf("give the points back: %w", err)
	}
	if err := deductStock(ctx, tx, r); err != nil {
		return fmt.Errorf("deduct the reward's stock: %w", err)
	}
	if err := releaseStock(ctx, tx, r); err != nil {
		return fmt.Errorf("release the reward's stock: %w", err)
	}
	return reward.SaveRedemption(ctx, tx, *r)
}

// PostRedemption moves the points for some of a redemption's units.
func PostRedemption(ctx context.Context, tx *shop.Tx, r db.Redemption, cause db.PointsCause, units int) error {
	return user.PostPoints(ctx, tx, r.UserID, user.PointsPosting{
		Cause:        cause,
		Points:       int64(r.UnitPoints * units),
		OrderID:      r.OrderID,
		RedemptionID: &r.ID,
	})
}

// returnPoints gives back some units' points. Points that were forgiven earlier (a refund should have taken
// them back, and the balance lacked them) are then recovered.
func returnPoints(ctx context.Context, tx *shop.Tx, r db.Redemption, cause db.PointsCause, units int) error {
	if err := PostRedemption(ctx, tx, r, cause, units); err != nil {
		return err
	}
	if units == 0 {
		return nil
	}
	return user.RecoverForgivenPoints(ctx, tx, r, int64(r.UnitPoints*units))
}

// resolveFrozenPoints consumes or unfreezes the points of a redemption that has been decided.
func resolveFrozenPoints(ctx context.Context, tx *shop.Tx, r *db.Redemption) error {
	if r.PointsStatus != db.RedemptionPointsStatusFrozen || r.Status == db.RedemptionStatusPending {
		return nil
	}
	if reward.EndedWithoutReward(*r) {
		to := db.RedemptionPointsStatusUnfrozen
		if err := reward.Move(ctx, tx, r.ID, reward.PointsStateMachine, &r.PointsStatus, to); err != nil {
			return err
		}
		return returnPoints(ctx, tx, *r, db.PointsCauseUnfreeze, r.Quantity)
	}
	to := db.RedemptionPointsStatusConsumed
	if err := reward.Move(ctx, tx, r.ID, reward.PointsStateMachine, &r.PointsStatus, to); err != nil {
		return err
	}
	return PostRedemption(ctx, tx, *r, db.PointsCauseConsume, r.Quantity)
}

// giveBackPoints returns the consumed points of goods that were cancelled, missing or refunded.
func giveBackPoints(ctx context.Context, tx *shop.Tx, r *db.Redemption) error {
	if r.PointsStatus != db.RedemptionPointsStatusConsumed || r.OrderID == nil {
		return nil
	}
	refunded := r.Quantity
	if !reward.EndedWithoutReward(*r) {
		lines, err := order.Lines(ctx, tx.Queries, *r.OrderID)
		if err != nil {
			return fmt.Errorf("load the order's lines: %w", err)
		}
		refunded = lines[0].RefundedQty
	}
	if err := returnPoints(ctx, tx, *r, db.PointsCauseGiveBack, refunded-r.RefundedQty); err != nil {
		return err
	}
	r.RefundedQty = refunded
	if refunded < r.Quantity {
		return nil
	}
	return reward.Move(ctx, tx, r.ID, reward.PointsStateMachine, &r.PointsStatus, db.RedemptionPointsStatusGivenBack)
}

// deductStock deducts the reserved stock of a granted redemption. Coupons need no delivery, so they are issued,
// which completes it.
func deductStock(ctx context.Context, tx *shop.Tx, r *db.Redemption) error {
	if r.StockStatus != db.RedemptionStockStatusLocked || !reward.IsGranted(*r) {
		return nil
	}
	err := reward.Move(ctx, tx, r.ID, reward.StockStateMachine, &r.StockStatus, db.RedemptionStockStatusDeducted)
	if err != nil {
		return err
	}
	if r.OrderID != nil {
		return nil // its order delivers the goods
	}
	redeemed, err := tx.RewardLock(ctx, r.RewardID)
	if err != nil {
		return err
	}
	if err := coupon.IssueSetAside(ctx, tx, *redeemed.TemplateID, r.UserID, r.Quantity); err != nil {
		return fmt.Errorf("issue the coupons: %w", err)
	}
	if r.Status == db.RedemptionStatusCompleted {
		return nil
	}
	return reward.Move(ctx, tx, r.ID, reward.ConfirmedStateMachine, &r.Status, db.RedemptionStatusCompleted)
}

// releaseStock puts back the units of a redemption that has ended without its reward.
func releaseStock(ctx context.Context, tx *shop.Tx, r *db.Redemption) error {
	if !reward.EndedWithoutReward(*r) {
		return nil
	}
	to, hasStock := map[db.RedemptionStockStatus]db.RedemptionStockStatus{
		db.RedemptionStockStatusLocked:   db.RedemptionStockStatusReleased,
		db.RedemptionStockStatusDeducted: db.RedemptionStockStatusReturned,
	}[r.StockStatus]
	if !hasStock {
		return nil
	}
	if err := reward.Move(ctx, tx, r.ID, reward.StockStateMachine, &r.StockStatus, to); err != nil {
		return err
	}
	redeemed, err := reward.PutBack(ctx, tx, *r)
	if err != nil {
		return fmt.Errorf("put the reward back: %w", err)
	}
	if redeemed.TemplateID == nil || to != db.RedemptionStockStatusReleased {
		return nil
	}
	if err := coupon.PutBack(ctx, tx, *redeemed.TemplateID, r.Quantity); err != nil {
		return fmt.Errorf("put the coupons back: %w", err)
	}
	return nil
}
