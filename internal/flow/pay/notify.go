package pay

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"larder/db"
	"larder/internal/flow/refund"
	"larder/internal/platform/wechatpay"
	"larder/internal/shop"
	"larder/internal/shop/payment"
)

// HandleNotification applies a notification about a payment or a refund, and stores it as
// it came. A nil error means that its effect is committed.
//
// Anyone can post one, so a notification that fails its signature is stored only
// if keepForged agrees.
func (s *Service) HandleNotification(
	ctx context.Context, header http.Header, body []byte, keepForged func() bool,
) error {
	notification, refusal := s.Pay.ParseNotification(ctx, header, body)
	stored := payment.Notification{Header: header, Body: body, Verified: !errors.Is(refusal, wechatpay.ErrBadSignature)}
	if !stored.Verified && !keepForged() {
		return refusal
	}
	switch {
	case notification.Transaction != nil:
		stored.ID, stored.Reference = notification.ID, notification.Transaction.OutTradeNo
	case notification.Refund != nil:
		stored.ID, stored.Reference = notification.ID, notification.Refund.OutRefundNo
	}

	seen, err := s.paymentOf(ctx, notification)
	if err != nil {
		return err
	}
	parsed := refusal == nil
	err = s.Env.InTxWithLockRetry(ctx, shop.System, seen.StoreID, func(tx *shop.Tx) error {
		if parsed {
			refusal = s.apply(ctx, tx, seen, notification)
			if refusal != nil && !errors.Is(refusal, payment.ErrMismatch) {
				return refusal
			}
		}
		return payment.SaveNotification(ctx, tx, stored, refusal)
	})
	if err != nil {
		return err
	}
	return refusal
}

// paymentOf returns the payment that a notification is about, or the zero value if the shop has none such.
func (s *Service) paymentOf(ctx context.Context, notification wechatpay.Notification) (db.Payment, error) {
	var paymentNo string
	switch {
	case notification.Transaction != nil:
		paymentNo = notification.Transaction.OutTradeNo
	case notification.Refund != nil:
		paymentNo = notification.Refund.OutTradeNo
	default:
		return db.Payment{}, nil
	}
	p, err := s.Env.DB.PaymentByNo(ctx, paymentNo)
	return p, shop.IfMissing(err, nil)
}

func (s *Service) apply(ctx context.Context, tx *shop.Tx, seen db.Payment, notification wechatpay.Notification) error {
	switch {
	case notification.Transaction != nil && notification.Transaction.Paid():
		return s.record(ctx, tx, seen, *notification.Transaction)
	case notification.Refund == nil:
		return nil
	case notification.Refund.MchID != s.Pay.MchID():
		return fmt.Errorf("%w: refunded by merchant %q", payment.ErrMismatch, notification.Refund.MchID)
	default:
		return refund.Record(ctx, tx, *notification.Refund)
	}
}
