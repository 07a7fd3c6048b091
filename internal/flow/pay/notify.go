package pay

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"larder/internal/flow/refund"
	"larder/internal/platform/wechatpay"
	"larder/internal/shop"
	"larder/internal/shop/payment"
)

// HandleNotification takes in a notification about a payment or a refund, and keeps it as
// it came. A nil error means that its effect is committed.
//
// Anyone can post one, so a notification that fails its signature is kept only
// if keepForged agrees.
func (s *Service) HandleNotification(ctx context.Context, header http.Header, body []byte, keepForged func() bool) error {
	news, refusal := s.Pay.ParseNotification(ctx, header, body)
	kept := payment.Notification{Header: header, Body: body, Verified: !errors.Is(refusal, wechatpay.ErrBadSignature)}
	if !kept.Verified && !keepForged() {
		return refusal
	}
	switch {
	case news.Transaction != nil:
		kept.ID, kept.Reference = news.ID, news.Transaction.OutTradeNo
	case news.Refund != nil:
		kept.ID, kept.Reference = news.ID, news.Refund.OutRefundNo
	}

	isSound := refusal == nil
	if err := s.Env.InTxWithLockRetry(ctx, shop.System, func(tx *shop.Tx) error {
		if isSound {
			if refusal = s.apply(ctx, tx, news); refusal != nil && !errors.Is(refusal, payment.ErrMismatch) {
				return refusal
			}
		}
		return payment.SaveNotification(ctx, tx, kept, refusal)
	}); err != nil {
		return err
	}
	return refusal
}

func (s *Service) apply(ctx context.Context, tx *shop.Tx, news wechatpay.Notification) error {
	switch {
	case news.Transaction != nil && news.Transaction.Paid():
		return s.record(ctx, tx, *news.Transaction)
	case news.Refund == nil:
		return nil
	case news.Refund.MchID != s.Pay.MchID():
		return fmt.Errorf("%w: refunded by merchant %q", payment.ErrMismatch, news.Refund.MchID)
	default:
		return refund.Record(ctx, tx, *news.Refund)
	}
}
