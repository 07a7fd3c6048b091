package cancel

import (
	"context"
	"fmt"

	"larder/db"
	"larder/internal/flow/refund"
	"larder/internal/shop"
	"larder/internal/shop/order"
	"larder/internal/shop/payment"
)

const refundedOutside = "已在微信全额退款"

// A Service cancels orders in step with what WeChat has refunded.
type Service struct {
	Env     *shop.Env
	Refunds *refund.Service
}

// Request asks WeChat what has been refunded already, and then does as the function [Request] does.
func (s *Service) Request(ctx context.Context, by shop.Actor, orderNo, reason string, restock bool) (db.Order, error) {
	if err := s.Refunds.VerifyByOrderNo(ctx, by, orderNo); err != nil {
		return db.Order{}, err
	}
	return Request(ctx, s.Env, by, orderNo, reason, restock)
}

// RefundedOutside cancels an order whose money has all gone back, unless it has been delivered. As on any
// cancellation, goods that were packed are written off, unless a rider has them: those are awaited. Safe to
// repeat.
func (s *Service) RefundedOutside(ctx context.Context, e refund.RefundedOutside) error {
	// On a restored order, a refund that seems to be on its way may have failed long ago.
	if err := s.Refunds.Verify(ctx, e.OrderID); err != nil {
		return fmt.Errorf("verify the refunds: %w", err)
	}
	return s.Env.InTx(ctx, shop.System, func(tx *shop.Tx) error {
		o, err := tx.OrderLock(ctx, e.OrderID)
		if err != nil {
			return err
		}
		if !order.StateMachine.Allows(o.Status, db.OrderStatusCancelled) {
			return nil
		}
		payments, err := payment.OfOrder(ctx, tx.Queries, o.ID)
		if err != nil {
			return err
		}
		if payments.RetainedFen() > 0 {
			return nil
		}
		restock := o.PackedAt == nil || o.DispatchedAt != nil
		return Order(ctx, tx, &o, refundedOutside, restock)
	})
}
