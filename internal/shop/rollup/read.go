package rollup

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/rows"
	"larder/internal/shop"
)

// Days returns each of the shop's days from first to last.
func Days(ctx context.Context, env *shop.Env, first, last time.Time) ([]db.DailySale, error) {
	kept, others, err := split(ctx, env.DB, env.Zone, first, last)
	if err != nil {
		return nil, err
	}
	others, err = sum(ctx, env.DB, others)
	days := slices.Concat(kept, others)
	slices.SortFunc(days, func(a, b db.DailySale) int { return a.Day.Compare(b.Day) })
	return days, err
}

// ProductSales is what stayed sold of one product: cancelled orders and refunded units do not count.
type ProductSales = db.DailyProductSalesTotalsRow

// Products returns the sales in the orders that were paid from the first day to the last, in no order.
func Products(ctx context.Context, env *shop.Env, first, last time.Time) ([]ProductSales, error) {
	var totals map[uuid.UUID]ProductSales
	err := env.Snapshot(ctx, func(tx *shop.Tx) error {
		kept, others, err := split(ctx, tx.Queries, env.Zone, first, last)
		if err != nil {
			return err
		}
		rolledUp, err := tx.DailyProductSalesTotals(ctx, rows.Map(kept, dateOf))
		if err != nil {
			return err
		}
		totals = rows.Index(rolledUp, func(s ProductSales) uuid.UUID { return s.ProductID })
		sold, err := sumByProduct(ctx, tx.Queries, others)
		for _, s := range sold {
			so := totals[s.ProductID]
			totals[s.ProductID] = ProductSales{ProductID: s.ProductID, Units: so.Units + s.Units, Goods: so.Goods + s.Goods}
		}
		return err
	})
	return slices.Collect(maps.Values(totals)), err
}

// split parts the days from first to last into those whose roll-ups hold, and the others.
func split(ctx context.Context, q *db.Queries, zone *time.Location, first, last time.Time) (kept, others []db.DailySale, err error) {
	found, err := q.DailySalesBetween(ctx, db.DailySalesBetweenParams{ZoneName: zone.String(), FirstDay: first, LastDay: last})
	kept = rows.Map(found, func(d db.DailySalesCurrent) db.DailySale { return db.DailySale(d) })
	return kept, missing(zone, first, last, rows.Map(kept, dateOf)), err
}
