// Package points keeps points in step with orders and reviews.
//
// Its steps run in the transaction of whatever changed, and work out what
// should be from the facts as they then stand. Nothing is left for later, and
// neither the number of calls nor their order matters.
package points

import (
	"context"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/rows"
	"larder/internal/shop"
	"larder/internal/shop/member"
	"larder/internal/shop/order"
	"larder/internal/shop/payment"
	"larder/internal/shop/user"
)

const reviewPoints = 10

// SyncOrder brings points in line with a locked order that has been completed,
// cancelled, or refunded some money or units.
func SyncOrder(ctx context.Context, tx *shop.Tx, o db.Order) error {
	switch {
	case isFree(o):
		return followGoods(ctx, tx, o)
	case o.Status == db.OrderStatusCompleted:
		return earn(ctx, tx, o)
	default:
		return nil
	}
}

// isFree is true of every redemption's order, and spares the others a look-up.
func isFree(o db.Order) bool { return o.SubtotalFen == 0 && o.TotalFen == 0 }

func earn(ctx context.Context, tx *shop.Tx, o db.Order) error {
	payments, err := payment.OfOrder(ctx, tx.Queries, o.ID)
	if err != nil {
		return err
	}
	u, err := user.LockOne(ctx, tx, o.UserID)
	if err != nil {
		return err
	}
	levels, err := tx.LevelList(ctx)
	if err != nil {
		return err
	}
	return user.SyncOrderPoints(ctx, tx, u, o.ID, payments.HeldFen(), member.Levels(levels).PointsPercent(u.SpentFen))
}

// AwardForReview gives the points for a line's one review, whatever it says.
// They are at most the yuan that the shop has kept for the line, or cheap and refunded lines would mint them.
func AwardForReview(ctx context.Context, tx *shop.Tx, line db.OrderItem) error {
	accounts, err := order.ReadAccounts(ctx, tx.Queries, []uuid.UUID{line.OrderID})
	if err != nil {
		return err
	}
	_, keptFen := accounts[0].Refundable(line.ID)
	return user.PostPoints(ctx, tx, line.UserID, user.PointsPosting{
		Cause: db.PointsCauseReview, Points: min(reviewPoints, keptFen/100), OrderID: &line.OrderID, ItemID: &line.ID,
	})
}

// LockForCancel takes the locks that [SyncOrder] would need to cancel any of some locked orders.
func LockForCancel(ctx context.Context, tx *shop.Tx, orders []db.Order) error {
	found, err := tx.RedemptionsByOrder(ctx, rows.Map(orders, func(o db.Order) uuid.UUID { return o.ID }))
	if err != nil || len(found) == 0 {
		return err
	}
	if _, err := user.Lock(ctx, tx, rows.Map(found, func(r db.Redemption) uuid.UUID { return r.UserID })...); err != nil {
		return err
	}
	return tx.RewardsLock(ctx, rows.Map(found, func(r db.Redemption) uuid.UUID { return r.RewardID }))
}
