// Package pay takes an unpaid order to one of its two ends: paid, or
// cancelled at its deadline.
//
// The shop learns of WeChat's money in three ways: WeChat notifies it, the worker asks WeChat, or the
// customer asks for a refresh. All three end in the function receive, under the order's
// lock, so they may come in any order and any number of times. So does money that the shop takes
// itself: from a balance, or at the counter.
//
// A top-up through WeChat is followed in the same three ways, under its payment's lock.
package pay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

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

// record accepts a paid transaction, as an unmatched payment if the shop has no payment for it. It returns
// [payment.ErrMismatch], having changed nothing, if it is not what the shop asked for.
// seen is the payment as the caller has read it without a lock, or the zero value.
func (s *Service) record(ctx context.Context, tx *shop.Tx, seen db.Payment, transaction wechatpay.Transaction) error {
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
	// Only what never changes is taken from this row.
	p := seen
	if p.ID == uuid.Nil || p.PaymentNo != transaction.OutTradeNo {
		var err error
		p, err = tx.PaymentByNo(ctx, transaction.OutTradeNo)
		if errors.Is(err, pgx.ErrNoRows) {
			return recordLost(ctx, tx, transaction, receipt)
		}
		if err != nil {
			return err
		}
	}
	switch {
	case transaction.TotalFen != p.AmountFen:
		return wrongAmount(transaction, p.AmountFen)
	case payment.IsTopUp(p):
		return receiveTopUp(ctx, tx, p.ID, receipt)
	default:
		return recordForOrder(ctx, tx, p.OrderID, transaction, receipt)
	}
}

// recordLost records a transaction whose payment is not there. Its order may have outlived a restore or a failover.
func recordLost(ctx context.Context, tx *shop.Tx, transaction wechatpay.Transaction, receipt payment.Receipt) error {
	if orderNo, ok := payment.OrderNoOf(transaction.OutTradeNo); ok {
		o, err := tx.OrderLockByNo(ctx, db.OrderLockByNoParams{OrderNo: orderNo})
		if err == nil {
			return recordForOrder(ctx, tx, o.ID, transaction, receipt)
		}
		if err := shop.IfMissing(err, nil); err != nil {
			return err
		}
	}
	return payment.AddUnmatched(ctx, tx, transaction.OutTradeNo, transaction.TotalFen, receipt)
}

// recordForOrder locks an order and records its transaction. It makes the payment again if that was lost.
func recordForOrder(
	ctx context.Context, tx *shop.Tx, orderID uuid.UUID, transaction wechatpay.Transaction, receipt payment.Receipt,
) error {
	o := new(db.Order)
	var payments payment.Payments
	locks := tx.NewBatch()
	shop.Queue(locks, (*db.Queries).OrderLock, orderID, shop.Into(o))
	payment.QueueLockOfOrder(locks, orderID, &payments)
	if err := locks.Send(ctx); err != nil {
		return fmt.Errorf("lock the order and its payments: %w", err)
	}
	p, found := payments.ByNo(transaction.OutTradeNo)
	switch {
	case found && transaction.TotalFen == p.AmountFen:
		return receive(ctx, tx, o, payments, p, receipt)
	case found:
		return wrongAmount(transaction, p.AmountFen)
	case len(payments) == 0 && transaction.TotalFen != o.TotalFen:
		return wrongAmount(transaction, o.TotalFen)
	case payments.HasWeChat(), transaction.TotalFen != payments.DueFen(*o):
		return payment.AddUnmatched(ctx, tx, transaction.OutTradeNo, transaction.TotalFen, receipt)
	default:
		return Accept(ctx, tx, o, receipt)
	}
}

func wrongAmount(transaction wechatpay.Transaction, askedFen int64) error {
	return fmt.Errorf("%w: an amount of %d fen, not %d", payment.ErrMismatch, transaction.TotalFen, askedFen)
}
