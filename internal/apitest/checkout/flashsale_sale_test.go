package checkout_test

import (
	"testing"
	"time"

	"larder/internal/dev/shoptest"
)

const atSale = "input.checkout.lines.0.flashSaleId"

// withAndWithoutGate runs a test with the gate, and with the ledger alone: their responses must be the same.
func withAndWithoutGate(t *testing.T, test func(*testing.T, *shoptest.Shop)) {
	t.Helper()
	for name, settings := range map[string]shoptest.Settings{"with Valkey": {}, "without": {"LARDER_VALKEY_URL": ""}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, shoptest.New(t, settings))
		})
	}
}

func try(c *shoptest.Customer, sale shoptest.FlashSale, units int, fields ...object) shoptest.Response {
	return c.TryPlace(c.Basket(sale.Times(units)), fields...)
}

func TestASaleKeepsItsWindowItsLimitAndItsQuantity(t *testing.T) {
	t.Parallel()
	withAndWithoutGate(t, func(t *testing.T, shop *shoptest.Shop) { //nolint:thelper // it is the test itself
		belly, first, second := shop.Product(2580, 50), shop.Customer(), shop.Customer()
		sale := shop.FlashSale(belly, 990, 3, object{"perCustomer": 2, "startsAt": shop.Now().Add(time.Minute)})
		const listed = "flashSales { phase remaining price product { price } }"

		shop.Anyone.Query(listed).
			Has("0", object{"phase": "COMING", "remaining": 3, "price": 990, "product": object{"price": 2580}})
		try(first, sale, 1).Refused("NOT_ON_SALE", atSale)
		shop.Advance(time.Minute)
		try(first, sale, 3).Refused("LIMIT_REACHED", atSale)
		first.TryPlace(first.Basket(sale.Times(1), sale.Times(2))).Refused("LIMIT_REACHED")
		try(first, sale, 2).Has("order.total", 1980)
		try(first, sale, 1).Refused("LIMIT_REACHED", atSale)
		try(second, sale, 2).Refused("OUT_OF_STOCK", atSale)
		second.Order(belly.Times(1)).Get("total").Has("total", 2580)
		shop.WantStock(belly.BatchNo, 50, 3)

		shop.Owner.Mutate("flashSaleUpdate(id: ?, input: { quantity: 1 })", sale.ID).Refused("INVALID", "input.quantity")
		shop.Owner.Mutate("flashSaleUpdate(id: ?, input: { quantity: 9, price: 1290 })", sale.ID).OK()
		try(second, sale, 2, object{"expectedTotal": 1980}).Refused("PRICE_CHANGED")
		try(second, sale, 2).Has("order.total", 2580)

		shop.Owner.Mutate("flashSaleStop(id: ?) { flashSale { phase } }", sale.ID).Has("flashSale.phase", "STOPPED")
		try(shop.Customer(), sale, 1).Refused("NOT_ON_SALE", atSale)
		shop.Anyone.Query(listed).Has("#", 0)
		shop.Owner.Mutate("flashSaleUpdate(id: ?, input: { price: 1 })", sale.ID).Refused("WRONG_STATE")
	})
}

func TestAFlashLineGoesThroughTheOrdinaryCheckoutButTakesNoCoupon(t *testing.T) {
	t.Parallel()
	withAndWithoutGate(t, func(t *testing.T, shop *shoptest.Shop) { //nolint:thelper // it is the test itself
		belly, ribs, buyer := shop.Product(2580, 1), shop.Product(3000, 5), shop.Customer()
		sale := shop.FlashSale(belly, 990, 5, object{"perCustomer": 5})
		half := object{"couponId": buyer.Coupon(object{"type": enum("DISCOUNT"), "percentOff": 50})}

		buyer.TryPlace(buyer.Basket(ribs.Times(1).With(object{"flashSaleId": sale.ID}))).Refused("INVALID", atSale)
		buyer.TryPlace(buyer.Basket(ribs.Times(1).With(object{"flashSaleId": ribs.ID}))).Refused("NOT_FOUND", atSale)
		buyer.TryPlace(buyer.Basket(sale.Times(1)).With(half)).Refused("COUPON_UNUSABLE")
		try(buyer, sale, 2).Refused("OUT_OF_STOCK", "input.checkout.lines.0.quantity")
		sale.WantRemaining(5)

		basket := buyer.Basket(sale.Times(1), ribs.Times(1)).With(half)
		buyer.Query("checkout(input: ?) { total }", basket).Has("total", 2490)
		buyer.Place(basket).Pay().Get("total lines { price discount flashSaleId batches { batchNo } }").Has(
			"total", 2490,
			"lines.#.discount", []int{0, 1500},
			"lines.#.flashSaleId", []any{sale.ID, nil},
			"lines.0.batches.0.batchNo", belly.BatchNo)
	})
}

func TestCancelledAndExpiredOrdersReturnTheirUnitsAndAllowance(t *testing.T) {
	t.Parallel()
	withAndWithoutGate(t, func(t *testing.T, shop *shoptest.Shop) { //nolint:thelper // it is the test itself
		sale, first, second := shop.FlashSale(shop.Product(2580, 9), 990, 1), shop.Customer(), shop.Customer()

		first.Order(sale.Times(1)).Pay().Cancel()
		first.Order(sale.Times(1))
		try(second, sale, 1).Refused("OUT_OF_STOCK")
		shop.RestartWorker()
		shop.AdvanceAndWork(30 * time.Minute)
		try(second, sale, 1).OK()
		sale.WantRemaining(0)
	})
}

func TestARetryGetsItsOrderAfterTheSaleIsSoldOutAndOver(t *testing.T) {
	t.Parallel()
	withAndWithoutGate(t, func(t *testing.T, shop *shoptest.Shop) { //nolint:thelper // it is the test itself
		sale := shop.FlashSale(shop.Product(2580, 9), 990, 1, object{"endsAt": shop.Now().Add(time.Minute)})
		winner := shop.Customer()
		key := object{"idempotencyKey": "tap"}
		orderNo := try(winner, sale, 1, key).OK().Text("order.orderNo")

		try(shop.Customer(), sale, 1, key).Refused("OUT_OF_STOCK")
		try(winner, sale, 1, key).Has("order.orderNo", orderNo)
		shop.AdvanceAndWork(time.Minute)
		try(winner, sale, 1, key).Has("order.orderNo", orderNo)
		try(winner, sale, 1).Refused("NOT_ON_SALE")
	})
}

func TestTheBooksNameASaleThatHasDrifted(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	shop.Unbalanced = true
	sale := shop.FlashSale(shop.Product(2580, 9), 990, 5)
	shop.Customer().Order(sale.Times(1))
	const check = "bookCheck { discrepancies { subject what } }"

	shop.Exec("UPDATE flash_purchases SET returned = true")
	shop.Owner.Query(check).
		Has("discrepancies", []object{{"subject": "flash sale " + sale.ID, "what": "units sold against purchases"}})
	shop.Exec("UPDATE flash_sales SET sold = 0")
	shop.Owner.Query(check).Has("discrepancies.#.what", []string{"units sold against orders"})
}
