package payment

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/rows"
	"larder/internal/shop"
)

// Payments are all the payments of one order, oldest first.
type Payments []db.Payment

// OfOrder reads an order's payments.
func OfOrder(ctx context.Context, q *db.Queries, orderID uuid.UUID) (Payments, error) {
	return q.PaymentsOfOrder(ctx, orderID)
}

// LockOfOrder locks the payments of a locked order.
func LockOfOrder(ctx context.Context, tx *shop.Tx, orderID uuid.UUID) (Payments, error) {
	return tx.PaymentsLockOfOrder(ctx, orderID)
}

// QueueLockOfOrder is [LockOfOrder] as part of a batch.
func QueueLockOfOrder(batch *shop.Batch, orderID uuid.UUID, into *Payments) {
	shop.Queue(batch, (*db.Queries).PaymentsLockOfOrder, orderID, func(found []db.Payment) { *into = found })
}

// IsPaidByWeChat reports whether WeChat has taken money for a payment.
func IsPaidByWeChat(p db.Payment) bool {
	return p.Method == db.PaymentMethodWechat && p.Status == db.PaymentStatusPaid
}

// appliedFen returns how much of its order's total a payment has covered.
func appliedFen(p db.Payment) int64 {
	if p.Status != db.PaymentStatusPaid {
		return 0
	}
	return p.AmountFen - p.SurplusFen
}

// retainedFen returns what the shop has received on a payment and not promised back.
func retainedFen(p db.Payment) int64 {
	if p.Status != db.PaymentStatusPaid {
		return 0
	}
	return p.AmountFen - p.OwedFen
}

// DueFen returns the part of the order's total that is neither paid nor frozen. Refunds do not raise it.
func (ps Payments) DueFen(o db.Order) int64 {
	dueFen := o.TotalFen - rows.Sum(ps, appliedFen)
	if frozen := ps.Frozen(); frozen != nil {
		return dueFen - frozen.AmountFen
	}
	return dueFen
}

// Frozen points to the payment from a balance that waits for the rest of the total. It is nil if there is none.
func (ps Payments) Frozen() *db.Payment {
	for i, p := range ps {
		if p.Method == db.PaymentMethodBalance && p.Status == db.PaymentStatusPending {
			return &ps[i]
		}
	}
	return nil
}

// RetainedFen returns what the shop has received and not promised back.
func (ps Payments) RetainedFen() int64 { return rows.Sum(ps, retainedFen) }

// RefundedFen returns what has reached the customer again.
func (ps Payments) RefundedFen() int64 {
	return rows.Sum(ps, func(p db.Payment) int64 { return p.RefundedFen })
}

// UnassignedFen returns what has been refunded outside Larder and has not yet counted towards anything.
func (ps Payments) UnassignedFen() int64 {
	return rows.Sum(ps, func(p db.Payment) int64 { return p.UnassignedFen })
}

// ByNo returns the payment that has a number.
func (ps Payments) ByNo(paymentNo string) (p db.Payment, found bool) {
	return ps.first(func(p db.Payment) bool { return p.PaymentNo == paymentNo })
}

// HasWeChat reports whether a payment has ever been opened at WeChat.
func (ps Payments) HasWeChat() bool {
	return slices.ContainsFunc(ps, func(p db.Payment) bool { return p.Method == db.PaymentMethodWechat })
}

// HasInShop reports whether staff took any of the money by hand.
func (ps Payments) HasInShop() bool {
	return slices.ContainsFunc(ps, func(p db.Payment) bool { return IsInShop(p.Method) })
}

// OpenAtWeChat returns the payment for which WeChat may still take money. There is at most one.
func (ps Payments) OpenAtWeChat() (p db.Payment, found bool) {
	return ps.first(func(p db.Payment) bool {
		return p.Method == db.PaymentMethodWechat && p.Status == db.PaymentStatusPending
	})
}

// PaidByWeChat returns the first payment by which WeChat has paid some of the order's total.
func (ps Payments) PaidByWeChat() (p db.Payment, found bool) {
	return ps.first(func(p db.Payment) bool { return IsPaidByWeChat(p) && appliedFen(p) > 0 })
}

// Primary returns the payment that stands for the order where only one is shown:
// the one that WeChat was paid, or else the first that paid, or else the one that WeChat awaits, or else the first.
func (ps Payments) Primary() (p db.Payment, found bool) {
	if paid, ok := ps.PaidByWeChat(); ok {
		return paid, true
	}
	if paid, ok := ps.first(func(p db.Payment) bool { return appliedFen(p) > 0 }); ok {
		return paid, true
	}
	if open, ok := ps.OpenAtWeChat(); ok {
		return open, true
	}
	if len(ps) == 0 {
		return db.Payment{}, false
	}
	return ps[0], true
}

func (ps Payments) first(matches func(db.Payment) bool) (p db.Payment, found bool) {
	i := slices.IndexFunc(ps, matches)
	if i < 0 {
		return db.Payment{}, false
	}
	return ps[i], true
}
