// Package refund gives money back. Whatever the cause, a refund is first
// promised in a transaction ([Start]), and then driven through WeChat by the
// worker until it has arrived ([Service.Process]). Refunds that were made outside
// Larder are booked as WeChat tells of them ([Record], [Service.Verify]).
package refund

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/flow/points"
	"larder/internal/platform/wechat"
	"larder/internal/platform/wechatpay"
	"larder/internal/shop"
	"larder/internal/shop/order"
	"larder/internal/shop/outbox"
	"larder/internal/shop/payment"
)

// A Service talks to WeChat about refunds, and lets staff act on them.
type Service struct {
	Env       *shop.Env
	Pay       *wechatpay.Client
	NotifyURL string
	// Shipments is asked which restored orders have left the shop; nil if WeChat is not told of shipments.
	Shipments *wechat.Client
}

// Start promises money back on a locked order, as one refund for each payment that has a share in it.
// A debt of nothing starts nothing.
func Start(ctx context.Context, tx *shop.Tx, o db.Order, debt payment.OwedRefund) ([]db.Refund, error) {
	if debt.Fen == 0 {
		return nil, nil
	}
	payments, err := payment.LockOfOrder(ctx, tx, o.ID)
	if err != nil {
		return nil, err
	}
	shares, err := payments.ShareRefund(debt.Fen)
	if err != nil {
		return nil, fmt.Errorf("refund order %s: %w", o.OrderNo, err)
	}
	var refunds []db.Refund
	for i, fen := range shares {
		if fen == 0 {
			continue
		}
		share := debt
		share.Fen = fen
		r, err := payment.AddRefund(ctx, tx, &payments[i], share)
		if err != nil {
			return nil, err
		}
		refunds = append(refunds, r)
	}
	return refunds, noteStarted(ctx, tx, o, debt)
}

// StartOn is [Start] for money that must go back to the one locked payment by which it came.
func StartOn(ctx context.Context, tx *shop.Tx, o db.Order, p *db.Payment, debt payment.OwedRefund) error {
	if debt.Fen == 0 {
		return nil
	}
	if _, err := payment.AddRefund(ctx, tx, p, debt); err != nil {
		return err
	}
	return noteStarted(ctx, tx, o, debt)
}

// noteStarted brings an order's points and timeline in line with a debt that has just been promised.
func noteStarted(ctx context.Context, tx *shop.Tx, o db.Order, debt payment.OwedRefund) error {
	if err := points.SyncOrder(ctx, tx, o); err != nil {
		return err
	}
	started := order.TimelineEntry{Kind: db.OrderEventKindRefundStarted, Note: &debt.Reason, AmountFen: &debt.Fen}
	return order.AddToTimeline(ctx, tx, o, started)
}

// A locked is a refund with its payment and order, all three locked.
type locked struct {
	db.Refund
	payment db.Payment
	order   db.Order
}

// lockPayment locks an order and one of its payments, and leaves the refund to the caller.
func lockPayment(ctx context.Context, tx *shop.Tx, orderID, paymentID uuid.UUID) (r *locked, err error) {
	r = new(locked)
	if r.order, err = tx.OrderLock(ctx, orderID); err != nil {
		return nil, err
	}
	r.payment, err = tx.PaymentLock(ctx, paymentID)
	return r, err
}

func lock(ctx context.Context, tx *shop.Tx, seen db.Refund) (*locked, error) {
	r, err := lockPayment(ctx, tx, seen.OrderID, seen.PaymentID)
	if err != nil {
		return nil, err
	}
	r.Refund, err = tx.RefundLock(ctx, seen.ID)
	return r, err
}

// move saves the refund under a status and, if the money has arrived, tells its order and its claim.
func (r *locked) move(ctx context.Context, tx *shop.Tx, to db.RefundStatus, failure error) error {
	if to == db.RefundStatusClosed && r.order.Status == db.OrderStatusCancelled {
		r.payment.UnassignedFen = 0 // the cancellation has counted on all of it
	}
	if err := payment.MoveRefund(ctx, tx, &r.payment, &r.Refund, to, failure); err != nil {
		return err
	}
	if to == db.RefundStatusClosed {
		// An outside refund may have covered it, and then less is owed.
		if err := r.finishClaim(ctx, tx, r.AfterSaleID); err != nil {
			return err
		}
		return points.SyncOrder(ctx, tx, r.order)
	}
	if r.RefundedAt == nil {
		return nil
	}
	if err := outbox.Add(ctx, tx, order.Refunded{Ref: order.Ref{OrderID: r.OrderID}, RefundNo: r.RefundNo}); err != nil {
		return err
	}
	if err := order.AddToTimeline(ctx, tx, r.order, order.TimelineEntry{Kind: db.OrderEventKindRefunded, AmountFen: &r.AmountFen}); err != nil {
		return err
	}
	return r.finishClaim(ctx, tx, r.AfterSaleID)
}

// finishClaim marks one of the order's claims as done, unless a refund is still on its way for it.
func (r *locked) finishClaim(ctx context.Context, tx *shop.Tx, claimID *uuid.UUID) error {
	if claimID == nil {
		return nil
	}
	refunds, err := tx.RefundsByOrder(ctx, []uuid.UUID{r.order.ID})
	if err != nil {
		return err
	}
	if slices.ContainsFunc(refunds, func(other db.Refund) bool {
		return other.AfterSaleID != nil && *other.AfterSaleID == *claimID && !payment.IsFinished(other)
	}) {
		return nil
	}
	claim, err := tx.AfterSaleGet(ctx, db.AfterSaleGetParams{ID: *claimID})
	if err != nil {
		return err
	}
	return order.MoveAfterSale(ctx, tx, r.order, &claim, db.AfterSaleStatusDone)
}
