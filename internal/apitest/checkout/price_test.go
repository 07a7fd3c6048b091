package checkout_test

import (
	"testing"

	"larder/internal/dev/shoptest"
)

func TestANewPriceStopsTheNextOrderAndLeavesEarlierOnes(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, buyer := shop.Product(2580, 10, object{"name": "五花肉"}), shop.Customer()
	basket := buyer.Basket(belly.Times(2))
	buyer.Query("checkout(input: ?) { total problems { code } }", basket).Has("total", 5160, "problems.#", 0)
	earlier := buyer.Place(basket)

	shop.Owner.Mutate(`productUpdate(id: ?, input: {price: 2980, name: "精品五花", unit: "盒"})`, belly.ID).OK()
	buyer.TryPlace(basket, object{"expectedTotal": 5160}).Refused("PRICE_CHANGED", "input.expectedTotal")
	shop.WantStock(belly.BatchNo, 10, 2)
	buyer.TryPlace(basket, object{"expectedTotal": 5960}).Has("order.total", 5960)

	buyer.Mutate("addressDelete(id: ?)", buyer.AddressID).OK()
	earlier.Pay().Get("total lines { name price unit } address { detail phone } deliveryTask { addressSummary }").Has(
		"total", 5160, "lines", []object{{"name": "五花肉", "price": 2580, "unit": "500g"}},
		"address", object{"detail": "示例路 1 号", "phone": shoptest.Phone}, "deliveryTask.addressSummary", "上海市示例路 1 号")
}

func TestAQuoteListsEveryProblemAndReservesNothing(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, buyer := shop.Product(2580, 2), shop.Customer()
	draft := shop.Product(100, 1, object{"status": enum("DRAFT")})

	basket := object{"lines": []object{belly.Times(3), draft.Times(1)}}
	buyer.Query("checkout(input: ?) { lines { product { id } } problems { code field } }", basket).Has(
		"lines.#.product.id", []string{belly.ID}, "problems.#.code", []string{"OUT_OF_STOCK", "NOT_ON_SALE", "INVALID"},
		"problems.0.field", []string{"input", "lines", "0", "quantity"})
	buyer.Query("checkout(input: ?) { total }", buyer.Basket(belly.Times(2))).Has("total", 5160)
	shop.WantStock(belly.BatchNo, 2, 0)
}
