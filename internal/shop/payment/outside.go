package payment

import (
	"context"
	"fmt"

	"larder/db"
	"larder/internal/shop"
	"larder/internal/shop/outbox"
)

// An outside refund is one that WeChat has made and the shop has no record of:
// from the merchant console, after a complaint to WeChat, or lost in a restore.

const outsideReason = "已通过微信退款"

// IsUnsent reports whether a refund is still owed, and WeChat is not known to have taken it on.
func IsUnsent(r db.Refund) bool { return r.AcceptedAt == nil && !IsFinished(r) }

// AddOutsideRefund adds an outside refund to a locked payment, as pending, for the caller to move on.
//
// Whoever refunds by hand is usually paying what the shop has promised and not
// managed to send. So the money first takes the place of unsent refunds, which
// are returned as overtaken; what they owed beyond it is promised anew. The
// rest of the money is left unassigned, to count towards a later claim.
//
// It returns [ErrMismatch], having changed nothing, if the payment has too little left.
func AddOutsideRefund(
	ctx context.Context, tx *shop.Tx, p *db.Payment, number string, fen int64,
) (added db.Refund, overtaken []db.Refund, err error) {
	refunds, err := Refunds(ctx, tx.Queries, *p)
	if err != nil {
		return added, nil, err
	}
	var overtakenFen int64
	for _, r := range refunds {
		if IsUnsent(r) && overtakenFen < fen {
			overtaken = append(overtaken, r)
			overtakenFen += r.AmountFen
		}
	}
	if left := p.AmountFen - p.OwedFen + overtakenFen; fen > left {
		return added, nil, fmt.Errorf("%w: a refund of %d fen, where %d are left", ErrMismatch, fen, left)
	}

	for _, r := range overtaken {
		if err := RefundStateMachine.Move(&r.Status, db.RefundStatusClosed); err != nil {
			return added, nil, err
		}
		r.DueAt, r.AwaitedBill = nil, nil
		r.LastError = new("overtaken by refund " + number + ", which was made outside Larder")
		r.Obstacle = new(db.ObstacleOvertaken)
		if err := SaveRefund(ctx, tx, r); err != nil {
			return added, nil, err
		}
	}
	p.OwedFen += fen - overtakenFen
	p.UnassignedFen += max(fen-overtakenFen, 0)
	p.UnbookedRefundAt = nil
	if err := save(ctx, tx, *p); err != nil {
		return added, nil, err
	}
	added, err = tx.RefundAdd(ctx, newRefund(ctx, tx, *p, number, outsideDebt(fen)))
	if err != nil || overtakenFen <= fen {
		return added, overtaken, err
	}

	last := overtaken[len(overtaken)-1]
	rest, err := AddRefund(ctx, tx, p, OwedRefund{overtakenFen - fen, last.Cause, last.Reason, last.AfterSaleID})
	if err != nil {
		return added, overtaken, err
	}
	rest.AwaitedBill, rest.DueAt = last.AwaitedBill, &tx.Now // it waits no longer than the refund whose rest it is
	if last.AwaitedBill != nil {
		rest.DueAt = last.DueAt
	}
	return added, overtaken, SaveRefund(ctx, tx, rest)
}

// AddFailedOutsideRefund adds an outside refund that WeChat has already closed.
// No money has moved, but it stands on a bill and explains why WeChat speaks of a refund.
func AddFailedOutsideRefund(ctx context.Context, tx *shop.Tx, p *db.Payment, number string, fen int64) (db.Refund, error) {
	r, err := tx.RefundAdd(ctx, newRefund(ctx, tx, *p, number, outsideDebt(fen)))
	if err != nil {
		return r, err
	}
	r.Status, r.DueAt = db.RefundStatusClosed, nil
	if err := SaveRefund(ctx, tx, r); err != nil {
		return r, err
	}
	p.UnbookedRefundAt = nil
	return r, save(ctx, tx, *p)
}

func outsideDebt(fen int64) OwedRefund {
	return OwedRefund{Fen: fen, Cause: db.RefundCauseOutside, Reason: outsideReason}
}

// RenumberRefund frees the number of a refund that WeChat never took on, because it has another under that number.
func RenumberRefund(ctx context.Context, tx *shop.Tx, p db.Payment, r db.Refund) (err error) {
	if r.RefundNo, err = freeRefundNo(ctx, tx, p); err != nil {
		return err
	}
	if err := SaveRefund(ctx, tx, r); err != nil {
		return err
	}
	return outbox.Wake(ctx, tx, RefundQueue)
}

// LowerUnassigned records that only leftFen of some locked payments' outside refunds is left to count towards
// later claims. The oldest payment's money is used first.
func LowerUnassigned(ctx context.Context, tx *shop.Tx, payments Payments, leftFen int64) error {
	usedFen := payments.UnassignedFen() - leftFen
	for _, p := range payments {
		fen := min(usedFen, p.UnassignedFen)
		if fen <= 0 {
			continue
		}
		usedFen -= fen
		p.UnassignedFen -= fen
		if err := save(ctx, tx, p); err != nil {
			return err
		}
	}
	return nil
}

// MarkVerified records that WeChat has been asked about a locked payment, and whether it has a refund that the shop lacks.
func MarkVerified(ctx context.Context, tx *shop.Tx, p *db.Payment, unbookedRefund bool) error {
	p.Restored = false
	switch {
	case !unbookedRefund:
		p.UnbookedRefundAt = nil
	case p.UnbookedRefundAt == nil:
		p.UnbookedRefundAt = &tx.Now
	}
	return save(ctx, tx, *p)
}
