package order

import (
	"context"
	"regexp"
	"strings"
	"time"

	"github.com/google/uuid"
	"golang.org/x/text/width"

	"larder/db"
	"larder/internal/platform/phone"
	"larder/internal/shop"
)

var (
	fourDigits = regexp.MustCompile(`^\d{4}$`)

	errBadPhone = shop.Refuse(shop.Invalid, "请输入完整的电话号码或其后四位", "Expected a whole phone number, or its last four digits.").At("filter", "phone")
)

// A Filter is what customer service knows of an order. A text that is blank is left out.
type Filter struct {
	CustomerID, ProductID, SlotID *uuid.UUID
	Status                        *db.OrderStatus
	// Number is that of the order, its payment or a refund, or WeChat's for the payment; or the order's last six digits.
	Number string
	// Phone is a whole number or its last four digits: the order's, or the one that its customer has bound.
	Phone   string
	BatchNo string
	// These are the shop's days, both ends included.
	PlacedFrom, PlacedTo, PaidFrom, PaidTo *time.Time
	// Late keeps the orders whose slots have ended, and that the shop has yet to pack or deliver.
	Late bool
}

// A Search is a filter that has been checked, and kept to what its actor may see.
type Search struct {
	env *shop.Env
	db.OrderSearchCountParams
}

// NewSearch returns the actor's search.
func NewSearch(env *shop.Env, by shop.Actor, f Filter) (Search, error) {
	start := func(day *time.Time, later int) *time.Time {
		if day == nil {
			return nil
		}
		return new(shop.DayStart(day.AddDate(0, 0, later), env.Zone))
	}
	s := Search{env, db.OrderSearchCountParams{
		UserID: f.CustomerID, ProductID: f.ProductID, SlotID: f.SlotID, Status: f.Status,
		PlacedFrom: start(f.PlacedFrom, 0), PlacedBefore: start(f.PlacedTo, 1), PaidFrom: start(f.PaidFrom, 0), PaidBefore: start(f.PaidTo, 1),
	}}
	if own := by.Scope(); own != nil {
		s.UserID = own
	}
	if f.Late {
		s.LateAt = new(env.Now())
	}
	if number := digits(f.Number); number != "" {
		s.Number = &number
	}
	if batchNo := strings.TrimSpace(f.BatchNo); batchNo != "" {
		s.BatchNo = &batchNo
	}
	if number, whole := phone.Parse(f.Phone); whole {
		s.Phone = env.Keys.Hashes(number)
	} else if tail := digits(f.Phone); fourDigits.MatchString(tail) {
		s.Phone = env.Keys.Hashes(tail)
	} else if tail != "" {
		return s, errBadPhone
	}
	return s, nil
}

// digits undoes what reading a number out, or an input method, does to it.
func digits(typed string) string { return strings.Join(strings.Fields(width.Fold.String(typed)), "") }

// List returns the newest orders that the search finds, of those whose ids come before one.
func (s Search) List(ctx context.Context, before uuid.UUID, limit int) (found []db.Order, err error) {
	err = s.run(ctx, func(q *db.Queries) (err error) {
		found, err = q.OrderSearch(ctx, db.OrderSearchParams{
			UserID: s.UserID, Status: s.Status, SlotID: s.SlotID, Number: s.Number, Phone: s.Phone, ProductID: s.ProductID, BatchNo: s.BatchNo,
			PlacedFrom: s.PlacedFrom, PlacedBefore: s.PlacedBefore, PaidFrom: s.PaidFrom, PaidBefore: s.PaidBefore, LateAt: s.LateAt,
			Before: before, MaxRows: limit,
		})
		return err
	})
	return found, err
}

// Count returns how many orders the search finds.
func (s Search) Count(ctx context.Context) (n int64, err error) {
	err = s.run(ctx, func(q *db.Queries) (err error) {
		n, err = q.OrderSearchCount(ctx, s.OrderSearchCountParams)
		return err
	})
	return n, err
}

func (s Search) run(ctx context.Context, query func(*db.Queries) error) error {
	return s.env.Snapshot(ctx, func(tx *shop.Tx) error {
		if err := tx.PlanEachTime(ctx); err != nil {
			return err
		}
		return query(tx.Queries)
	})
}
