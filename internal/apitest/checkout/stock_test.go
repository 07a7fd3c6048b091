package checkout_test

import (
	"maps"
	"testing"
	"time"

	"larder/internal/dev/shoptest"
)

// at returns a time of day, some days after the shop opened.
func at(days, hour, minute int) time.Time {
	opening := shoptest.StartTime
	return time.Date(opening.Year(), opening.Month(), opening.Day()+days, hour, minute, 0, 0, opening.Location())
}

func customers(shop *shoptest.Shop, n int) (all []*shoptest.Customer) {
	for range n {
		all = append(all, shop.Customer())
	}
	return all
}

func wantCodes(t *testing.T, got, want map[string]int) {
	t.Helper()
	if !maps.Equal(got, want) {
		t.Errorf("responses = %v, want %v", got, want)
	}
}

func TestTwentyCustomersShareFiveUnits(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, buyers := shop.Product(2580, 5), customers(shop, 20)
	codes := shoptest.Concurrently(20, func(i int) shoptest.Response {
		return buyers[i].TryPlace(buyers[i].Basket(belly.Times(1)))
	})
	wantCodes(t, codes, map[string]int{"": 5, "OUT_OF_STOCK": 15})
	shop.WantStock(belly.BatchNo, 5, 5)
}

func TestAnOrderThatCannotBeFilledReservesNothing(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, ribs, buyer := shop.Product(2580, 5), shop.Product(3980, 5), shop.Customer()
	gone := shop.Product(100, 5, object{"status": enum("OFF_SHELF")})
	shop.Slot(at(0, 16, 0), 1)

	buyer.TryPlace(buyer.Basket(ribs.Times(1), belly.Times(3), belly.Times(3))).
		Refused("OUT_OF_STOCK", "input.checkout.lines.2.quantity")
	buyer.TryPlace(buyer.Basket(ribs.Times(1), gone.Times(1))).Refused("NOT_ON_SALE", "input.checkout.lines.1.productId")
	buyer.TryPlace(buyer.Basket(ribs.Times(1), belly.Times(0))).Refused("INVALID", "input.checkout.lines.1.quantity")
	buyer.TryPlace(buyer.Basket()).Refused("INVALID", "input.checkout.lines")
	shop.WantStock(belly.BatchNo, 5, 0)
	shop.WantStock(ribs.BatchNo, 5, 0)

	buyer.Order(belly.Times(3), belly.Times(2))
	shop.WantStock(belly.BatchNo, 5, 5)
}

func TestTheSoonestExpiryThatOutlastsTheSlotGoesFirst(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, buyer := shop.Product(2580, 0), shop.Customer()
	z, x, y := shop.Batch(belly, 10, at(3, 22, 0)), shop.Batch(belly, 2, at(0, 22, 0)), shop.Batch(belly, 3, at(1, 22, 0))
	tonight, tomorrow := object{"slotId": shop.Slot(at(0, 18, 0), 9)}, object{"slotId": shop.Slot(at(1, 10, 0), 9)}
	const batches, allocated = "lines { batches { batchNo quantity } }", "lines.0.batches.#.[batchNo,quantity]"

	buyer.Place(buyer.Basket(belly.Times(4)).With(tonight)).Cancel().Get(batches).Has(allocated, [][]any{{x, 2}, {y, 2}})
	buyer.TryPlace(buyer.Basket(belly.Times(14)).With(tomorrow)).Refused("OUT_OF_STOCK")
	buyer.Place(buyer.Basket(belly.Times(4)).With(tomorrow)).Get(batches).Has(allocated, [][]any{{y, 3}, {z, 1}})
}

func TestWithoutASlotABatchMustOutlastThePaymentDeadlineByTwoHours(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, buyer := shop.Product(2580, 0), shop.Customer()
	shop.Batch(belly, 5, at(0, 11, 30))
	buyer.Order(belly.Times(1))
	shop.Advance(time.Second)
	buyer.TryPlace(buyer.Basket(belly.Times(1))).Refused("OUT_OF_STOCK")
}

func TestAnUnpaidOrderGivesAllBackAtItsDeadlineThoughNothingRemembersIt(t *testing.T) {
	t.Parallel()
	shop, loseValkey := shoptest.NewWithValkey(t)
	belly, buyer := shop.Product(2580, 5), shop.Customer().On(shop.AddServer()) // not the worker's process
	shop.Slot(at(0, 18, 0), 1)
	shop.Work()
	order := buyer.Place(buyer.Basket(belly.Times(5)).With(object{"couponId": buyer.Coupon(object{"amountOff": 100})}))

	loseValkey()
	shop.RestartWorker()
	shop.AdvanceAndWork(30*time.Minute - time.Second)
	order.WantStatus("CREATED")
	shop.AdvanceAndWork(time.Second)
	order.Get("status coupon { status }").Has("status", "CANCELLED", "coupon.status", "UNUSED")
	shop.WantStock(belly.BatchNo, 5, 0)
	shop.Anyone.Query("deliverySlots { remaining }").Has("#.remaining", []int{1})
}
