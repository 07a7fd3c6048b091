package refund

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/rows"
	"larder/internal/platform/wechatpay"
	"larder/internal/shop"
	"larder/internal/shop/payment"
)

const unmatchedReason = "订单不存在，款项退回"

// RefundUnmatched gives back all that is left of a payment that has no order.
// It tries at once, and leaves any failure to the worker. Safe to repeat.
func (s *Service) RefundUnmatched(ctx context.Context, by shop.Actor, id uuid.UUID) error {
	u, err := payment.RequestUnmatchedRefund(ctx, s.Env, by, id)
	if err != nil || u.Status != db.UnmatchedPaymentStatusRefunding {
		return err
	}
	return s.driveUnmatched(ctx, u)
}

// ProcessUnmatched takes each unfinished refund of an unmatched payment one step on.
func (s *Service) ProcessUnmatched(ctx context.Context) error {
	unfinished, err := s.Env.DB.UnmatchedPaymentsRefunding(ctx)
	for _, u := range unfinished {
		err = errors.Join(err, s.driveUnmatched(ctx, u))
	}
	return err
}

// driveUnmatched notes a failure on the payment, where staff see it.
func (s *Service) driveUnmatched(ctx context.Context, u db.UnmatchedPayment) error {
	failure := s.updateUnmatched(ctx, u)
	if failure == nil {
		failure = s.sendUnmatched(ctx, u.ID)
	}
	if failure == nil {
		return nil
	}
	s.Env.Log.WarnContext(ctx, "refund of an unmatched payment is held up", "payment", u.PaymentNo, "error", failure)
	return s.Env.InTx(ctx, shop.System, func(tx *shop.Tx) error {
		return payment.NoteUnmatchedFailure(ctx, tx, u.PaymentNo, failure)
	})
}

// updateUnmatched books what has become of a payment's unfinished refunds, and any that were made for its lost order.
func (s *Service) updateUnmatched(ctx context.Context, u db.UnmatchedPayment) error {
	t, err := s.Pay.Transaction(ctx, u.PaymentNo)
	if err != nil || !t.HasRefund() {
		return err
	}
	known, err := s.Env.DB.UnmatchedRefundsByPayment(ctx, u.ID)
	if err != nil {
		return err
	}
	var found []wechatpay.Refund
	for _, r := range known {
		if r.Status == db.RefundStatusSucceeded || r.Status == db.RefundStatusClosed {
			continue
		}
		news, err := s.Pay.RefundByNo(ctx, r.RefundNo)
		if err != nil {
			return err
		}
		found = append(found, news)
	}
	if payment.LeftToRefund(u, known) > 0 {
		lost, err := s.findLost(ctx, u.PaymentNo, numbersOf(known))
		if err != nil {
			return err
		}
		found = append(found, lost...)
	}
	return s.Env.InTx(ctx, shop.System, func(tx *shop.Tx) error { return recordAll(ctx, tx, found...) })
}

// sendUnmatched asks WeChat to refund what is left, if staff want that. The
// number follows from the refunds that are known, so a repeat is the same request.
func (s *Service) sendUnmatched(ctx context.Context, id uuid.UUID) error {
	u, err := s.Env.DB.UnmatchedPaymentGet(ctx, id)
	if err != nil || u.Status != db.UnmatchedPaymentStatusRefunding {
		return err
	}
	known, err := s.Env.DB.UnmatchedRefundsByPayment(ctx, id)
	if err != nil {
		return err
	}
	left := payment.LeftToRefund(u, known)
	if left == 0 {
		return nil
	}
	answer, err := s.Pay.Refund(ctx, wechatpay.RefundRequest{
		OutTradeNo: u.PaymentNo, OutRefundNo: payment.NextRefundNo(u.PaymentNo, numbersOf(known)),
		RefundFen: left, TotalFen: u.AmountFen, Reason: unmatchedReason, NotifyURL: s.NotifyURL,
	})
	if err != nil {
		return err
	}
	return s.Env.InTx(ctx, shop.System, func(tx *shop.Tx) error { return Record(ctx, tx, answer) })
}

func numbersOf(refunds []db.UnmatchedRefund) []string {
	return rows.Map(refunds, func(r db.UnmatchedRefund) string { return r.RefundNo })
}

// recordUnmatched is [Record] for a payment that no order has.
func recordUnmatched(ctx context.Context, tx *shop.Tx, news wechatpay.Refund) error {
	u, err := tx.UnmatchedPaymentLock(ctx, news.OutTradeNo)
	if err != nil {
		return shop.IfMissing(err, fmt.Errorf("%w: there is no such payment", payment.ErrMismatch))
	}
	to, holdUp := verdict(news)
	return payment.SaveUnmatchedRefund(ctx, tx, u, db.UnmatchedRefund{
		RefundNo: news.OutRefundNo, PaymentID: u.ID, AmountFen: news.RefundFen, Status: to,
		AcceptedAt: cmp.Or(news.CreatedAt, news.SucceededAt, tx.Now),
	}, holdUp)
}
