// Package rollup keeps sums of the ledgers, so that no screen has to add up the shop's whole history.
//
// It owns daily_sales, daily_product_sales, daily_changes and list_tallies.
// What it answers is exact at every moment, however far behind the worker is. A
// trigger notes each change to a day's figures in the transaction that makes
// it, and a day with such a note is read from the ledgers until it has been
// summed again. Triggers likewise tally each row that joins or leaves a list.
package rollup

import (
	"context"
	"slices"
	"time"

	"larder/db"
	"larder/internal/platform/rows"
	"larder/internal/shop"
)

// daysAtOnce bounds a transaction of [Refresh], and what [Verify] holds in memory.
const daysAtOnce = 31

// Refresh sums each finished day that has no roll-up, or has changed since it got one.
func Refresh(ctx context.Context, env *shop.Env) error {
	for more := true; more; {
		if err := env.InTx(ctx, shop.System, func(tx *shop.Tx) error {
			due, err := discard(ctx, tx, env.Zone)
			if err != nil {
				return err
			}
			more = len(due) > daysAtOnce
			return add(ctx, tx, due[max(0, len(due)-daysAtOnce):])
		}); err != nil {
			return err
		}
	}
	return nil
}

// discard removes the roll-ups that are out of date, and returns the finished days that have none.
func discard(ctx context.Context, tx *shop.Tx, zone *time.Location) ([]db.DailySale, error) {
	if err := tx.RollupsLock(ctx); err != nil {
		return nil, err
	}
	if err := tx.DailySalesDeleteStale(ctx, zone.String()); err != nil {
		return nil, err
	}
	began, err := tx.DailySalesFirstPaidAt(ctx)
	if err != nil {
		return nil, shop.IfMissing(err, nil)
	}
	first, yesterday := shop.Day(began.In(zone)), shop.Day(tx.Now).AddDate(0, 0, -1)
	kept, err := tx.DailySalesDates(ctx)
	return missing(zone, first, yesterday, kept), err
}

func add(ctx context.Context, tx *shop.Tx, days []db.DailySale) error {
	if len(days) == 0 {
		return nil
	}
	days, err := sum(ctx, tx.Queries, days)
	if err != nil {
		return err
	}
	products, err := sumByProduct(ctx, tx.Queries, days)
	if err != nil {
		return err
	}
	if _, err = tx.DailySalesAdd(ctx, rows.Map(days, func(d db.DailySale) db.DailySalesAddParams { return db.DailySalesAddParams(d) })); err != nil {
		return err
	}
	_, err = tx.DailyProductSalesAdd(ctx, rows.Map(products, func(p db.DailyProductSale) db.DailyProductSalesAddParams { return db.DailyProductSalesAddParams(p) }))
	return err
}

// CompactRowCounts replaces the tallies of each list with their sums.
func CompactRowCounts(ctx context.Context, tx *shop.Tx) error {
	if err := tx.RollupsLock(ctx); err != nil {
		return err
	}
	return tx.RowCountsCompact(ctx)
}

// Reset counts every list afresh, and leaves every day for [Refresh] to sum again.
func Reset(ctx context.Context, tx *shop.Tx) error {
	if err := tx.RollupsLock(ctx); err != nil {
		return err
	}
	return tx.RollupsReset(ctx)
}

// missing returns the days from first to last, with their bounds but no figures. It leaves out those kept, which are in order.
func missing(zone *time.Location, first, last time.Time, kept []time.Time) (days []db.DailySale) {
	for day := first; !day.After(last); day = day.AddDate(0, 0, 1) {
		if _, found := slices.BinarySearchFunc(kept, day, time.Time.Compare); !found {
			days = append(days, db.DailySale{
				Day: day, Zone: zone.String(), StartsAt: shop.DayStart(day, zone), EndsAt: shop.DayStart(day.AddDate(0, 0, 1), zone),
			})
		}
	}
	return days
}

func dateOf(d db.DailySale) time.Time { return d.Day }

func bounds(days []db.DailySale) db.DailyProductSalesComputeParams {
	return db.DailyProductSalesComputeParams{
		Days:   rows.Map(days, dateOf),
		Starts: rows.Map(days, func(d db.DailySale) time.Time { return d.StartsAt }),
		Ends:   rows.Map(days, func(d db.DailySale) time.Time { return d.EndsAt }),
	}
}

// sum returns days of one zone, in order, with the figures that the ledgers give them.
func sum(ctx context.Context, q *db.Queries, days []db.DailySale) ([]db.DailySale, error) {
	if len(days) == 0 {
		return nil, nil
	}
	b := bounds(days)
	found, err := q.DailySalesCompute(ctx, db.DailySalesComputeParams{ZoneName: days[0].Zone, Days: b.Days, Starts: b.Starts, Ends: b.Ends})
	return rows.Map(found, func(row db.DailySalesComputeRow) db.DailySale { return db.DailySale(row) }), err
}

func sumByProduct(ctx context.Context, q *db.Queries, days []db.DailySale) ([]db.DailyProductSale, error) {
	found, err := q.DailyProductSalesCompute(ctx, bounds(days))
	return rows.Map(found, func(row db.DailyProductSalesComputeRow) db.DailyProductSale { return db.DailyProductSale(row) }), err
}
