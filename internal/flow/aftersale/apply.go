// Package aftersale handles after-sales: a customer's request, after paying, for a
// refund, a return, or an answer to a complaint.
package aftersale

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/flow/refund"
	"larder/internal/platform/money"
	"larder/internal/shop"
	"larder/internal/shop/audit"
	"larder/internal/shop/idempotency"
	"larder/internal/shop/inventory"
	"larder/internal/shop/order"
)

const (
	// WeChat makes at most 50 refunds of one payment, and packing or cancelling may need some.
	maxAfterSales = 30
	maxReplies    = 100
)

var (
	errUnpaid       = shop.Refuse(shop.WrongState, "订单未支付，不能申请售后", "An order that was never paid has no after-sales.")
	errNotDelivered = shop.Refuse(shop.WrongState,
		"订单送达后才能申请退货",
		"Goods can be returned once they have been delivered.")
	errTooLate        = shop.Refuse(shop.WrongState, "已超过售后期限", "The time for after-sales has passed.")
	errNothingLeft    = shop.Refuse(shop.RefundTooLarge, "该订单已没有可退的款项", "Nothing is left to refund on this order.")
	errManyAfterSales = shop.Refuse(shop.LimitReached,
		"一个订单最多 %d 个售后单",
		"An order has at most %d after-sales.").With(maxAfterSales)
	errManyReplies = shop.Refuse(shop.LimitReached,
		"一个售后单最多 %d 条留言",
		"An after-sale has at most %d replies.").With(maxReplies)
	errOnlyRefund = shop.Refuse(shop.Invalid,
		"只有不选商品的退款才能填写金额",
		"Only a refund that names no lines can name an amount.")
	errWholeOrder = shop.Refuse(shop.Invalid,
		"投诉针对整个订单，无需选择商品",
		"A complaint is about the whole order, and names no lines.")
)

// A Service opens and decides after-sales.
type Service struct {
	Env     *shop.Env
	Refunds *refund.Service
	// Window is how long after delivery an after-sale may be opened.
	Window time.Duration
}

// A Request asks for some units, for an amount or, with neither, for all that is left.
type Request struct {
	OrderNo string
	Type    db.AfterSaleType
	Units   []order.Units
	Fen     *int64
	Reason  string
	// ImageIDs are its evidence.
	ImageIDs []uuid.UUID `json:",omitempty"`
}

// Deadline returns when an order stops taking after-sales; nil until it is delivered.
func (s *Service) Deadline(o db.Order) *time.Time {
	if o.DeliveredAt == nil {
		return nil
	}
	return new(o.DeliveredAt.Add(s.Window))
}

// Apply opens an after-sale, once for each key. It cannot ask for what other open after-sales already ask for.
func (s *Service) Apply(ctx context.Context, by shop.Actor, key string, in Request) (db.AfterSale, error) {
	var c shop.Check
	c.Text(in.Reason, shop.MaxNote, "reason")
	c.Lines(len(in.Units), "lines")
	c.That(in.Type != db.AfterSaleTypeComplaint || len(in.Units) == 0, errWholeOrder, "lines")
	mayNameAmount := in.Type == db.AfterSaleTypeRefund && len(in.Units) == 0
	amountAllowed := c.That(in.Fen == nil || mayNameAmount, errOnlyRefund, "amount")
	if amountAllowed {
		c.OptionalFen(in.Fen, 1, "amount")
	}
	idempotency.Check(&c, key)
	if err := c.Err(); err != nil {
		return db.AfterSale{}, err
	}
	return shop.Transact(ctx, s.Env, by, func(tx *shop.Tx) (db.AfterSale, error) {
		id, err := idempotency.Once(ctx, tx, "afterSaleApply", key, in, func() (uuid.UUID, error) {
			return s.open(ctx, tx, in)
		})
		if err != nil {
			return db.AfterSale{}, err
		}
		return tx.AfterSaleGet(ctx, db.AfterSaleGetParams{ID: id})
	})
}

func (s *Service) open(ctx context.Context, tx *shop.Tx, in Request) (uuid.UUID, error) {
	o, err := order.Lock(ctx, tx, in.OrderNo)
	if err != nil {
		return uuid.Nil, err
	}
	account, err := order.LoadAccount(ctx, tx, o)
	if err != nil {
		return uuid.Nil, fmt.Errorf("load the order's account: %w", err)
	}
	reservations, err := inventory.Reservations(ctx, tx.Queries, o.ID)
	if err != nil {
		return uuid.Nil, err
	}
	recalled := slices.ContainsFunc(reservations, inventory.IsRecalled)
	if err := s.CheckOpenable(account, in.Type, recalled, tx.Now); err != nil {
		return uuid.Nil, err
	}
	units, fen, err := unitsAndAmount(account.LessOpenAfterSales(), in)
	if err != nil {
		return uuid.Nil, err
	}
	afterSale, err := order.AddAfterSale(ctx, tx, o, in.Type, units, fen, in.Reason)
	if err != nil {
		return uuid.Nil, fmt.Errorf("add the after-sale: %w", err)
	}
	if err := attachEvidence(ctx, tx, afterSale.ID, in.ImageIDs); err != nil {
		return afterSale.ID, fmt.Errorf("attach the evidence: %w", err)
	}
	return afterSale.ID, nil
}

// CheckOpenable refuses an order that takes no after-sale of that type now. Recalled goods have no deadline.
func (s *Service) CheckOpenable(account *order.Account, kind db.AfterSaleType, recalled bool, now time.Time) error {
	o := account.Order
	switch deadline := s.Deadline(o); {
	case o.PaidAt == nil:
		return errUnpaid
	case o.Status == db.OrderStatusCancelled && kind != db.AfterSaleTypeComplaint:
		return order.StateMachine.Refusal
	case deadline == nil && kind == db.AfterSaleTypeReturn:
		return errNotDelivered
	case deadline != nil && !now.Before(*deadline) && !recalled:
		return errTooLate
	case len(account.AfterSales) >= maxAfterSales:
		return errManyAfterSales
	}
	return nil
}

// unitsAndAmount returns the units that a new after-sale is about, and the fen that it asks for.
func unitsAndAmount(left *order.Account, in Request) ([]order.Units, int64, error) {
	units := in.Units
	switch {
	case in.Type == db.AfterSaleTypeComplaint:
		return nil, 0, nil
	case in.Fen != nil && *in.Fen > left.RetainedFen:
		return nil, 0, order.ErrTooMuch.With(money.Yuan(left.RetainedFen)).At("amount")
	case in.Fen != nil && !asksForTheRest(left, *in.Fen):
		return nil, *in.Fen, nil
	case len(units) == 0:
		units = left.Remaining()
		if len(units) == 0 {
			return nil, 0, errNothingLeft
		}
	}
	fen, refused := left.Refund(units)
	return units, fen, refused.At("lines").Err()
}

// asksForTheRest reports whether an amount is all that an outside refund has left of the order. As a plain
// amount, it would have that refund counted towards it, so it is treated as a request for everything.
func asksForTheRest(left *order.Account, fen int64) bool {
	return left.UnassignedFen > 0 && fen == left.RetainedFen && fen != left.UnassignedFen && len(left.Remaining()) > 0
}

// Withdraw takes back an after-sale that is still open. Safe to repeat.
func (s *Service) Withdraw(ctx context.Context, by shop.Actor, id uuid.UUID) (db.AfterSale, error) {
	entry := audit.Entry{Action: "afterSaleWithdraw"}
	return s.change(ctx, by, id, entry, func(tx *shop.Tx, o db.Order, afterSale *db.AfterSale) error {
		if afterSale.Status == db.AfterSaleStatusWithdrawn {
			return nil
		}
		return order.MoveAfterSale(ctx, tx, o, afterSale, db.AfterSaleStatusWithdrawn)
	})
}

// Reply adds a message from the customer or from staff.
func (s *Service) Reply(ctx context.Context, by shop.Actor, id uuid.UUID, text string) (db.AfterSale, error) {
	var c shop.Check
	if !c.Text(text, shop.MaxNote, "text") {
		return db.AfterSale{}, c.Err()
	}
	entry := audit.Entry{Action: "afterSaleReply", Reason: text}
	return s.change(ctx, by, id, entry, func(tx *shop.Tx, o db.Order, afterSale *db.AfterSale) error {
		replies, err := tx.AfterSaleRepliesByAfterSale(ctx, []uuid.UUID{id})
		if err != nil {
			return err
		}
		if len(replies) >= maxReplies {
			return errManyReplies
		}
		return order.AddReply(ctx, tx, o, *afterSale, text)
	})
}

// change runs work on an after-sale under its order's lock, and records it if staff did it.
func (s *Service) change(
	ctx context.Context, by shop.Actor, id uuid.UUID, entry audit.Entry,
	work func(*shop.Tx, db.Order, *db.AfterSale) error,
) (db.AfterSale, error) {
	return shop.Transact(ctx, s.Env, by, func(tx *shop.Tx) (db.AfterSale, error) {
		_, err := idempotency.OnceIfKeyed(ctx, tx, func() (uuid.UUID, error) {
			afterSale, o, err := order.LockAfterSale(ctx, tx, id)
			if err != nil {
				return id, err
			}
			entry.Target = audit.Target("afterSale", id)
			entry.StoreID = o.StoreID
			entry.Before = audited(afterSale)
			if err := work(tx, o, &afterSale); err != nil {
				return id, fmt.Errorf("change the after-sale: %w", err)
			}
			entry.After = audited(afterSale)
			if err := audit.Record(ctx, tx, entry); err != nil {
				return id, fmt.Errorf("audit the change: %w", err)
			}
			return id, nil
		})
		if err != nil {
			return db.AfterSale{}, err
		}
		return tx.AfterSaleGet(ctx, db.AfterSaleGetParams{ID: id})
	})
}

// audited leaves out the customer's words: the audit log outlives an account.
func audited(afterSale db.AfterSale) db.AfterSale {
	afterSale.Reason = ""
	return afterSale
}
