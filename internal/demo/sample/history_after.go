package sample

import (
	"context"
	"errors"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/demo/wechatsim"
	"larder/internal/flow/aftersale"
	"larder/internal/shop/order"
	"larder/internal/shop/review"
)

// This file has the steps of a visit after the customer has the goods.

// react plans what the customer does next, unless handing the goods over failed. One who does nothing has the order completed by the worker.
func (v *visit) react(failure error) error {
	switch {
	case failure != nil:
	case v.fate == refunded, v.fate == claimRejected, v.fate == refundStuck:
		v.after(10, 60, v.complain)
	case v.fate == advertised, v.percent(60):
		v.after(5, 150, v.confirm)
	}
	return failure
}

func (v *visit) confirm(ctx context.Context) error {
	if _, err := v.Fulfil.Complete(ctx, v.by.Actor, v.order.OrderNo); err != nil {
		return err
	}
	says := opinions[v.early(len(opinions))]
	if v.fate == advertised {
		says = advertisement
	} else if !v.percent(40) {
		return nil
	}
	r, err := v.review(ctx, v.by, v.order, v.items[0].ID, says)
	if err == nil && says.reply != "" {
		v.whenStaffLook(func(ctx context.Context) error {
			_, err := review.Reply(ctx, v.Env, v.owner, r.ID, nil, &says.reply)
			return err
		})
	}
	return err
}

func (v *visit) whenStaffLook(do func(context.Context) error) {
	v.at(nextSlot(v.Now()).Add(v.minutes(20, 60)), do)
}

func (v *visit) complain(ctx context.Context) error {
	claim, err := v.AfterSales.Apply(ctx, v.by.Actor, newKey(), aftersale.Request{
		OrderNo: v.order.OrderNo, Type: db.AfterSaleTypeRefund, Units: []order.Units{{LineID: v.items[0].ID, Quantity: 1}}, Reason: oneOf(v.dice, complaints),
	})
	if err == nil {
		v.whenStaffLook(func(ctx context.Context) error { return v.decide(ctx, claim.ID) })
	}
	return err
}

func (v *visit) decide(ctx context.Context, claimID uuid.UUID) error {
	if v.fate == claimRejected {
		_, err := v.AfterSales.Reject(ctx, v.clerk, claimID, "已电话沟通，商品没有质量问题")
		return err
	}
	// Whatever else is due goes first, so that only this refund can get stuck.
	if v.fate == refundStuck {
		if err := v.catchUp(ctx); err != nil {
			return err
		}
	}
	if _, err := v.AfterSales.Approve(ctx, v.clerk, claimID, aftersale.Decision{Reason: "核实无误，同意退款"}); err != nil || v.fate != refundStuck {
		return err
	}
	return v.bounceRefund(ctx)
}

// bounceRefund has WeChat take the order's newest refund on, and then fail to reach the customer's account.
func (v *visit) bounceRefund(ctx context.Context) error {
	v.wechat.SetRefundsHeld(true)
	defer v.wechat.SetRefundsHeld(false)
	refunds, err := v.DB.RefundsByOrder(ctx, []uuid.UUID{v.order.ID})
	if err := errors.Join(err, v.catchUp(ctx)); err != nil {
		return err
	}
	return v.wechat.FinishRefund(ctx, refunds[len(refunds)-1].RefundNo, wechatsim.RefundAbnormal)
}
