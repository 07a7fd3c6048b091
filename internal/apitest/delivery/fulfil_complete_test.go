package delivery_test

import (
	"testing"
	"time"

	"larder/internal/dev/shoptest"
)

func TestADeliveredOrderCompletesWhenTheCustomerSaysSoOrByItself(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	ribs, buyer, rider := shop.Product(1000, 10), shop.Customer(), shop.Rider()
	collected := buyer.Place(object{"lines": []object{ribs.Times(1)}, "fulfilment": enum("PICKUP")}).Pay().Pack()
	buyer.Mutate("orderComplete(orderNo: ?)", collected.No).Refused("WRONG_STATE")
	shop.Owner.Mutate("orderHandOver(orderNo: ?)", collected.No).OK()
	for range 2 {
		buyer.Mutate("orderComplete(orderNo: ?) { order { status } }", collected.No).Has("order.status", "COMPLETED")
	}

	forgotten := buyer.Order(ribs.Times(1)).Pay().Pack().Deliver(rider)
	waiting := buyer.Order(ribs.Times(1)).Pay().Pack()
	shop.AdvanceAndWork(48*time.Hour - time.Minute)
	forgotten.WantStatus("DELIVERED")
	shop.AdvanceAndWork(time.Minute)
	forgotten.WantStatus("COMPLETED").OpenAfterSale()
	waiting.WantStatus("PACKED")
}
