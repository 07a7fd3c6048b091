// Package payment records the money that came in and went back out.
//
// It owns payments, payment_notifications, payment_notifications_archive,
// refunds, bills, bill_differences, unmatched_payments, unmatched_refunds and restore_days.
// An order has any number of payments, each with a method, of which at most one
// is open at WeChat and at most one takes from a balance. A top-up is a payment
// without an order. A payment's owed amount is the sum of its refunds that
// WeChat has not closed, and never passes what was paid. A payment or refund
// that WeChat has not finished always has a time at which the worker next looks at it,
// so none is ever forgotten.
package payment

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
	"larder/internal/shop/outbox"
)

// The names of this package's queues on [outbox.Channel].
const (
	PaymentQueue = "payments"
	RefundQueue  = "refunds"
)

// ErrMismatch says that a notification or status from WeChat does not fit the shop's own record.
var ErrMismatch = errors.New("does not match the shop's record")

// leaseDuration keeps other workers off a payment or refund while one talks to WeChat about it.
const leaseDuration = 30 * time.Second

// StateMachine is the state machine of a payment. Money can still land on one that was closed.
var StateMachine = shop.StateMachine[db.PaymentStatus]{
	Name:    "payment",
	Refusal: shop.Refuse(shop.WrongState, "支付单当前不能这样操作", "This cannot be done to the payment in its present state."),
	Moves: map[db.PaymentStatus][]db.PaymentStatus{
		db.PaymentStatusPending: {db.PaymentStatusPaid, db.PaymentStatusClosed},
		db.PaymentStatusClosed:  {db.PaymentStatusPaid},
	},
}

// Open returns the open WeChat payment of a locked order, given all its payments.
// If there is none, it makes one for what is still due.
func Open(ctx context.Context, tx *shop.Tx, o db.Order, payments Payments) (db.Payment, error) {
	if p, found := payments.OpenAtWeChat(); found {
		return p, nil
	}
	dueFen := payments.DueFen(o)
	if dueFen == 0 {
		return Add(ctx, tx, o, payments, Tender{Method: db.PaymentMethodNone})
	}
	return tx.PaymentAdd(ctx, db.PaymentAddParams{
		ID:        shop.NewID(),
		PaymentNo: payments.nextNo(o.OrderNo, db.PaymentMethodWechat),
		OrderID:   o.ID,
		StoreID:   o.StoreID,
		UserID:    o.UserID,
		Method:    db.PaymentMethodWechat,
		AmountFen: dueFen,
		CheckAt:   new(nextCheck(tx.Now, tx.Now, PayableUntil(o))),
		CreatedAt: tx.Now,
		RequestID: tx.RequestIDFor(ctx, o.ID.String()),
	})
}

// PayableUntil returns when an order stops taking money: at its deadline, or once it has been paid or cancelled.
func PayableUntil(o db.Order) time.Time {
	ended := cmp.Or(o.PaidAt, o.CancelledAt)
	if ended != nil && ended.Before(o.PayBy) {
		return *ended
	}
	return o.PayBy
}

// nextCheck returns when to ask WeChat again about a payment that was opened at openedAt, to be paid by payBy.
func nextCheck(now, openedAt, payBy time.Time) time.Time {
	if !now.Before(payBy) {
		// It should be closed by now: keep trying, less often the longer that fails.
		return now.Add(min(max(now.Sub(payBy)/4, 2*time.Second), 10*time.Minute))
	}
	wait := time.Minute
	if now.Sub(openedAt) > 10*time.Minute {
		wait = 5 * time.Minute
	}
	return now.Add(min(wait, payBy.Sub(now)))
}

// SetPrepay stores the id under which WeChat awaits the money.
func SetPrepay(ctx context.Context, tx *shop.Tx, p *db.Payment, prepayID string) error {
	p.PrepayID = &prepayID
	p.PrepaidAt = &tx.Now
	return save(ctx, tx, *p)
}

// SetPrepayIfPayable is [SetPrepay] for an order's payment that is not locked.
// It reports false, having changed nothing, unless the payment is open and the order can still be paid.
func SetPrepayIfPayable(ctx context.Context, tx *shop.Tx, id uuid.UUID, prepayID string) (bool, error) {
	changed, err := tx.PaymentSetPrepay(ctx, db.PaymentSetPrepayParams{ID: id, PrepayID: prepayID, Now: tx.Now})
	return changed == 1, err
}

// Postpone sets the next check of a pending payment, and records why the last one failed, if it did.
func Postpone(ctx context.Context, tx *shop.Tx, p *db.Payment, payBy time.Time, failure error) error {
	p.CheckAt = new(nextCheck(tx.Now, p.CreatedAt, payBy))
	p.LastError = errorText(failure)
	if failure == nil {
		p.Restored = false
	}
	return save(ctx, tx, *p)
}

// CheckNow has the worker look at a pending payment as soon as the transaction commits.
func CheckNow(ctx context.Context, tx *shop.Tx, p *db.Payment) error {
	p.CheckAt = &tx.Now
	if err := save(ctx, tx, *p); err != nil {
		return err
	}
	return outbox.Wake(ctx, tx, PaymentQueue)
}

// A Receipt says that money has arrived. Only WeChat's has a TransactionID.
type Receipt struct {
	TransactionID *string
	PayerFen      int64
	At            time.Time
}

// MarkPaid records the money. Whatever exceeds dueFen, which is what its order lacked, is the payment's surplus.
func MarkPaid(ctx context.Context, tx *shop.Tx, p *db.Payment, receipt Receipt, dueFen int64) error {
	if err := StateMachine.Move(&p.Status, db.PaymentStatusPaid); err != nil {
		return err
	}
	p.TransactionID = receipt.TransactionID
	p.PayerFen = &receipt.PayerFen
	p.PaidAt = &receipt.At
	p.CheckAt = nil
	p.LastError = nil
	p.SurplusFen = max(p.AmountFen-dueFen, 0)
	return save(ctx, tx, *p)
}

// MarkClosed records that the payment will bring no money.
func MarkClosed(ctx context.Context, tx *shop.Tx, p *db.Payment) error {
	if err := StateMachine.Move(&p.Status, db.PaymentStatusClosed); err != nil {
		return err
	}
	p.CheckAt = nil
	p.LastError = nil
	p.Restored = false
	return save(ctx, tx, *p)
}

// LeasePayments leases up to limit payments whose check is due.
func LeasePayments(ctx context.Context, env *shop.Env, limit int) ([]db.Payment, error) {
	now := env.Now()
	return env.DB.PaymentsLease(ctx, db.PaymentsLeaseParams{Now: now, LeaseEnd: now.Add(leaseDuration), MaxRows: limit})
}

func save(ctx context.Context, tx *shop.Tx, p db.Payment) error {
	return tx.Later.PaymentSave(ctx, db.PaymentSaveParams{
		ID: p.ID, Status: p.Status, PayerFen: p.PayerFen, OwedFen: p.OwedFen, RefundedFen: p.RefundedFen,
		PrepayID: p.PrepayID, PrepaidAt: p.PrepaidAt, TransactionID: p.TransactionID,
		CheckAt: p.CheckAt, LastError: p.LastError, PaidAt: p.PaidAt,
		Restored: p.Restored, UnbookedRefundAt: p.UnbookedRefundAt, UnassignedFen: p.UnassignedFen,
		SurplusFen: p.SurplusFen,
	})
}

func errorText(err error) *string {
	if err == nil {
		return nil
	}
	return new(err.Error())
}
