package payment

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
	"larder/internal/shop/audit"
)

// An unmatched payment is money paid in the shop's mini-program for which the
// shop has no order, as when a restore has lost it. It is refunded whole or not
// at all. WeChat refunds no more than was paid, so that cannot happen twice.

var errNoUnmatched = shop.Refuse(shop.NotFound, "该笔无单收款不存在", "There is no such unmatched payment.").At("id")

// UnmatchedStateMachine is the state machine of an unmatched payment. A refund from the merchant console may end
// it at any time.
var UnmatchedStateMachine = shop.StateMachine[db.UnmatchedPaymentStatus]{
	Name: "unmatched_payment",
	Refusal: shop.Refuse(shop.WrongState,
		"该笔收款已处理，或正在退款",
		"This payment has been dealt with, or its refund is on the way."),
	Moves: map[db.UnmatchedPaymentStatus][]db.UnmatchedPaymentStatus{
		db.UnmatchedPaymentStatusOpen: {
			db.UnmatchedPaymentStatusRefunding, db.UnmatchedPaymentStatusRefunded, db.UnmatchedPaymentStatusResolved,
		},
		db.UnmatchedPaymentStatusRefunding: {db.UnmatchedPaymentStatusRefunded, db.UnmatchedPaymentStatusResolved},
		db.UnmatchedPaymentStatusResolved:  {db.UnmatchedPaymentStatusRefunding, db.UnmatchedPaymentStatusRefunded},
	},
}

// AddUnmatched records money that has no order, once for each number.
func AddUnmatched(ctx context.Context, tx *shop.Tx, paymentNo string, fen int64, r Receipt) error {
	return tx.UnmatchedPaymentAdd(ctx, db.UnmatchedPaymentAddParams{
		ID: shop.NewID(), PaymentNo: paymentNo, TransactionID: *r.TransactionID, AmountFen: fen, PaidAt: r.At,
	})
}

// LeftToRefund returns what WeChat can still refund of an unmatched payment that has these refunds.
func LeftToRefund(unmatched db.UnmatchedPayment, refunds []db.UnmatchedRefund) int64 {
	left := unmatched.AmountFen
	for _, r := range refunds {
		if r.Status != db.RefundStatusClosed {
			left -= r.AmountFen
		}
	}
	return left
}

// SaveUnmatchedRefund records WeChat's status of a refund of a locked unmatched payment, and what holds it up, if
// anything does. It returns [ErrMismatch], having changed nothing, if the payment has too little left.
func SaveUnmatchedRefund(
	ctx context.Context, tx *shop.Tx, unmatched db.UnmatchedPayment, refund db.UnmatchedRefund, failure error,
) error {
	refunds, err := tx.UnmatchedRefundsByPayment(ctx, unmatched.ID)
	if err != nil {
		return err
	}
	isNew := !slices.ContainsFunc(refunds, func(r db.UnmatchedRefund) bool { return r.RefundNo == refund.RefundNo })
	if isNew && LeftToRefund(unmatched, append(refunds, refund)) < 0 {
		left := LeftToRefund(unmatched, refunds)
		return fmt.Errorf("%w: a refund of %d fen, where %d are left", ErrMismatch, refund.AmountFen, left)
	}
	if err := tx.UnmatchedRefundSave(ctx, db.UnmatchedRefundSaveParams(refund)); err != nil {
		return err
	}

	refunds, err = tx.UnmatchedRefundsByPayment(ctx, unmatched.ID)
	if err != nil {
		return err
	}
	unmatched.RefundedFen = 0
	setFailure(&unmatched, failure)
	for _, r := range refunds {
		if r.Status == db.RefundStatusSucceeded {
			unmatched.RefundedFen += r.AmountFen
		}
	}
	if unmatched.RefundedFen < unmatched.AmountFen {
		return saveUnmatched(ctx, tx, unmatched)
	}
	unmatched.Status = db.UnmatchedPaymentStatusRefunded
	setFailure(&unmatched, nil)
	if err := saveUnmatched(ctx, tx, unmatched); err != nil {
		return err
	}
	return resolveDifferenceOf(ctx, tx, unmatched, "已全额退款")
}

// RecordUnmatchedFailure records why the refund of an unmatched payment could not be sent.
func RecordUnmatchedFailure(ctx context.Context, tx *shop.Tx, paymentNo string, failure error) error {
	unmatched, err := tx.UnmatchedPaymentLock(ctx, paymentNo)
	if err != nil {
		return err
	}
	if unmatched.Status != db.UnmatchedPaymentStatusRefunding {
		return nil
	}
	setFailure(&unmatched, failure)
	return saveUnmatched(ctx, tx, unmatched)
}

func setFailure(unmatched *db.UnmatchedPayment, failure error) {
	unmatched.LastError = errorText(failure)
	unmatched.Obstacle = shop.ObstacleOf(failure)
}

// RequestUnmatchedRefund records that staff want an unmatched payment refunded. Safe to repeat.
func RequestUnmatchedRefund(
	ctx context.Context, env *shop.Env, by shop.Actor, id uuid.UUID,
) (db.UnmatchedPayment, error) {
	entry := audit.Entry{Action: "unmatchedPaymentRefund"}
	return changeUnmatched(ctx, env, by, id, entry, func(_ *shop.Tx, u *db.UnmatchedPayment) error {
		if u.Status == db.UnmatchedPaymentStatusRefunding || u.Status == db.UnmatchedPaymentStatusRefunded {
			return nil
		}
		return UnmatchedStateMachine.Move(&u.Status, db.UnmatchedPaymentStatusRefunding)
	})
}

// ResolveUnmatched closes an unmatched payment with a note. One that is being refunded qualifies only if that is
// held up.
func ResolveUnmatched(ctx context.Context, env *shop.Env, by shop.Actor, id uuid.UUID, note string) error {
	var c shop.Check
	if !c.Text(note, shop.MaxNote, "note") {
		return c.Err()
	}
	entry := audit.Entry{Action: "unmatchedPaymentResolve", Reason: note}
	_, err := changeUnmatched(ctx, env, by, id, entry, func(tx *shop.Tx, unmatched *db.UnmatchedPayment) error {
		if unmatched.Status == db.UnmatchedPaymentStatusRefunding && unmatched.LastError == nil {
			return UnmatchedStateMachine.Refusal
		}
		if err := UnmatchedStateMachine.Move(&unmatched.Status, db.UnmatchedPaymentStatusResolved); err != nil {
			return err
		}
		unmatched.Note = &note
		setFailure(unmatched, nil)
		return resolveDifferenceOf(ctx, tx, *unmatched, note)
	})
	return err
}

// changeUnmatched runs work on a locked unmatched payment, then saves and audits it.
func changeUnmatched(
	ctx context.Context, env *shop.Env, by shop.Actor, id uuid.UUID, entry audit.Entry,
	work func(*shop.Tx, *db.UnmatchedPayment) error,
) (db.UnmatchedPayment, error) {
	return shop.Transact(ctx, env, by, func(tx *shop.Tx) (db.UnmatchedPayment, error) {
		unmatched, err := tx.UnmatchedPaymentGet(ctx, id)
		if err != nil {
			return unmatched, shop.IfMissing(err, errNoUnmatched)
		}
		unmatched, err = tx.UnmatchedPaymentLock(ctx, unmatched.PaymentNo)
		if err != nil {
			return unmatched, err
		}
		entry.Target = audit.Target("unmatchedPayment", unmatched.PaymentNo)
		entry.Before = unmatched
		if err := work(tx, &unmatched); err != nil {
			return unmatched, err
		}
		if err := saveUnmatched(ctx, tx, unmatched); err != nil {
			return unmatched, err
		}
		entry.After = unmatched
		return unmatched, audit.Record(ctx, tx, entry)
	})
}

// resolveDifferenceOf closes the bill's difference that an unmatched payment has caused, if it has.
func resolveDifferenceOf(ctx context.Context, tx *shop.Tx, unmatched db.UnmatchedPayment, note string) error {
	return tx.BillDifferencesResolvePayment(ctx, db.BillDifferencesResolvePaymentParams{
		PaymentNo: unmatched.PaymentNo, Note: note, ResolvedBy: tx.By.Operator(), Now: tx.Now,
	})
}

func saveUnmatched(ctx context.Context, tx *shop.Tx, unmatched db.UnmatchedPayment) error {
	return tx.UnmatchedPaymentSave(ctx, db.UnmatchedPaymentSaveParams{
		ID:          unmatched.ID,
		Status:      unmatched.Status,
		RefundedFen: unmatched.RefundedFen,
		Note:        unmatched.Note,
		LastError:   unmatched.LastError,
		Obstacle:    unmatched.Obstacle,
	})
}
