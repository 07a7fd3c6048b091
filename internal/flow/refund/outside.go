package refund

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"larder/db"
	"larder/internal/flow/points"
	"larder/internal/platform/wechatpay"
	"larder/internal/shop"
	"larder/internal/shop/order"
	"larder/internal/shop/outbox"
	"larder/internal/shop/payment"
)

// maxRefundNo is WeChat's limit.
const maxRefundNo = 64

var (
	errNotPaid     = shop.Refuse(shop.WrongState, "该订单没有经微信收款", "Nothing was paid for this order through WeChat.").At("orderNo")
	errNotAtWeChat = shop.Refuse(shop.NotFound, "微信没有该订单的这笔退款。请填写商户退款单号，而不是微信退款单号",
		"WeChat has no refund of this order under that number. Give its 商户退款单号, not its 微信退款单号.").At("refundNo")
	errCannotBeOurs = shop.Refuse(shop.RefundTooLarge, "这笔退款与本店的记录不符：订单没有这么多可退的款项",
		"This refund does not fit the shop's records: the order had less left to refund.").At("refundNo")
)

// RefundedOutside is the event of an outside refund leaving nothing of an order's payments.
type RefundedOutside struct{ order.Ref }

func (RefundedOutside) Topic() string { return "order.refunded_outside" }

// bookOutside adds a refund that WeChat has made and the shop has no record of.
func (r *locked) bookOutside(ctx context.Context, tx *shop.Tx, news wechatpay.Refund) (err error) {
	if r.payment.Status != db.PaymentStatusPaid {
		return fmt.Errorf("%w: payment %s is %s", payment.ErrMismatch, news.OutTradeNo, r.payment.Status)
	}
	if news.Status == wechatpay.RefundClosed {
		if r.Refund, err = payment.AddFailedOutsideRefund(ctx, tx, &r.payment, news.OutRefundNo, news.RefundFen); err != nil {
			return err
		}
		return r.record(ctx, tx, news)
	}

	var overtaken []db.Refund
	if r.Refund, overtaken, err = payment.AddOutsideRefund(ctx, tx, &r.payment, news.OutRefundNo, news.RefundFen); err != nil {
		return err
	}
	started := order.TimelineEntry{Kind: db.OrderEventKindRefundStarted, Note: &r.Reason, AmountFen: &r.AmountFen}
	if err := order.AddToTimeline(ctx, tx, r.order, started); err != nil {
		return err
	}
	if err := r.record(ctx, tx, news); err != nil {
		return err
	}
	for _, each := range overtaken {
		if err := r.finishClaim(ctx, tx, each.AfterSaleID); err != nil {
			return err
		}
	}
	payments, err := payment.OfOrder(ctx, tx.Queries, r.OrderID)
	if err != nil {
		return err
	}
	if payments.HeldFen() == 0 {
		if err := outbox.Add(ctx, tx, RefundedOutside{order.Ref{OrderID: r.OrderID}}); err != nil {
			return err
		}
	}
	return points.SyncOrder(ctx, tx, r.order)
}

// RecordOutside books a refund that staff have looked up in the merchant console, as WeChat describes it. Safe to repeat.
func (s *Service) RecordOutside(ctx context.Context, by shop.Actor, orderNo, refundNo string) (none db.Refund, err error) {
	refundNo = strings.Trim(refundNo, "` \t\r\n\u3000") // a bill puts a backtick before each value
	var c shop.Check
	if !c.Text(refundNo, maxRefundNo, "refundNo") {
		return none, c.Err()
	}
	o, err := order.Find(ctx, s.Env.DB, by, orderNo)
	if err != nil {
		return none, err
	}
	payments, err := payment.OfOrder(ctx, s.Env.DB, o.ID)
	if err != nil {
		return none, err
	}
	if !slices.ContainsFunc(payments, payment.IsPaidByWeChat) {
		return none, errNotPaid
	}
	if !wechatpay.IsRefundNo(refundNo) {
		return none, errNotAtWeChat
	}
	news, err := s.Pay.RefundByNo(ctx, refundNo)
	if errors.Is(err, wechatpay.ErrNotFound) {
		return none, errNotAtWeChat
	}
	if err != nil {
		return none, err
	}
	if _, found := payments.ByNo(news.OutTradeNo); !found {
		return none, errNotAtWeChat
	}

	return shop.Transact(ctx, s.Env, by, func(tx *shop.Tx) (db.Refund, error) {
		err := Record(ctx, tx, news)
		if errors.Is(err, payment.ErrMismatch) {
			return none, errCannotBeOurs
		}
		if err != nil {
			return none, err
		}
		r, err := tx.RefundByNo(ctx, refundNo)
		if err != nil {
			return none, err
		}
		return r, order.Audit(ctx, tx, "outsideRefundRecord", o.Status, o, "", audited(r))
	})
}

// RecordFromBill books a refund that stands on a bill. A bill does not say how a
// refund ended, so WeChat is asked; one that it cannot look up is taken as paid.
// One that does not fit the shop's records is left to become one of the bill's differences.
func (s *Service) RecordFromBill(ctx context.Context, row wechatpay.BillRow) error {
	news, err := s.Pay.RefundByNo(ctx, row.OutRefundNo)
	if isPassing(err) {
		return err
	}
	if err != nil {
		news = wechatpay.Refund{
			OutTradeNo: row.OutTradeNo, OutRefundNo: row.OutRefundNo, RefundID: row.RefundID, RefundFen: row.AmountFen,
			Status: wechatpay.RefundSuccess, CreatedAt: row.At, SucceededAt: row.At,
		}
	}
	return s.Env.InTx(ctx, shop.System, func(tx *shop.Tx) error { return recordAll(ctx, tx, news) })
}

// recordAll is [Record] for answers to the shop's own questions. One that does not fit is logged and passed over.
func recordAll(ctx context.Context, tx *shop.Tx, answers ...wechatpay.Refund) error {
	for _, news := range answers {
		err := Record(ctx, tx, news)
		if errors.Is(err, payment.ErrMismatch) {
			tx.Log.WarnContext(ctx, "refund could not be booked", "refund", news.OutRefundNo, "error", err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// SaveUnassigned saves how much outside money a locked order's account has left, after counting some towards a claim or a shortfall.
func SaveUnassigned(ctx context.Context, tx *shop.Tx, account *order.Account) error {
	payments, err := payment.LockOfOrder(ctx, tx, account.Order.ID)
	if err != nil {
		return err
	}
	return payment.LowerUnassigned(ctx, tx, payments, account.UnassignedFen)
}
