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

// UnmatchedStateMachine is the state machine of an unmatched payment. A refund from the merchant console may end it at any time.
var UnmatchedStateMachine = shop.StateMachine[db.UnmatchedPaymentStatus]{
	Name:    "unmatched_payment",
	Refusal: shop.Refuse(shop.WrongState, "该笔收款已处理，或正在退款", "This payment has been dealt with, or its refund is on the way."),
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

// LeftToRefund returns what WeChat still holds of an unmatched payment that has these refunds.
func LeftToRefund(u db.UnmatchedPayment, refunds []db.UnmatchedRefund) int64 {
	left := u.AmountFen
	for _, r := range refunds {
		if r.Status != db.RefundStatusClosed {
			left -= r.AmountFen
		}
	}
	return left
}

// SaveUnmatchedRefund records news of a refund of a locked unmatched payment, and what holds it up, if anything does.
// It returns [ErrMismatch], having changed nothing, if the payment has too little left.
func SaveUnmatchedRefund(ctx context.Context, tx *shop.Tx, u db.UnmatchedPayment, news db.UnmatchedRefund, failure error) error {
	refunds, err := tx.UnmatchedRefundsByPayment(ctx, u.ID)
	if err != nil {
		return err
	}
	isNew := !slices.ContainsFunc(refunds, func(r db.UnmatchedRefund) bool { return r.RefundNo == news.RefundNo })
	if isNew && LeftToRefund(u, append(refunds, news)) < 0 {
		return fmt.Errorf("%w: a refund of %d fen, where %d are left", ErrMismatch, news.AmountFen, LeftToRefund(u, refunds))
	}
	if err := tx.UnmatchedRefundSave(ctx, db.UnmatchedRefundSaveParams(news)); err != nil {
		return err
	}

	if refunds, err = tx.UnmatchedRefundsByPayment(ctx, u.ID); err != nil {
		return err
	}
	u.RefundedFen = 0
	noteFailure(&u, failure)
	for _, r := range refunds {
		if r.Status == db.RefundStatusSucceeded {
			u.RefundedFen += r.AmountFen
		}
	}
	if u.RefundedFen < u.AmountFen {
		return saveUnmatched(ctx, tx, u)
	}
	u.Status = db.UnmatchedPaymentStatusRefunded
	noteFailure(&u, nil)
	if err := saveUnmatched(ctx, tx, u); err != nil {
		return err
	}
	return resolveDifferenceOf(ctx, tx, u, "已全额退款")
}

// NoteUnmatchedFailure records why the refund of an unmatched payment could not be sent.
func NoteUnmatchedFailure(ctx context.Context, tx *shop.Tx, paymentNo string, failure error) error {
	u, err := tx.UnmatchedPaymentLock(ctx, paymentNo)
	if err != nil || u.Status != db.UnmatchedPaymentStatusRefunding {
		return err
	}
	noteFailure(&u, failure)
	return saveUnmatched(ctx, tx, u)
}

func noteFailure(u *db.UnmatchedPayment, failure error) {
	u.LastError, u.Obstacle = errorText(failure), shop.ObstacleOf(failure)
}

// RequestUnmatchedRefund records that staff want an unmatched payment refunded. Safe to repeat.
func RequestUnmatchedRefund(ctx context.Context, env *shop.Env, by shop.Actor, id uuid.UUID) (db.UnmatchedPayment, error) {
	entry := audit.Entry{Action: "unmatchedPaymentRefund"}
	return changeUnmatched(ctx, env, by, id, entry, func(_ *shop.Tx, u *db.UnmatchedPayment) error {
		if u.Status == db.UnmatchedPaymentStatusRefunding || u.Status == db.UnmatchedPaymentStatusRefunded {
			return nil
		}
		return UnmatchedStateMachine.Move(&u.Status, db.UnmatchedPaymentStatusRefunding)
	})
}

// ResolveUnmatched closes an unmatched payment with a note. One that is being refunded qualifies only if that is held up.
func ResolveUnmatched(ctx context.Context, env *shop.Env, by shop.Actor, id uuid.UUID, note string) error {
	var c shop.Check
	if !c.Text(note, shop.MaxNote, "note") {
		return c.Err()
	}
	entry := audit.Entry{Action: "unmatchedPaymentResolve", Reason: note}
	_, err := changeUnmatched(ctx, env, by, id, entry, func(tx *shop.Tx, u *db.UnmatchedPayment) error {
		if u.Status == db.UnmatchedPaymentStatusRefunding && u.LastError == nil {
			return UnmatchedStateMachine.Refusal
		}
		if err := UnmatchedStateMachine.Move(&u.Status, db.UnmatchedPaymentStatusResolved); err != nil {
			return err
		}
		u.Note = &note
		noteFailure(u, nil)
		return resolveDifferenceOf(ctx, tx, *u, note)
	})
	return err
}

// changeUnmatched runs work on a locked unmatched payment, then saves and audits it.
func changeUnmatched(
	ctx context.Context, env *shop.Env, by shop.Actor, id uuid.UUID, entry audit.Entry,
	work func(*shop.Tx, *db.UnmatchedPayment) error,
) (db.UnmatchedPayment, error) {
	return shop.Transact(ctx, env, by, func(tx *shop.Tx) (db.UnmatchedPayment, error) {
		u, err := tx.UnmatchedPaymentGet(ctx, id)
		if err != nil {
			return u, shop.IfMissing(err, errNoUnmatched)
		}
		if u, err = tx.UnmatchedPaymentLock(ctx, u.PaymentNo); err != nil {
			return u, err
		}
		entry.Target, entry.Before = audit.Target("unmatchedPayment", u.PaymentNo), u
		if err := work(tx, &u); err != nil {
			return u, err
		}
		if err := saveUnmatched(ctx, tx, u); err != nil {
			return u, err
		}
		entry.After = u
		return u, audit.Record(ctx, tx, entry)
	})
}

// resolveDifferenceOf closes the bill's difference that an unmatched payment has caused, if it has.
func resolveDifferenceOf(ctx context.Context, tx *shop.Tx, u db.UnmatchedPayment, note string) error {
	return tx.BillDifferencesResolvePayment(ctx, db.BillDifferencesResolvePaymentParams{
		PaymentNo: u.PaymentNo, Note: note, ResolvedBy: tx.By.Operator(), Now: tx.Now,
	})
}

func saveUnmatched(ctx context.Context, tx *shop.Tx, u db.UnmatchedPayment) error {
	return tx.UnmatchedPaymentSave(ctx, db.UnmatchedPaymentSaveParams{
		ID: u.ID, Status: u.Status, RefundedFen: u.RefundedFen, Note: u.Note, LastError: u.LastError, Obstacle: u.Obstacle,
	})
}
