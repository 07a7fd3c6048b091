package sample

import (
	"context"
	"errors"
	"fmt"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/demo/wechatsim"
	"larder/internal/flow/aftersale"
	"larder/internal/shop/order"
	"larder/internal/shop/review"
)

// This file has the steps of a simulated order after the customer has the goods.

// planReaction plans what the customer does with the goods. If they do nothing, the worker completes the order.
func (s *simulatedOrder) planReaction() {
	switch {
	case s.outcome == refunded, s.outcome == afterSaleRejected, s.outcome == refundStuck:
		s.after(10, 60, s.complain)
	case s.outcome == advertised, s.percent(60):
		s.after(5, 150, s.confirm)
	}
}

func (s *simulatedOrder) confirm(ctx context.Context) error {
	if _, err := s.Fulfil.Complete(ctx, s.by.Actor, s.order.OrderNo); err != nil {
		return fmt.Errorf("confirm receipt: %w", err)
	}
	says := opinions[s.early(len(opinions))]
	if s.outcome == advertised {
		says = advertisement
	} else if !s.percent(40) {
		return nil
	}
	written, err := s.review(ctx, s.by, s.order, s.items[0].ID, says)
	if err != nil {
		return fmt.Errorf("write a review: %w", err)
	}
	if says.reply != "" {
		s.whenStaffLook(func(ctx context.Context) error {
			_, err := review.Reply(ctx, s.Env, s.owner, written.ID, nil, &says.reply)
			return err
		})
	}
	return nil
}

func (s *simulatedOrder) whenStaffLook(do func(context.Context) error) {
	s.at(nextSlot(s.Now()).Add(s.minutes(20, 60)), do)
}

func (s *simulatedOrder) complain(ctx context.Context) error {
	reason := oneOf(s.rng, complaints)
	afterSale, err := s.AfterSales.Apply(ctx, s.by.Actor, newKey(), aftersale.Request{
		OrderNo: s.order.OrderNo,
		Type:    db.AfterSaleTypeRefund,
		Units:   []order.Units{{LineID: s.items[0].ID, Quantity: 1}},
		Reason:  reason,
	})
	if err != nil {
		return fmt.Errorf("apply for an after-sale: %w", err)
	}
	s.whenStaffLook(func(ctx context.Context) error { return s.decide(ctx, afterSale.ID) })
	return nil
}

func (s *simulatedOrder) decide(ctx context.Context, afterSaleID uuid.UUID) error {
	if s.outcome == afterSaleRejected {
		_, err := s.AfterSales.Reject(ctx, s.clerk, afterSaleID, "已电话沟通，商品没有质量问题")
		return err
	}
	// Whatever else is due goes first, so that only this refund can get stuck.
	if s.outcome == refundStuck {
		if err := s.catchUp(ctx); err != nil {
			return err
		}
	}
	approval := aftersale.Decision{Reason: "核实无误，同意退款"}
	if _, err := s.AfterSales.Approve(ctx, s.clerk, afterSaleID, approval); err != nil {
		return fmt.Errorf("approve the after-sale: %w", err)
	}
	if s.outcome != refundStuck {
		return nil
	}
	return s.bounceRefund(ctx)
}

// bounceRefund has WeChat accept the order's newest refund, and then fail to reach the customer's account.
func (s *simulatedOrder) bounceRefund(ctx context.Context) error {
	s.wechat.SetRefundsHeld(true)
	defer s.wechat.SetRefundsHeld(false)
	refunds, err := s.DB.RefundsByOrder(ctx, []uuid.UUID{s.order.ID})
	workErr := s.catchUp(ctx)
	if err := errors.Join(err, workErr); err != nil {
		return err
	}
	return s.wechat.FinishRefund(ctx, refunds[len(refunds)-1].RefundNo, wechatsim.RefundAbnormal)
}
