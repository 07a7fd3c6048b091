package pay

import (
	"context"
	"errors"
	"fmt"
	"time"

	"larder/db"
	"larder/internal/platform/wechatpay"
	"larder/internal/shop"
	"larder/internal/shop/order"
	"larder/internal/shop/payment"
)

// prepayLifetime is WeChat's two hours, less the time that a customer needs to pay.
const prepayLifetime = 110 * time.Minute

var (
	errPaid = shop.Refuse(shop.WrongState, "订单已支付", "This order has already been paid.")
	errFree = shop.Refuse(shop.WrongState,
		"该订单无需支付，正在等待店铺确认",
		"This order costs nothing. It is waiting for the shop to confirm it.")
	errTooLate = shop.Refuse(shop.WrongState,
		"订单已取消或已过支付时间",
		"This order has been cancelled, or its time to pay has passed.")
)

// Start returns what the mini-program needs to show the payment sheet. However
// often it is called, an order has one open payment, which can be paid once.
func (s *Service) Start(ctx context.Context, by shop.Actor, orderNo string) (none wechatpay.PaymentRequest, err error) {
	if !s.Pay.IsSetUp() {
		return none, wechatpay.ErrNotSetUp // before a payment is opened that nothing could close
	}
	// The payment is committed before WeChat hears of it, so that the worker
	// follows it up whatever happens to this process.
	o, p, err := s.open(ctx, by, orderNo)
	if err != nil {
		return none, err
	}
	if p.PrepayID != nil && s.Env.Now().Sub(*p.PrepaidAt) < prepayLifetime {
		return s.Pay.PaymentRequest(*p.PrepayID)
	}

	description, err := s.describe(ctx, o)
	if err != nil {
		return none, err
	}
	prepayID, err := s.prepay(ctx, p, description, o.PayBy)
	switch {
	case errors.Is(err, wechatpay.ErrOrderPaid):
		return none, errPaid
	case errors.Is(err, wechatpay.ErrOrderClosed):
		return none, errTooLate
	case err != nil:
		return none, err
	}
	if err := s.storePrepay(ctx, p, prepayID); err != nil {
		return none, err
	}
	return s.Pay.PaymentRequest(prepayID)
}

// CheckPayable refuses an order that cannot be paid at that time.
func CheckPayable(o db.Order, now time.Time) error {
	switch {
	case o.Status == db.OrderStatusCancelled:
		return errTooLate
	case o.Status == db.OrderStatusCreated && !now.Before(o.PayBy):
		return errTooLate
	case o.Status != db.OrderStatusCreated:
		return errPaid
	case o.TotalFen == 0:
		return errFree
	}
	return nil
}

// open returns an order that can be paid now, and its open payment, which it makes if there is none.
func (s *Service) open(ctx context.Context, by shop.Actor, orderNo string) (o db.Order, p db.Payment, err error) {
	o, err = order.Change(ctx, s.Env, by, orderNo, func(tx *shop.Tx, o *db.Order) error {
		if err := CheckPayable(*o, tx.Now); err != nil {
			return err
		}
		payments, err := payment.LockOfOrder(ctx, tx, o.ID)
		if err != nil {
			return fmt.Errorf("lock the payments: %w", err)
		}
		p, err = payment.Open(ctx, tx, *o, payments)
		if err != nil {
			return fmt.Errorf("open a payment: %w", err)
		}
		return nil
	})
	return o, p, err
}

// storePrepay refuses if the order was paid or cancelled while WeChat was being asked. Its closing may then have
// reached WeChat before the prepay did, so the id must be withheld: without it nobody can pay.
//
// This takes no lock on the order, and so misses a cancellation that has yet to commit. That one's closing is sent
// after the prepay, and ends it.
func (s *Service) storePrepay(ctx context.Context, p db.Payment, prepayID string) error {
	return s.Env.InTx(ctx, shop.System, func(tx *shop.Tx) error {
		stored, err := payment.SetPrepayIfPayable(ctx, tx, p.ID, prepayID)
		if err != nil {
			return fmt.Errorf("store the prepay id: %w", err)
		}
		if stored {
			return nil
		}
		o, err := tx.OrderGet(ctx, p.OrderID)
		if err != nil {
			return err
		}
		if err := CheckPayable(o, tx.Now); err != nil {
			return err
		}
		return errTooLate // its payment has been closed
	})
}

// describe returns what WeChat shows a customer as the goods of an order.
func (s *Service) describe(ctx context.Context, o db.Order) (string, error) {
	lines, err := order.Lines(ctx, s.Env.DB, o.ID)
	if err != nil {
		return "", fmt.Errorf("load the order's lines: %w", err)
	}
	if len(lines) == 1 {
		return lines[0].Name, nil
	}
	return fmt.Sprintf("%s 等 %d 种商品", lines[0].Name, len(lines)), nil
}

// prepay registers a payment with WeChat and returns its prepay id. The request must be built only from
// what never changes, because WeChat refuses a repeat that differs.
func (s *Service) prepay(ctx context.Context, p db.Payment, description string, payBy time.Time) (string, error) {
	payer, err := s.Env.DB.CredentialGet(ctx, p.UserID)
	if err != nil {
		return "", err
	}
	return s.Pay.Prepay(ctx, wechatpay.Prepay{
		OutTradeNo: p.PaymentNo, TotalFen: p.AmountFen, Description: description,
		OpenID: *payer.OpenID, NotifyURL: s.NotifyURL, ExpiresAt: payBy,
	})
}
