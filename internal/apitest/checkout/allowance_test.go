package checkout_test

import (
	"testing"
	"time"

	"larder/internal/dev/shoptest"
)

const firstQuantity = "input.checkout.lines.0.quantity"

func TestACustomerHasAtMostFiveUnpaidOrdersEvenInABurst(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, buyer := shop.Product(2580, 100), shop.Customer()
	first, both := buyer.Order(belly.Times(1)), []*shoptest.Customer{buyer, buyer.On(shop.AddServer())}

	codes := shoptest.Concurrently(20, func(i int) shoptest.Response {
		return both[i%2].TryPlace(buyer.Basket(belly.Times(1)))
	})
	wantCodes(t, codes, map[string]int{"": 4, "LIMIT_REACHED": 16})
	first.Pay()
	buyer.Order(belly.Times(1))
	buyer.TryPlace(buyer.Basket(belly.Times(1))).Refused("LIMIT_REACHED")
}

func TestOneCustomerCannotReserveAllOfAProductUnpaid(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	scarce, plenty, buyer := shop.Product(2580, 40), shop.Product(2580, 400), shop.Customer()

	buyer.TryPlace(buyer.Basket(scarce.Times(40))).Refused("LIMIT_REACHED", firstQuantity)
	buyer.TryPlace(buyer.Basket(scarce.Times(11), scarce.Times(10))).
		Refused("LIMIT_REACHED", "input.checkout.lines.1.quantity")
	buyer.Query("checkout(input: ?) { problems { code } }", buyer.Basket(scarce.Times(21))).
		Has("problems.#.code", []string{"LIMIT_REACHED"})
	first := buyer.Order(scarce.Times(15))
	buyer.TryPlace(buyer.Basket(scarce.Times(6))).Refused("LIMIT_REACHED", firstQuantity)
	first.Pay()
	buyer.Order(scarce.Times(20)).Pay()

	// Where there is plenty, a quarter of it may be reserved, however it is split.
	buyer.TryPlace(buyer.Basket(plenty.Times(101))).Refused("LIMIT_REACHED", firstQuantity)
	buyer.Order(plenty.Times(60))
	buyer.Order(plenty.Times(40))
	buyer.TryPlace(buyer.Basket(plenty.Times(1))).Refused("LIMIT_REACHED", firstQuantity)
}

func TestTheShopSetsWhatMayBeReservedUnpaid(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, ribs, buyer := shop.Product(2580, 40), shop.Product(3980, 40), shop.Customer()
	update := func(rules object, version int) shoptest.Response {
		const mutation = "orderRulesUpdate(input: ?, version: ?) { rules { unpaidOrders unpaidUnits version } }"
		return shop.Owner.Mutate(mutation, rules, version)
	}

	update(object{"unpaidOrders": 0}, 1).Refused("INVALID", "input.unpaidOrders")
	update(object{"unpaidUnits": 50, "unpaidProductPercent": 100}, 1).
		Has("rules", object{"unpaidOrders": 5, "unpaidUnits": 50, "version": 2})
	update(object{"unpaidUnits": 9}, 1).Refused("STALE_VERSION")

	buyer.Order(belly.Times(40))
	buyer.TryPlace(buyer.Basket(ribs.Times(11))).Refused("LIMIT_REACHED")
	buyer.Order(ribs.Times(10))
}

func TestRepeatedLapsesPauseACustomerForLongerEachTime(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, buyer, other := shop.Product(2580, 6), shop.Customer(), shop.Customer()
	lapse := func() {
		t.Helper()
		unpaid := buyer.Order(belly.Times(3))
		shop.AdvanceAndWork(30 * time.Minute)
		unpaid.WantStatus("CANCELLED")
	}
	wantPause := func(length time.Duration) {
		t.Helper()
		buyer.Query("me { pausedUntil }").Has("pausedUntil", shop.Now().Add(length))
		shop.Advance(length - time.Second)
		buyer.TryPlace(buyer.Basket(belly.Times(1))).Refused("LIMIT_REACHED")
		shop.Advance(time.Second)
		buyer.Query("me { pausedUntil }").Has("pausedUntil", nil)
	}

	lapse()
	lapse()
	lapse()
	other.Order(belly.Times(1)).Cancel()
	wantPause(time.Hour)
	lapse()
	wantPause(2 * time.Hour)

	shop.AdvanceAndWork(24 * time.Hour)
	if kept := shop.Count("SELECT count(*) FROM order_lapses"); kept != 0 {
		t.Errorf("%d counts are kept after their day", kept)
	}
	lapse()
	buyer.Order(belly.Times(1))
}

func TestCancellingCountsForTheTimeThatTheGoodsWereReserved(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, buyer := shop.Product(2580, 6), shop.Customer()
	cancelAfter := func(d time.Duration, times int) {
		t.Helper()
		for range times {
			unpaid := buyer.Order(belly.Times(3))
			shop.Advance(d)
			unpaid.Cancel()
		}
	}

	cancelAfter(time.Minute, 6)
	cancelAfter(29*time.Minute, 3)
	buyer.TryPlace(buyer.Basket(belly.Times(1))).Refused("LIMIT_REACHED")

	buyer.Mutate("accountClose").OK()
	buyer = shop.CustomerWithCode(buyer.Code)
	buyer.TryPlace(buyer.Basket(belly.Times(1))).Refused("LIMIT_REACHED")

	shop.Staff("CUSTOMERS").Mutate("customerPauseLift(id: ?)", buyer.ID).OK()
	buyer.Order(belly.Times(1))
}

func TestWhatStaffCancelIsNoLapse(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, buyer := shop.Product(2580, 3), shop.Customer()
	for range 5 {
		unpaid := buyer.Order(belly.Times(1))
		shop.Advance(29 * time.Minute)
		shop.Owner.Mutate("orderCancel(orderNo: ?)", unpaid.No).OK()
	}
	buyer.Query("me { pausedUntil }").Has("pausedUntil", nil)
}

func TestAPurchaseLimitHoldsForACustomerAndADay(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, buyer := shop.Product(2580, 100, object{"purchaseLimit": 3}), shop.Customer()
	shop.Anyone.Query("product(id: ?) { purchaseLimit }", belly.ID).Has("purchaseLimit", 3)
	first, both := buyer.Order(belly.Times(1)).Pay(), []*shoptest.Customer{buyer, buyer.On(shop.AddServer())}

	buyer.TryPlace(buyer.Basket(belly.Times(3))).Refused("LIMIT_REACHED", firstQuantity)
	codes := shoptest.Concurrently(8, func(i int) shoptest.Response {
		return both[i%2].TryPlace(buyer.Basket(belly.Times(1)))
	})
	wantCodes(t, codes, map[string]int{"": 2, "LIMIT_REACHED": 6})
	buyer.Mutate("cartAdd(productId: ?, quantity: 1) { cart { lines { problem { code } } } }", belly.ID).
		Has("cart.lines.0.problem.code", "LIMIT_REACHED")
	shop.Customer().Order(belly.Times(3))

	first.Cancel()
	buyer.Order(belly.Times(1)).Pay()
	shop.SetTime(at(1, 0, 0))
	buyer.Order(belly.Times(3)).Pay()

	shop.Owner.Mutate("productUpdate(id: ?, input: {purchaseLimit: null})", belly.ID).OK()
	buyer.Order(belly.Times(4))
}

func TestASmallStockIsNotReservedWholeASecondTime(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	scarce, buyer := shop.Product(2580, 7), shop.Customer()
	buyer.Order(scarce.Times(7))
	shop.AdvanceAndWork(31 * time.Minute)

	buyer.TryPlace(buyer.Basket(scarce.Times(5))).Refused("LIMIT_REACHED", firstQuantity)
	unpaid := buyer.Order(scarce.Times(4))
	buyer.TryPlace(buyer.Basket(scarce.Times(1))).Refused("LIMIT_REACHED", firstQuantity)
	unpaid.Cancel()
	shop.AdvanceAndWork(24 * time.Hour)
	buyer.Order(scarce.Times(7))
}
