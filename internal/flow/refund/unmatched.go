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

// RefundUnmatched gives back all that is left of an unmatched payment: one that has no order.
// It tries at once, and leaves any failure to the worker. Safe to repeat.
func (s *Service) RefundUnmatched(ctx context.Context, by shop.Actor, id uuid.UUID) error {
	unmatched, err := payment.RequestUnmatchedRefund(ctx, s.Env, by, id)
	if err != nil {
		return err
	}
	if unmatched.Status != db.UnmatchedPaymentStatusRefunding {
		return nil
	}
	return s.processUnmatched(ctx, unmatched)
}

// ProcessUnmatched takes each unfinished refund of an unmatched payment one step on.
func (s *Service) ProcessUnmatched(ctx context.Context) error {
	unfinished, err := s.Env.DB.UnmatchedPaymentsRefunding(ctx)
	if err != nil {
		return fmt.Errorf("find the unfinished refunds: %w", err)
	}
	for _, unmatched := range unfinished {
		failure := s.processUnmatched(ctx, unmatched)
		err = errors.Join(err, failure)
	}
	return err
}

// processUnmatched takes one unmatched payment's refund one step on. A failure is stored on the payment,
// where staff read it, so the steps do not wrap their errors.
func (s *Service) processUnmatched(ctx context.Context, unmatched db.UnmatchedPayment) error {
	failure := s.updateUnmatched(ctx, unmatched)
	if failure == nil {
		failure = s.sendUnmatched(ctx, unmatched.ID)
	}
	if failure == nil {
		return nil
	}
	s.Env.Log.WarnContext(ctx, "refund of an unmatched payment is held up",
		"payment", unmatched.PaymentNo, "error", failure)
	return s.Env.InTx(ctx, shop.System, func(tx *shop.Tx) error {
		return payment.RecordUnmatchedFailure(ctx, tx, unmatched.PaymentNo, failure)
	})
}

// updateUnmatched books what has become of a payment's unfinished refunds, and any that were made for its lost order.
func (s *Service) updateUnmatched(ctx context.Context, unmatched db.UnmatchedPayment) error {
	transaction, err := s.Pay.Transaction(ctx, unmatched.PaymentNo)
	if err != nil {
		return err
	}
	if !transaction.HasRefund() {
		return nil
	}
	known, err := s.Env.DB.UnmatchedRefundsByPayment(ctx, unmatched.ID)
	if err != nil {
		return err
	}
	var found []wechatpay.Refund
	for _, r := range known {
		if r.Status == db.RefundStatusSucceeded || r.Status == db.RefundStatusClosed {
			continue
		}
		reported, err := s.Pay.RefundByNo(ctx, r.RefundNo)
		if err != nil {
			return err
		}
		found = append(found, reported)
	}
	if payment.LeftToRefund(unmatched, known) > 0 {
		lost, err := s.findLost(ctx, unmatched.PaymentNo, numbersOf(known))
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
	unmatched, err := s.Env.DB.UnmatchedPaymentGet(ctx, id)
	if err != nil {
		return err
	}
	if unmatched.Status != db.UnmatchedPaymentStatusRefunding {
		return nil
	}
	known, err := s.Env.DB.UnmatchedRefundsByPayment(ctx, id)
	if err != nil {
		return err
	}
	left := payment.LeftToRefund(unmatched, known)
	if left == 0 {
		return nil
	}
	response, err := s.Pay.Refund(ctx, wechatpay.RefundRequest{
		OutTradeNo: unmatched.PaymentNo, OutRefundNo: payment.NextRefundNo(unmatched.PaymentNo, numbersOf(known)),
		RefundFen: left, TotalFen: unmatched.AmountFen, Reason: unmatchedReason, NotifyURL: s.NotifyURL,
	})
	if err != nil {
		return err
	}
	return s.Env.InTx(ctx, shop.System, func(tx *shop.Tx) error { return Record(ctx, tx, response) })
}

func numbersOf(refunds []db.UnmatchedRefund) []string {
	return rows.Map(refunds, func(r db.UnmatchedRefund) string { return r.RefundNo })
}

// recordUnmatched is [Record] for a payment that no order has.
func recordUnmatched(ctx context.Context, tx *shop.Tx, reported wechatpay.Refund) error {
	unmatched, err := tx.UnmatchedPaymentLock(ctx, reported.OutTradeNo)
	if err != nil {
		return shop.IfMissing(err, fmt.Errorf("%w: there is no such payment", payment.ErrMismatch))
	}
	to, obstacle := statusOf(reported)
	return payment.SaveUnmatchedRefund(ctx, tx, unmatched, db.UnmatchedRefund{
		RefundNo: reported.OutRefundNo, PaymentID: unmatched.ID, AmountFen: reported.RefundFen, Status: to,
		AcceptedAt: cmp.Or(reported.CreatedAt, reported.SucceededAt, tx.Now),
	}, obstacle)
}
