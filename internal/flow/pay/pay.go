// Package pay takes an unpaid order to one of its two ends: paid, or
// cancelled at its deadline.
//
// The shop learns of money in three ways: WeChat notifies it, the worker asks WeChat, or the
// customer asks for a refresh. All three end in the function receive, under the order's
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
	// Grace is how long past its deadline an order waits for WeChat to say whether it was paid.
	Grace time.Duration
}

// record accepts a paid transaction, as an unmatched payment if no order has it. It returns
// [payment.ErrMismatch], having changed nothing, if it is not what the shop asked for.
func (s *Service) record(ctx context.Context, tx *shop.Tx, transaction wechatpay.Transaction) error {
	switch {
	case transaction.MchID != s.Pay.MchID():
		return fmt.Errorf("%w: paid to merchant %q", payment.ErrMismatch, transaction.MchID)
	case transaction.AppID != s.Pay.AppID():
		return fmt.Errorf("%w: paid in app %q", payment.ErrMismatch, transaction.AppID)
	case transaction.Currency != "" && transaction.Currency != "CNY":
		return fmt.Errorf("%w: paid in %q", payment.ErrMismatch, transaction.Currency)
	case transaction.TotalFen <= 0 || transaction.TotalFen > shop.MaxFen:
		return fmt.Errorf("%w: an amount of %d fen", payment.ErrMismatch, transaction.TotalFen)
	}
	receipt := payment.Receipt{
		TransactionID: &transaction.TransactionID,
		PayerFen:      transaction.PayerTotalFen,
		At:            cmp.Or(transaction.PaidAt, tx.Now),
	}
	o, found, err := lockOrderOf(ctx, tx, transaction.OutTradeNo)
	if err != nil {
		return err
	}
	if !found {
		return payment.AddUnmatched(ctx, tx, transaction.OutTradeNo, transaction.TotalFen, receipt)
	}
	payments, err := payment.LockOfOrder(ctx, tx, o.ID)
	if err != nil {
		return fmt.Errorf("lock the payments: %w", err)
	}

	p, found := payments.ByNo(transaction.OutTradeNo)
	switch {
	case found && transaction.TotalFen == p.AmountFen:
		return receive(ctx, tx, &o, payments, p, receipt)
	case found:
		return wrongAmount(transaction, p.AmountFen)
	case len(payments) > 0:
		return payment.AddUnmatched(ctx, tx, transaction.OutTradeNo, transaction.TotalFen, receipt)
	case transaction.TotalFen != o.TotalFen:
		return wrongAmount(transaction, o.TotalFen)
	default:
		return Accept(ctx, tx, &o, receipt) // the payment's row was lost, and is made again
	}
}

func wrongAmount(transaction wechatpay.Transaction, askedFen int64) error {
	return fmt.Errorf("%w: an amount of %d fen, not %d", payment.ErrMismatch, transaction.TotalFen, askedFen)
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
