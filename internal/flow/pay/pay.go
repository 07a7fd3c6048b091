// Package pay takes an unpaid order to one of its two ends: paid, or
// cancelled at its deadline.
//
// The shop learns of money in three ways: WeChat notifies it, the worker asks,
// or the customer has it ask. All three end in [Accept], under the order's
// lock, so they may come in any order and any number of times.
package pay

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"larder/db"
	"larder/internal/flow/refund"
	"larder/internal/platform/wechatpay"
	"larder/internal/shop"
	"larder/internal/shop/coupon"
	"larder/internal/shop/inventory"
	"larder/internal/shop/order"
	"larder/internal/shop/outbox"
	"larder/internal/shop/payment"
)

// A Service talks to WeChat about payments.
type Service struct {
	Env       *shop.Env
	Pay       *wechatpay.Client
	Refunds   *refund.Service
	NotifyURL string
	// Grace is how long past its deadline an order waits for word from WeChat.
	Grace time.Duration
}

// Accept records the money for a locked order, once. If the order has been
// cancelled meanwhile, the money is sent back and no stock is taken.
func Accept(ctx context.Context, tx *shop.Tx, o *db.Order, receipt payment.Receipt) error {
	p, err := payment.Open(ctx, tx, *o)
	if err != nil || p.Status == db.PaymentStatusPaid {
		return err
	}
	if err := payment.MarkPaid(ctx, tx, &p, receipt); err != nil {
		return err
	}
	if o.Status == db.OrderStatusCancelled {
		_, err := refund.Start(ctx, tx, *o, payment.Debt{Fen: p.AmountFen, Cause: db.RefundCauseLatePayment, Reason: "付款时订单已取消"})
		return err
	}
	if err := order.Move(ctx, tx, o, db.OrderStatusPaid, receipt.At); err != nil {
		return err
	}
	if err := outbox.Add(ctx, tx, order.Paid{Ref: order.Ref{OrderID: o.ID}}); err != nil {
		return err
	}
	if err := coupon.Use(ctx, tx, *o); err != nil {
		return err
	}
	return inventory.Confirm(ctx, tx, o.ID)
}

// record accepts a paid transaction, as an unmatched payment if no order has it. It returns
// [payment.ErrMismatch], having changed nothing, if it is not what the shop asked for.
func (s *Service) record(ctx context.Context, tx *shop.Tx, t wechatpay.Transaction) error {
	switch {
	case t.MchID != s.Pay.MchID():
		return fmt.Errorf("%w: paid to merchant %q", payment.ErrMismatch, t.MchID)
	case t.AppID != s.Pay.AppID():
		return fmt.Errorf("%w: paid in app %q", payment.ErrMismatch, t.AppID)
	case t.Currency != "" && t.Currency != "CNY":
		return fmt.Errorf("%w: paid in %q", payment.ErrMismatch, t.Currency)
	case t.TotalFen <= 0 || t.TotalFen > shop.MaxFen:
		return fmt.Errorf("%w: an amount of %d fen", payment.ErrMismatch, t.TotalFen)
	}
	receipt := payment.Receipt{TransactionID: &t.TransactionID, PayerFen: t.PayerTotalFen, At: cmp.Or(t.PaidAt, tx.Now)}
	o, found, err := lockOrderOf(ctx, tx, t.OutTradeNo)
	switch {
	case err != nil:
		return err
	case !found:
		return payment.AddUnmatched(ctx, tx, t.OutTradeNo, t.TotalFen, receipt)
	case t.TotalFen != o.TotalFen:
		return fmt.Errorf("%w: an amount of %d fen, not %d", payment.ErrMismatch, t.TotalFen, o.TotalFen)
	default:
		return Accept(ctx, tx, &o, receipt)
	}
}

// lockOrderOf locks the order that a payment is for, even if only the order's row has outlived a restore or a failover.
func lockOrderOf(ctx context.Context, tx *shop.Tx, paymentNo string) (o db.Order, found bool, err error) {
	p, err := tx.PaymentByNo(ctx, paymentNo)
	if err == nil {
		o, err = tx.OrderLock(ctx, p.OrderID)
		return o, err == nil, err
	}
	if err := shop.IfMissing(err, nil); err != nil {
		return o, false, err
	}
	orderNo, ok := payment.OrderNoOf(paymentNo)
	if !ok {
		return o, false, nil
	}
	if o, err = tx.OrderLockByNo(ctx, db.OrderLockByNoParams{OrderNo: orderNo}); err != nil {
		return o, false, shop.IfMissing(err, nil)
	}
	p, opened, err := payment.Lock(ctx, tx, o.ID)
	return o, !opened || p.PaymentNo == paymentNo, err
}
