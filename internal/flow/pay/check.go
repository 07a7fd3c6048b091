package pay

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/flow/cancel"
	"larder/internal/platform/wechatpay"
	"larder/internal/shop"
	"larder/internal/shop/order"
	"larder/internal/shop/payment"
)

const timedOut = "超时未支付"

// Refresh asks WeChat whether an order has been paid and, for staff, whether it has been
// refunded. It returns the order as it then stands. If WeChat cannot say, it stands as it did.
func (s *Service) Refresh(ctx context.Context, by shop.Actor, orderNo string) (db.Order, error) {
	o, err := order.Find(ctx, s.Env.DB, by, orderNo)
	if err != nil {
		return o, err
	}
	if o.PaidAt != nil && by.Role != shop.Staff {
		return o, nil // the notification came first, as it usually does
	}
	payments, err := payment.OfOrder(ctx, s.Env.DB, o.ID)
	if err != nil {
		return o, fmt.Errorf("load the payments: %w", err)
	}
	if open, isOpen := payments.OpenAtWeChat(); isOpen {
		if err := s.Check(ctx, open); err != nil {
			return o, fmt.Errorf("check the payment: %w", err)
		}
	}
	if by.Role == shop.Staff && slices.ContainsFunc(payments, payment.IsPaidByWeChat) {
		if err := s.Refunds.Verify(ctx, o.ID); err != nil {
			return o, fmt.Errorf("verify the refunds: %w", err)
		}
	}
	return s.Env.DB.OrderGet(ctx, o.ID)
}

// Check asks WeChat about a payment and acts on the response. One that may no
// longer be paid is closed, and only then is its order's stock released. A
// failure at WeChat is recorded on the payment, which is checked again later.
func (s *Service) Check(ctx context.Context, seen db.Payment) error {
	if payment.IsTopUp(seen) {
		return s.checkTopUp(ctx, seen)
	}
	o, err := s.Env.DB.OrderGet(ctx, seen.OrderID)
	if err != nil {
		return err
	}
	giveUp := o.Status != db.OrderStatusCreated || !s.Env.Now().Before(o.PayBy)
	return s.ask(ctx, seen, giveUp, func(tx *shop.Tx, outcome unpaid) error {
		o, err := tx.OrderLock(ctx, seen.OrderID)
		if err != nil {
			return err
		}
		p, err := tx.PaymentLock(ctx, seen.ID)
		if err != nil {
			return err
		}
		if p.Status != db.PaymentStatusPending {
			return nil
		}
		if err := outcome.save(ctx, tx, &p, payment.PayableUntil(o)); err != nil {
			return err
		}
		return s.expire(ctx, tx, o, &p)
	})
}

// ask asks WeChat about a payment, and records its money if it was made. Otherwise it calls ifUnpaid.
func (s *Service) ask(ctx context.Context, seen db.Payment, giveUp bool, ifUnpaid func(*shop.Tx, unpaid) error) error {
	transaction, closed, askErr := s.queryOrClose(ctx, seen.PaymentNo, giveUp)
	return s.Env.InTxWithLockRetry(ctx, shop.System, seen.StoreID, func(tx *shop.Tx) error {
		failure := askErr
		if failure == nil && transaction.Paid() {
			failure = s.record(ctx, tx, seen, transaction)
			if !errors.Is(failure, payment.ErrMismatch) {
				return failure
			}
		}
		return ifUnpaid(tx, unpaid{closed: closed, failure: failure})
	})
}

// unpaid is the outcome of a check that brought no money.
type unpaid struct {
	closed bool
	// failure is why WeChat could not say, if it could not.
	failure error
}

// save closes a locked, pending payment, or sets its next check.
func (u unpaid) save(ctx context.Context, tx *shop.Tx, p *db.Payment, payBy time.Time) (err error) {
	if u.failure != nil {
		tx.Log.WarnContext(ctx, "payment could not be checked", "payment", p.PaymentNo, "error", u.failure)
	}
	if u.closed {
		err = payment.MarkClosed(ctx, tx, p)
	} else {
		err = payment.Postpone(ctx, tx, p, payBy, u.failure)
	}
	if err != nil {
		return fmt.Errorf("save the check's outcome: %w", err)
	}
	return nil
}

// Recover records a payment that a bill shows as made, if WeChat confirms it.
// Unlike [Service.Check] it fails when WeChat cannot say, because nothing else
// would ask about a closed or unknown payment again.
func (s *Service) Recover(ctx context.Context, paymentNo string) error {
	transaction, _, err := s.queryOrClose(ctx, paymentNo, false)
	if err != nil {
		return err
	}
	if !transaction.Paid() {
		return nil
	}
	err = s.Env.InTx(ctx, shop.System, func(tx *shop.Tx) error { return s.record(ctx, tx, db.Payment{}, transaction) })
	if errors.Is(err, payment.ErrMismatch) {
		return nil // it stays unpaid, and so becomes one of the bill's differences
	}
	return err
}

// queryOrClose asks WeChat whether a payment was made. If it was not and giveUp is set, it closes the
// payment there, so that it never can be.
func (s *Service) queryOrClose(
	ctx context.Context, paymentNo string, giveUp bool,
) (transaction wechatpay.Transaction, closed bool, err error) {
	transaction, err = s.Pay.Transaction(ctx, paymentNo)
	if errors.Is(err, wechatpay.ErrNotFound) {
		err = nil // the prepay never arrived, or is still on its way
	}
	if err != nil {
		return transaction, false, err
	}
	if transaction.Paid() || transaction.Closed() || !giveUp {
		return transaction, transaction.Closed(), nil
	}
	err = s.Pay.Close(ctx, paymentNo)
	if errors.Is(err, wechatpay.ErrOrderPaid) {
		transaction, err = s.Pay.Transaction(ctx, paymentNo)
		return transaction, false, err
	}
	if err != nil {
		return transaction, false, err
	}
	return transaction, true, nil
}

// Expire cancels an order if it is unpaid and overdue. One with an open payment
// is left to [Service.Check], however late it is, so that WeChat is asked first.
func (s *Service) Expire(ctx context.Context, orderID uuid.UUID) error {
	seen, err := s.Env.DB.OrderGet(ctx, orderID)
	if err != nil {
		return err
	}
	if seen.Status != db.OrderStatusCreated {
		return nil // most orders are paid by their deadline
	}
	return s.Env.InTxWithLockRetry(ctx, shop.System, seen.StoreID, func(tx *shop.Tx) error {
		o, err := tx.OrderLock(ctx, orderID)
		if err != nil {
			return err
		}
		if o.Status != db.OrderStatusCreated {
			return nil
		}
		payments, err := payment.LockOfOrder(ctx, tx, orderID)
		if err != nil {
			return fmt.Errorf("lock the payments: %w", err)
		}
		if _, open := payments.OpenAtWeChat(); open {
			return nil
		}
		return s.expire(ctx, tx, o, nil)
	})
}

// ExpireOverdue is [Service.Expire] for every overdue order, in case its own event was parked or lost.
func (s *Service) ExpireOverdue(ctx context.Context) error {
	overdue, err := s.Env.DB.OrdersOverdue(ctx, s.Env.Now())
	if err != nil {
		return fmt.Errorf("find overdue orders: %w", err)
	}
	for _, id := range overdue {
		failure := s.Expire(ctx, id)
		err = errors.Join(err, failure)
	}
	return err
}

// expire cancels a locked order whose time is up. p is the payment that has just been checked, if any.
func (s *Service) expire(ctx context.Context, tx *shop.Tx, o db.Order, p *db.Payment) error {
	deadline := o.PayBy
	switch {
	case p == nil:
	case p.Status == db.PaymentStatusClosed:
		deadline = tx.Now // there is no way left to pay
	case p.Restored:
		return nil // it may have been paid long ago, so wait until WeChat says
	default:
		deadline = deadline.Add(s.Grace)
	}
	if o.Status != db.OrderStatusCreated || tx.Now.Before(deadline) {
		return nil
	}
	if err := cancel.Order(ctx, tx, &o, timedOut, true); err != nil {
		return fmt.Errorf("cancel the overdue order: %w", err)
	}
	return nil
}
