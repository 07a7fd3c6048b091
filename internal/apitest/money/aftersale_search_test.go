package money_test

import (
	"testing"

	"larder/internal/dev/shoptest"
)

func TestAnAfterSaleIsFoundByItsOrderGoodsOrWords(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	open := func(goods, reason string) (*shoptest.Order, string) {
		order := shop.Customer().Order(shop.Product(2500, 5, object{"name": goods}).Times(1)).Pay()
		return order, order.TryAfterSale(object{"reason": reason}).OK().Text("afterSale.id")
	}
	order, wings := open("鸡翅", "有异味 (Sour)")
	_, ribs := open("排骨", "太肥")

	const search = "afterSales(search: ?) { totalCount nodes { id } }"
	for typed, want := range map[string][]string{
		order.No: {wings}, "#" + order.No[18:]: {wings}, "雞翅": {wings}, "(sour": {wings},
		" 太肥 ": {ribs}, ".*": {}, " ": {ribs, wings},
	} {
		shop.Owner.Query(search, typed).Has("nodes.#.id", want, "totalCount", len(want))
	}
	shop.Owner.Query(`afterSales(search: "排骨", status: DONE) { totalCount }`).Has("totalCount", 0)
	order.Customer.Query(search, "排骨").Has("totalCount", 0)
}
