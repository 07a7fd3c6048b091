package money_test

import (
	"testing"
	"time"

	"larder/internal/dev/shoptest"
)

func TestSalesCountInTheShopsHourOfPayment(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	ribs, buyer := shop.Product(1000, 20), shop.Customer()
	buyer.Order(ribs.Times(1)).Pay()
	buyer.Order(ribs.Times(2)).Pay().Cancel()
	buyer.Order(ribs.Times(5)) // never paid
	shop.Advance(15*time.Hour - time.Second)
	buyer.Order(ribs.Times(4)).Pay()
	shop.Advance(time.Second)
	buyer.Order(ribs.Times(3)).Pay()

	const query = "salesByHour(day: ?) { startsAt orders total }"
	shop.Owner.Query(query, "2026-03-10").Has("#", 24, "8.orders", 0, "10.orders", 0, "23.total", 4000,
		"9", object{"startsAt": "2026-03-10T09:00:00+08:00", "orders": 2, "total": 3000})
	shop.Owner.Query(query, "2026-03-11").Has("0.total", 3000)
}

func TestADayWhoseClocksChangeHasItsOwnHours(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t, shoptest.Settings{"LARDER_TIME_ZONE": "Europe/London"})
	shop.Anyone.Query("timeZone").Has("@this", "Europe/London")
	for day, hours := range map[string]int{"2026-03-29": 23, "2026-10-25": 25} {
		shop.Owner.Query("salesByHour(day: ?) { orders }", day).Has("#", hours)
	}
}

func TestBestSellersCountWhatStayedSold(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	ribs, beef, duck, buyer := shop.Product(1000, 20), shop.Product(5000, 20), shop.Product(9000, 20), shop.Customer()
	partlyRefunded := buyer.Order(ribs.Times(4), beef.Times(1)).Pay()
	shop.ApproveAfterSale(partlyRefunded.OpenAfterSale(partlyRefunded.Units(0, 1))).OK()
	buyer.Order(duck.Times(1)).Pay().Cancel()
	buyer.Order(duck.Times(1)) // never paid
	shop.Advance(15 * time.Hour)
	buyer.Order(ribs.Times(3)).Pay()

	const query = "bestSellers(from: ?, to: ?, first: ?) { product { id } units goods }"
	shop.Owner.Query(query, "2026-03-10", "2026-03-10", 10).
		Has("#.product.id", []string{beef.ID, ribs.ID}, "#.units", []int{1, 3}, "#.goods", []int{5000, 3000})
	shop.Owner.Query(query, "2026-03-10", "2026-03-11", 1).Has("#.product.id", []string{ribs.ID}, "0.goods", 6000)
	shop.Owner.Query(query, "2026-03-11", "2026-03-10", 1).Refused("GRAPHQL_VALIDATION_FAILED")
	shop.Owner.Query(query, "2026-03-10", "2026-03-10", -1).Refused("GRAPHQL_VALIDATION_FAILED")
}
