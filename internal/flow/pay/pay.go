// Package pay takes an unpaid order to one of its two ends: paid, or
// cancelled at its deadline.
//
// The shop learns of money in three ways: WeChat notifies it, the worker asks,
// or the customer has it ask. All three end in receive, under the order's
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
	if err != nil {
		return err
	}
	if !found {
		return payment.AddUnmatched(ctx, tx, t.OutTradeNo, t.TotalFen, receipt)
	}
	payments, err := payment.LockOfOrder(ctx, tx, o.ID)
	if err != nil {
		return err
	}

	p, found := payments.ByNo(t.OutTradeNo)
	switch {
	case found && t.TotalFen == p.AmountFen:
		return receive(ctx, tx, &o, payments, p, receipt)
	case found:
		return wrongAmount(t, p.AmountFen)
	case len(payments) > 0:
		return payment.AddUnmatched(ctx, tx, t.OutTradeNo, t.TotalFen, receipt)
	case t.TotalFen != o.TotalFen:
		return wrongAmount(t, o.TotalFen)
	default:
		return Accept(ctx, tx, &o, receipt) // the payment's row was lost, and is made again
	}
}

func wrongAmount(t wechatpay.Transaction, askedFen int64) error {
	return fmt.Errorf("%w: an amount of %d fen, not %d", payment.ErrMismatch, t.TotalFen, askedFen)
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
	o, err = tx.OrderLockByNo(ctx, db.OrderLockByNoParams{OrderNo: orderNo})
	return o, err == nil, shop.IfMissing(err, nil)
}
