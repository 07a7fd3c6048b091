package checkout_test

import (
	"testing"

	"larder/internal/dev/shoptest"
)

var sameKey = object{"idempotencyKey": "once"}

func TestOneKeySentManyTimesToTwoServersPlacesOneOrder(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, buyer := shop.Product(2580, 2), shop.Customer()
	both, numbers := []*shoptest.Customer{buyer, buyer.On(shop.AddServer())}, make([]string, 28)

	wantCodes(t, shoptest.Concurrently(len(numbers), func(i int) shoptest.Response {
		response := both[i%2].TryPlace(buyer.Basket(belly.Times(2)), sameKey)
		numbers[i] = response.Text("order.orderNo")
		return response
	}), map[string]int{"": len(numbers)})

	placed := buyer.Query("orders { nodes { orderNo } }").Has("nodes.#", 1).Text("nodes.0.orderNo")
	for _, number := range numbers {
		if number != placed {
			t.Errorf("one response was order %s, want %s", number, placed)
		}
	}
	buyer.Mutate("orderCancel(orderNo: ?)", placed).OK()
	buyer.TryPlace(buyer.Basket(belly.Times(2)), sameKey).Has("order.orderNo", placed, "order.status", "CANCELLED")
	shop.WantStock(belly.BatchNo, 2, 0)
}

func TestAKeyIsUsedUpOnlyByItsOwnersOrder(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, buyer, other := shop.Product(2580, 5), shop.Customer(), shop.Customer()

	buyer.TryPlace(buyer.Basket(belly.Times(6)), sameKey).Refused("OUT_OF_STOCK")
	buyer.TryPlace(buyer.Basket(belly.Times(1)), sameKey).OK()
	buyer.TryPlace(buyer.Basket(belly.Times(2)), sameKey).Refused("KEY_REUSED", "input.idempotencyKey")
	buyer.TryPlace(buyer.Basket(belly.Times(1)), sameKey, object{"remark": "切片"}).Refused("KEY_REUSED")
	other.TryPlace(other.Basket(belly.Times(2)), sameKey).OK()
	shop.WantStock(belly.BatchNo, 5, 3)
}
