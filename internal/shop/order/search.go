package order

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/google/uuid"
	"golang.org/x/text/width"

	"larder/db"
	"larder/internal/platform/phone"
	"larder/internal/shop"
)

var errBadPhone = shop.ErrBadPhoneSearch.At("filter", "phone")

// A Filter is what customer service knows of an order. A text that is blank is left out.
type Filter struct {
	CustomerID, ProductID, SlotID *uuid.UUID
	Status                        *db.OrderStatus
	// Number is that of the order, its payment or a refund, or WeChat's for the payment; or the order's last six digits.
	Number string
	// Phone is a whole number or its last four digits: the order's, or the one that its customer has bound.
	// Staff who see only masked numbers search only by the last four digits of the order's.
	Phone   string
	BatchNo string
	// These are the shop's days, both ends included.
	PlacedFrom, PlacedTo, PaidFrom, PaidTo *time.Time
	// Late keeps the orders whose slots have ended, and that the shop has yet to pack or deliver.
	Late bool
	// AwaitingReturn keeps the orders that were cancelled on their way, and whose goods are not back.
	AwaitingReturn bool
	// Unshipped, if not nil, keeps the orders that have waited long to leave the shop.
	Unshipped *Unshipped
}

// Unshipped describes the orders that are still in the shop, and of whose payment the shop keeps something.
type Unshipped struct {
	// PaidBy is the latest time of payment.
	PaidBy time.Time
	// Allowed is the time from payment to the deadline. An order whose slot is still to end within it is left out.
	Allowed time.Duration
}

// FindByNumber is [Find] for the number of an order or of its payment, which is the one that WeChat's pages pass.
func FindByNumber(ctx context.Context, q *db.Queries, by shop.Actor, number string) (db.Order, error) {
	o, err := Find(ctx, q, by, number)
	if !errors.Is(err, ErrNoOrder) {
		return o, err
	}
	o, err = q.OrderByPaymentNo(ctx, db.OrderByPaymentNoParams{PaymentNo: number, UserID: by.Scope()})
	return o, shop.IfMissing(err, ErrNoOrder)
}

// A Page is some of the orders that a filter finds, newest first.
type Page struct {
	Orders []db.Order
	// Count returns how many there are on all pages.
	Count func() (int64, error)
}

// List returns up to limit of the orders that the actor may see and the filter finds, of those whose ids come before one.
func List(ctx context.Context, env *shop.Env, by shop.Actor, f Filter, before uuid.UUID, limit int) (Page, error) {
	var err error
	if f.CustomerID, err = by.CustomerFilter(f.CustomerID); err != nil {
		return Page{}, err
	}
	// The everyday lists each have queries that suit them.
	switch {
	case f == Filter{Status: f.Status}:
		found, err := env.CustomPlanDB().OrderList(ctx, db.OrderListParams{Status: f.Status, Before: before, MaxRows: limit})
		return Page{found, func() (int64, error) { return env.DB.OrderCount(ctx, f.Status) }}, err
	case f == Filter{Status: f.Status, CustomerID: f.CustomerID}:
		found, err := env.DB.OrderListByUser(ctx, db.OrderListByUserParams{UserID: *f.CustomerID, Status: f.Status, Before: before, MaxRows: limit})
		return Page{found, func() (int64, error) {
			return env.DB.OrderCountByUser(ctx, db.OrderCountByUserParams{UserID: *f.CustomerID, Status: f.Status})
		}}, err
	case f == Filter{Status: f.Status, ProductID: f.ProductID} && (f.Status == nil || len(StateMachine.Moves[*f.Status]) == 0):
		return search(ctx, env, func(q *db.Queries) (db.OrderSearchRow, error) {
			found, err := q.OrderSearchByProduct(ctx, db.OrderSearchByProductParams{ProductID: *f.ProductID, Status: f.Status, Before: before, MaxRows: limit})
			return db.OrderSearchRow(found), err
		})
	}
	terms, err := f.terms(env)
	if err != nil {
		return Page{}, err
	}
	// A search must not tell what the mask hides, or trying each number in turn would recover it.
	terms.BoundPhones = by.Role == shop.Customer || by.Can(db.PermissionCustomers)
	if !terms.BoundPhones {
		terms.Phone = nil
	}
	if f == (Filter{Phone: f.Phone}) && terms.PhoneTail != nil {
		return search(ctx, env, func(q *db.Queries) (db.OrderSearchRow, error) {
			found, err := q.OrderSearchByPhone(ctx, db.OrderSearchByPhoneParams{
				Phone: terms.Phone, PhoneTail: terms.PhoneTail, BoundPhones: terms.BoundPhones, Before: before, MaxRows: limit,
			})
			return db.OrderSearchRow(found), err
		})
	}
	terms.Before, terms.MaxRows = before, limit
	return search(ctx, env, func(q *db.Queries) (db.OrderSearchRow, error) { return q.OrderSearch(ctx, terms) })
}

func search(ctx context.Context, env *shop.Env, find func(*db.Queries) (db.OrderSearchRow, error)) (page Page, err error) {
	err = env.Snapshot(ctx, func(tx *shop.Tx) error {
		if err := tx.PlanEachTime(ctx); err != nil {
			return err
		}
		found, err := find(tx.Queries)
		page.Count = func() (int64, error) { return found.Total, nil }
		if err == nil {
			page.Orders, err = tx.OrdersByID(ctx, found.IDs)
		}
		return err
	})
	return page, err
}

func (f Filter) terms(env *shop.Env) (db.OrderSearchParams, error) {
	start := func(day *time.Time, later int) *time.Time {
		if day == nil {
			return nil
		}
		return new(shop.DayStart(day.AddDate(0, 0, later), env.Zone))
	}
	t := db.OrderSearchParams{
		UserID: f.CustomerID, ProductID: f.ProductID, SlotID: f.SlotID, Status: f.Status, AwaitingReturn: f.AwaitingReturn,
		PlacedFrom: start(f.PlacedFrom, 0), PlacedBefore: start(f.PlacedTo, 1), PaidFrom: start(f.PaidFrom, 0), PaidBefore: start(f.PaidTo, 1),
	}
	if t.PlacedFrom != nil {
		t.LeastNo, _ = shop.NumbersAround(*t.PlacedFrom)
	}
	if t.PlacedBefore != nil {
		_, t.GreatestNo = shop.NumbersAround(*t.PlacedBefore)
	}
	if f.Late {
		t.LateAt = new(env.Now())
	}
	if u := f.Unshipped; u != nil {
		t.UnshippedSince, t.HoursToShip, t.Now = &u.PaidBy, int(u.Allowed.Hours()), env.Now()
	}
	if number := digits(f.Number); number != "" {
		t.Number = &number
	}
	if batchNo := strings.TrimSpace(f.BatchNo); batchNo != "" {
		t.BatchNo = &batchNo
	}
	if number, whole := phone.Parse(f.Phone); whole {
		t.Phone, t.PhoneTail = env.Keys.Hashes(phone.WithoutExtension(number)), env.Keys.Hashes(phone.Tail(number))
	} else if tail, isTail := phone.ParseTail(f.Phone); isTail {
		t.PhoneTail = env.Keys.Hashes(tail)
	} else if digits(f.Phone) != "" {
		return t, errBadPhone
	}
	return t, nil
}

// digits undoes what reading a number out, or an input method, does to it.
func digits(typed string) string { return strings.Join(strings.Fields(width.Fold.String(typed)), "") }
