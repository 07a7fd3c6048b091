package pay

import (
	"context"
	"errors"
	"slices"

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
	payments, err := payment.OfOrder(ctx, s.Env.DB, o.ID)
	if err != nil {
		return o, err
	}
	if p, found := payments.OpenAtWeChat(); found {
		if err := s.Check(ctx, p); err != nil {
			return o, err
		}
	}
	if by.Role == shop.Staff && slices.ContainsFunc(payments, payment.IsPaidByWeChat) {
		if err := s.Refunds.Verify(ctx, o.ID); err != nil {
			return o, err
		}
	}
	return s.Env.DB.OrderGet(ctx, o.ID)
}

// Check asks WeChat about a payment and acts on the answer. One that may no
// longer be paid is closed, and only then is its order's stock released. A
// failure at WeChat is noted on the payment, which is checked again later.
func (s *Service) Check(ctx context.Context, seen db.Payment) error {
	o, err := s.Env.DB.OrderGet(ctx, seen.OrderID)
	if err != nil {
		return err
	}
	giveUp := o.Status != db.OrderStatusCreated || !s.Env.Now().Before(o.PayBy)
	t, closed, unanswered := s.ask(ctx, seen.PaymentNo, giveUp)

	return s.Env.InTxWithLockRetry(ctx, shop.System, func(tx *shop.Tx) error {
		failure := unanswered
		if failure == nil && t.Paid() {
			if failure = s.record(ctx, tx, t); !errors.Is(failure, payment.ErrMismatch) {
				return failure
			}
		}
		o, err := tx.OrderLock(ctx, seen.OrderID)
		if err != nil {
			return err
		}
		p, err := tx.PaymentLock(ctx, seen.ID)
		if err != nil || p.Status != db.PaymentStatusPending {
			return err
		}
		if failure != nil {
			s.Env.Log.WarnContext(ctx, "payment could not be checked", "payment", p.PaymentNo, "error", failure)
		}
		if closed {
			err = payment.MarkClosed(ctx, tx, &p)
		} else {
			err = payment.Postpone(ctx, tx, &p, o, failure)
		}
		if err != nil {
			return err
		}
		return s.expire(ctx, tx, o, &p)
	})
}

// Recover records a payment that a bill shows as made, if WeChat confirms it.
// Unlike [Service.Check] it fails when WeChat cannot say, because nothing else
// would ask about a closed or unknown payment again.
func (s *Service) Recover(ctx context.Context, paymentNo string) error {
	t, _, err := s.ask(ctx, paymentNo, false)
	if err != nil || !t.Paid() {
		return err
	}
	err = s.Env.InTx(ctx, shop.System, func(tx *shop.Tx) error { return s.record(ctx, tx, t) })
	if errors.Is(err, payment.ErrMismatch) {
		return nil // it stays unpaid, and so becomes one of the bill's differences
	}
	return err
}

// ask finds out whether a payment was made and, if not and giveUp is set, sees to it that it never is.
func (s *Service) ask(ctx context.Context, paymentNo string, giveUp bool) (t wechatpay.Transaction, closed bool, err error) {
	t, err = s.Pay.Transaction(ctx, paymentNo)
	if errors.Is(err, wechatpay.ErrNotFound) {
		err = nil // the prepay never arrived, or is still on its way
	}
	if err != nil || t.Paid() || t.Closed() || !giveUp {
		return t, err == nil && t.Closed(), err
	}
	if err = s.Pay.Close(ctx, paymentNo); errors.Is(err, wechatpay.ErrOrderPaid) {
		t, err = s.Pay.Transaction(ctx, paymentNo)
		return t, false, err
	}
	return t, err == nil, err
}

// Expire cancels an order if it is unpaid and overdue. One with an open payment
// is left to [Service.Check], however late it is, so that WeChat is asked first.
func (s *Service) Expire(ctx context.Context, orderID uuid.UUID) error {
	return s.Env.InTxWithLockRetry(ctx, shop.System, func(tx *shop.Tx) error {
		o, err := tx.OrderLock(ctx, orderID)
		if err != nil || o.Status != db.OrderStatusCreated {
			return err
		}
		payments, err := payment.LockOfOrder(ctx, tx, orderID)
		if err != nil {
			return err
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
	for _, id := range overdue {
		err = errors.Join(err, s.Expire(ctx, id))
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
		return nil // it may have been paid long ago, so only WeChat's word will do
	default:
		deadline = deadline.Add(s.Grace)
	}
	if o.Status != db.OrderStatusCreated || tx.Now.Before(deadline) {
		return nil
	}
	return cancel.Order(ctx, tx, &o, timedOut, true)
}
