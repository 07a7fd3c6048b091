package reconcile

import (
	"context"
	"fmt"
	"slices"
	"time"

	"larder/db"
	"larder/internal/platform/rows"
	"larder/internal/shop"
	"larder/internal/shop/rollup"
)

// A DayTotals is one of the shop's days in figures.
type DayTotals struct {
	db.DailySale
	// UnmatchedPayments is the money that came in with no order, and UnmatchedRefunds what WeChat agreed to give
	// back of such money.
	UnmatchedPayments, UnmatchedRefunds int64
	// Bill is nil until WeChat's bill of that date has been matched.
	Bill *db.Bill
}

// LatePayments returns the receipts that bought nothing: their orders had been cancelled, or paid already.
func (c DayTotals) LatePayments() int64 { return c.Receipts - (c.Goods - c.Discounts + c.DeliveryFees) }

// Net returns the money that came in, less the money that went back.
func (c DayTotals) Net() int64 { return c.Receipts - c.Refunds }

// DailyClose returns each day from first to last. Money counts on the day on which it moved.
func DailyClose(ctx context.Context, env *shop.Env, first, last time.Time) ([]DayTotals, error) {
	if err := shop.CheckSpan(first, last); err != nil {
		return nil, err
	}
	days, err := rollup.Days(ctx, env, first, last)
	if err != nil {
		return nil, fmt.Errorf("read the days' totals: %w", err)
	}
	unmatched, err := env.DB.UnmatchedMoneyBetween(ctx, db.UnmatchedMoneyBetweenParams{
		StartsAt: shop.DayStart(first, env.Zone), EndsAt: shop.DayStart(last.AddDate(0, 0, 1), env.Zone),
	})
	if err != nil {
		return nil, err
	}
	unmatchedOn := rows.Group(unmatched, func(m db.UnmatchedMoneyBetweenRow) string {
		return m.At.In(env.Zone).Format(time.DateOnly)
	})
	bills, err := env.DB.BillsBetween(ctx, db.BillsBetweenParams{FirstDay: first, LastDay: last})
	if err != nil {
		return nil, err
	}
	return rows.Map(days, func(d db.DailySale) DayTotals {
		totals := DayTotals{DailySale: d}
		for _, m := range unmatchedOn[d.Day.Format(time.DateOnly)] {
			if m.Refund {
				totals.UnmatchedRefunds += m.AmountFen
			} else {
				totals.UnmatchedPayments += m.AmountFen
			}
		}
		if at := slices.IndexFunc(bills, func(b db.Bill) bool { return b.Day.Equal(d.Day) }); at >= 0 {
			totals.Bill = &bills[at]
		}
		return totals
	}), nil
}
