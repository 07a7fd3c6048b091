package checkout_test

import (
	"testing"

	"larder/internal/dev/shoptest"
)

const lines = "{ subtotal lines { productId cut quantity seenPrice priceChanged product { price } problem { code } } }"

var cuts = object{"cutOptions": []string{"切片", "绞馅"}}

func TestTheCartFlagsChangedPricesAndMissingGoods(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, ribs, liver, heart := shop.Product(2580, 9), shop.Product(3980, 2), shop.Product(980, 9), shop.Product(1280, 9)
	buyer := shop.Customer()
	for _, p := range []shoptest.Product{belly, belly, ribs, liver, heart} {
		buyer.Mutate("cartAdd(productId: ?)", p.ID).OK()
	}
	buyer.Query("cart"+lines).Has("subtotal", 11400, "lines.#.quantity", []int{2, 1, 1, 1})

	shop.Owner.Mutate("productUpdate(id: ?, input: { price: 2980 })", belly.ID).OK()
	shop.Customer().Order(ribs.Times(2))
	shop.Owner.Mutate("productUpdate(id: ?, input: { status: OFF_SHELF })", liver.ID).OK()
	shop.Owner.Mutate("productUpdate(id: ?, input: { status: DRAFT, price: 1 })", heart.ID).OK()

	buyer.Query("cart"+lines).Has(
		"subtotal", 5960,
		"lines.#.priceChanged", []bool{true, false, false, false},
		"lines.0.seenPrice", 2580,
		"lines.0.product.price", 2980,
		"lines.0.problem", nil,
		"lines.#.problem.code", []string{"OUT_OF_STOCK", "NOT_ON_SALE", "NOT_ON_SALE"},
		"lines.3.product", nil)
	buyer.Mutate("cartAdd(productId: ?)", liver.ID).Refused("NOT_ON_SALE", "productId")
	buyer.Mutate("cartSet(productId: ?, quantity: 0)", liver.ID).OK()
	buyer.Mutate("cartAcceptPrices { cart"+lines+" }").Has("cart.lines.#.seenPrice", []int{2980, 3980, 1280})

	shop.Customer().Query("cart"+lines).Has("lines", []any{})
	buyer.Mutate("cartClear { cart"+lines+" }").Has("cart.lines", []any{})
}

func TestCutsShareOneStock(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, buyer := shop.Product(2580, 5, cuts), shop.Customer()
	in := func(cut string, units int) object { return belly.Times(units).With(object{"cut": cut}) }

	buyer.Mutate(`cartSet(productId: ?, cut: "切片", quantity: 3)`, belly.ID).OK()
	buyer.Mutate(`cartSet(productId: ?, cut: "绞馅", quantity: 3) { cart`+lines+" }", belly.ID).Has(
		"cart.lines.0.problem", nil, "cart.lines.1.problem.code", "OUT_OF_STOCK")
	buyer.Mutate(`cartAdd(productId: ?, cut: "切丝")`, belly.ID).Refused("INVALID", "cut")

	buyer.TryPlace(buyer.Basket(in("切片", 3), in("绞馅", 3))).Refused("OUT_OF_STOCK", "input.checkout.lines.1.quantity")
	buyer.TryPlace(buyer.Basket(in("切丝", 1))).Refused("INVALID", "input.checkout.lines.0.cut")
	shop.WantStock(belly.BatchNo, 5, 0)

	order := buyer.Order(in("切片", 2), in("绞馅", 2), belly.Times(1))
	shop.Owner.Mutate(`productUpdate(id: ?, input: { cutOptions: ["切片"] })`, belly.ID).OK()
	order.Get("lines { cut }").Has("lines.#.cut", []any{"切片", "绞馅", nil})
	buyer.Query("cart"+lines).Has("lines.1.problem.code", "INVALID")
	shop.Owner.Mutate(`productUpdate(id: ?, input: { cutOptions: ["切片", "切片"] })`, belly.ID).
		Refused("INVALID", "input.cutOptions.1")
}

func TestOnlyAnOrderFromTheCartTakesItsLinesOut(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, ribs, buyer, other := shop.Product(2580, 9), shop.Product(3980, 9), shop.Customer(), shop.Customer()
	buyer.Mutate("cartAdd(productId: ?)", belly.ID).OK()
	buyer.Mutate("cartAdd(productId: ?)", ribs.ID).OK()
	other.Mutate("cartAdd(productId: ?)", belly.ID).OK()

	buyer.Order(belly.Times(1))
	buyer.TryPlace(buyer.Basket(belly.Times(99)), object{"fromCart": true}).Refused("OUT_OF_STOCK")
	buyer.Query("cart"+lines).Has("lines.#", 2)
	buyer.TryPlace(buyer.Basket(belly.Times(1)), object{"fromCart": true}).OK()
	buyer.Query("cart"+lines).Has("lines.#.productId", []string{ribs.ID})
	other.Query("cart"+lines).Has("lines.#", 1)
}

func TestOrderingAgainFillsTheCartOnce(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, ribs, buyer := shop.Product(2580, 20, cuts), shop.Product(3980, 1), shop.Customer()
	sliced := belly.Times(2).With(object{"cut": "切片"})
	order := buyer.Order(sliced, ribs.Times(1), sliced).Pay()
	shop.Owner.Mutate("productUpdate(id: ?, input: { price: 2980 })", belly.ID).OK()

	for range 2 {
		buyer.Mutate("orderAgain(orderNo: ?) { cart"+lines+" }", order.No).Has(
			"cart.lines.#.quantity", []int{4, 1},
			"cart.lines.0.cut", "切片",
			"cart.lines.0.priceChanged", true,
			"cart.lines.1.problem.code", "OUT_OF_STOCK")
	}
	shop.Customer().Mutate("orderAgain(orderNo: ?)", order.No).Refused("NOT_FOUND", "orderNo")
}

func TestAMembersCartGoesByTheirOwnPrice(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, buyer, level := shop.Product(2580, 20), shop.Customer(), shop.Level("member", 0, 100)
	const setPrice = "memberPriceSet(levelId: ?, productId: ?, price: ?)"
	const seen = "cart { lines { seenPrice priceChanged } }"
	shop.Owner.Mutate(setPrice, level, belly.ID, 2000).OK()
	unchanged := object{"seenPrice": 2000, "priceChanged": false}

	buyer.Mutate("orderAgain(orderNo: ?) {"+seen+"}", buyer.Order(belly.Times(1)).No).Has("cart.lines.0", unchanged)
	buyer.Mutate("cartClear").OK()
	buyer.Mutate("cartAdd(productId: ?) {"+seen+"}", belly.ID).Has("cart.lines.0", unchanged)

	shop.Owner.Mutate(setPrice, level, belly.ID, 2200).OK()
	buyer.Query(seen).Has("lines.0", object{"seenPrice": 2000, "priceChanged": true})
	buyer.Mutate("cartAcceptPrices {"+seen+"}").Has("cart.lines.0", object{"seenPrice": 2200, "priceChanged": false})
}

func TestAddingAtOnceLosesNoUnitAndKeepsTheLimit(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, buyer := shop.Product(2580, 1), shop.Customer()
	codes := shoptest.Concurrently(12, func(int) shoptest.Response {
		return buyer.Mutate("cartAdd(productId: ?, quantity: 1000)", belly.ID)
	})
	if codes[""] != 9 || codes["INVALID"] != 3 {
		t.Errorf("responses: %v, want nine to work", codes)
	}
	buyer.Query("cart"+lines).Has("lines.0.quantity", 9000)
}
