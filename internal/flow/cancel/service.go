package cancel

import (
	"context"

	"larder/db"
	"larder/internal/flow/refund"
	"larder/internal/shop"
	"larder/internal/shop/order"
)

const refundedOutside = "已在微信全额退款"

// A Service cancels orders in step with what WeChat has refunded.
type Service struct {
	Env     *shop.Env
	Refunds *refund.Service
}

// Request asks WeChat what has been refunded already, and then does as the function [Request] does.
func (s *Service) Request(ctx context.Context, by shop.Actor, orderNo, reason string, restock bool) (db.Order, error) {
	if err := s.Refunds.AskByNo(ctx, by, orderNo); err != nil {
		return db.Order{}, err
	}
	return Request(ctx, s.Env, by, orderNo, reason, restock)
}

// RefundedOutside cancels an order whose money has all gone back, unless it has been delivered.
// As on any cancellation, goods that were packed are written off.
func RefundedOutside(ctx context.Context, tx *shop.Tx, e refund.RefundedOutside) error {
	o, err := tx.OrderLock(ctx, e.OrderID)
	if err != nil || !order.Life.Allows(o.Status, db.OrderStatusCancelled) {
		return err
	}
	return Order(ctx, tx, &o, refundedOutside, o.PackedAt == nil)
}
