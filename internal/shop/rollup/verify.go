package rollup

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"larder/db"
	"larder/internal/platform/rows"
	"larder/internal/shop"
)

// A Difference is a figure that has been kept, and is not what the ledgers give.
type Difference = db.BooksRowCountsRow

// Verify sets every tally, and every roll-up that would be read, against the ledgers. Its transaction must be a snapshot.
func Verify(ctx context.Context, tx *shop.Tx) ([]Difference, error) {
	differences, err := tx.BooksRowCounts(ctx)
	if err != nil {
		return nil, err
	}
	current, err := tx.DailySalesAll(ctx)
	if err != nil {
		return nil, err
	}
	for days := range slices.Chunk(rows.Map(current, func(d db.DailySalesCurrent) db.DailySale { return db.DailySale(d) }), daysAtOnce) {
		found, err := verifyDays(ctx, tx.Queries, days)
		if err != nil {
			return nil, err
		}
		differences = append(differences, found...)
	}
	return differences, nil
}

func verifyDays(ctx context.Context, q *db.Queries, kept []db.DailySale) (differences []Difference, err error) {
	keptProducts, err := q.DailyProductSalesByDay(ctx, rows.Map(kept, dateOf))
	if err != nil {
		return nil, err
	}
	summed, err := sum(ctx, q, kept)
	if err != nil {
		return nil, err
	}
	summedProducts, err := sumByProduct(ctx, q, kept)
	if err != nil {
		return nil, err
	}

	found, expected := figures(kept, keptProducts), figures(summed, summedProducts)
	for f := range found {
		expected[f] += 0
	}
	for f, n := range expected {
		if found[f] != n {
			differences = append(differences, Difference{Subject: "roll-up of " + f.day, What: f.what + " against the ledgers", Found: found[f], Expected: n})
		}
	}
	slices.SortFunc(differences, func(a, b Difference) int {
		return cmp.Or(cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.What, b.What))
	})
	return differences, nil
}

type figure struct{ day, what string }

func figures(days []db.DailySale, products []db.DailyProductSale) map[figure]int64 {
	all := map[figure]int64{}
	for _, d := range days {
		for what, n := range map[string]int64{
			"orders": d.Orders, "goods": d.Goods, "discounts": d.Discounts, "delivery fees": d.DeliveryFees, "receipts": d.Receipts,
			"refunds": d.Refunds, "refunds settled offline": d.RefundsOffline, "refunds accepted": d.RefundsAccepted,
		} {
			all[figure{d.Day.Format(time.DateOnly), what}] = n
		}
	}
	for _, p := range products {
		day := p.Day.Format(time.DateOnly)
		all[figure{day, fmt.Sprint("units of product ", p.ProductID)}] = p.Units
		all[figure{day, fmt.Sprint("goods of product ", p.ProductID)}] = p.Goods
	}
	return all
}
